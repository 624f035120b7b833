"""What outlasts a scene, and every command that a key or a button can give."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from sandbox.play.readouts import Asks
from sandbox.play.session import Session
from sandbox.play.settings import ANGLE, SPEED, Setting
from sandbox.scenes.reference import REFERENCE
from sandbox.scenes.scene import Scene
from sandbox.world.world import Impact

TIME_SCALES = (1.0, 0.5, 0.2, 0.05)

_NOTICE_SECONDS = 4.5
_NUDGE_SLACK = 48.0  # Pixels that the mouse may wander before it takes the aim back.


class Notice(NamedTuple):
    words: str
    is_refusal: bool
    until: float


class Workbench:
    def __init__(self, scenes: Sequence[Scene], first: int, ask: Asks) -> None:
        self.scenes, self._ask = scenes, ask
        self.wants_framed: Literal["scene", "shot"] | list[complex] | None = None
        self.won: set[int] = set()
        self.notice: Notice | None = None
        self.aim_slack = 0.0  # While positive, the mouse does not aim.
        self._seconds = 0.0
        self.open_scene(first)

    def update(self, seconds: float) -> list[Impact]:
        self._seconds += seconds
        impacts = self.session.update(seconds, self._ask)
        if self.session.challenge_run and self.session.challenge_run.is_won:
            self.won.add(self.scene_index)
        if self.notice and self.notice.until < self._seconds:
            self.notice = None
        return impacts

    def do(self, command: Callable[[], object]) -> bool:
        """Runs a command and shows its refusal, if it makes one. Returns whether it was done."""
        try:
            command()
        except ValueError as refusal:
            self.say(str(refusal), is_refusal=True)
            return False
        return True

    def say(self, words: str, is_refusal: bool = False) -> None:
        self.notice = Notice(words, is_refusal, self._seconds + _NOTICE_SECONDS)

    def open_scene(self, index: int) -> None:
        self.scene_index = index % len(self.scenes)
        self._start(Session(self.scenes[self.scene_index]))
        self.wants_framed = "scene"
        self.aim_slack = 0.0

    def next_scene(self) -> None:
        self.open_scene(self.scene_index + 1)

    def reset(self) -> None:
        """A challenge keeps the aim, so that the next try can build on the last."""
        if self.session.challenge_run:
            self.clear_shots()
        else:
            self.open_scene(self.scene_index)

    def clear_shots(self) -> None:
        self._start(self.session.restacked())

    def fire_reference(self) -> None:
        self.scene_index = 0
        scene = replace(
            self.scenes[0], physics=REFERENCE.physics, speed=REFERENCE.speed, angle=REFERENCE.angle
        )
        self._start(Session(scene))
        self.session.lines.overlay, self.session.world.clock.speed = True, 0.2
        self.session.fire()
        self.wants_framed = "shot"
        self.aim_slack = math.inf
        self.say("The reference shot: 10 m/s at 30°, drag 1, in slow motion. R resets free play")

    def nudge(self, speed: float, angle: float) -> None:
        session = self.session
        if angle:
            session.point(session.cannon.speed, session.cannon.angle + angle)
        session.cannon.set_speed(session.cannon.speed + speed)
        self.hold_aim()

    def hold_aim(self) -> None:
        self.aim_slack = max(self.aim_slack, _NUDGE_SLACK)

    def toggle_aim_lock(self) -> None:
        self.aim_slack = 0.0 if self.aim_slack == math.inf else math.inf

    def set_value(self, setting: Setting, value: float) -> None:
        self.session.set_value(setting, value)
        if self.notice and self.notice.is_refusal:
            self.notice = None
        if setting in (SPEED, ANGLE):  # Or the mouse would undo it on its way back to the field.
            self.aim_slack = math.inf

    def next_arc(self) -> None:
        session = self.session
        self.say(session.targeting.next_arc())
        if session.targeting.locked_arc is not None and session.targeting.arcs:
            self.wants_framed = session.targeting.arcs[session.targeting.locked_arc].points.tolist()
        self.hold_aim()

    def show_iterative(self) -> None:
        self.session.targeting.show_iterative()
        self.notice = None
        self.hold_aim()

    def toggle(self, switch: Literal["overlay", "shows_vectors", "shows_edge"]) -> None:
        holder = self.session.lines if switch == "overlay" else self.session
        setattr(holder, switch, not getattr(holder, switch))

    def toggle_pause(self) -> None:
        self.session.world.clock.paused ^= True

    def next_time_scale(self) -> None:
        clock = self.session.world.clock
        clock.speed = TIME_SCALES[(TIME_SCALES.index(clock.speed) + 1) % len(TIME_SCALES)]

    def _start(self, session: Session) -> None:
        self.session, self.notice = session, None
