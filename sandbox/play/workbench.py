"""What outlasts a scene: the shelf of scenes, the one in play, and what the player is told."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from sandbox.numeric import Array
from sandbox.play.keeping.autosave import Autosave
from sandbox.play.keeping.documents import Document, Edit
from sandbox.play.keeping.shelf import Shelf
from sandbox.play.session import Session
from sandbox.play.session.opening import Opening
from sandbox.play.workers import DroppedLog, Workers
from sandbox.scenes.converting import in_units, with_physics
from sandbox.scenes.scene import Scene
from sandbox.world.world import Impact

TIME_SCALES = (1.0, 0.5, 0.2, 0.05)

_NOTICE_SECONDS, _SECONDS_A_LETTER, _OFFER_SECONDS = 3.0, 0.04, 30.0
_NUDGE_SLACK = 48.0  # Pixels that the mouse may wander before it takes the aim back.


class Offer(NamedTuple):
    label: str
    take: Callable[[], object]


OK = Offer("OK", lambda: None)  # Keeps a notice up until it has been read.


class Notice(NamedTuple):
    words: str
    is_refusal: bool
    until: float
    offers: tuple[Offer, ...]


class Workbench:
    def __init__(self, shelf: Shelf, workers: Workers) -> None:
        self.shelf, self.autosave, self.workers = shelf, Autosave(shelf), workers
        self.notice: Notice | None = None
        self.opening: Opening | None = None
        self.dismissed: set[str] = set()  # The topics of standing notes that have been read.
        self.dropped: DroppedLog | None = None  # One that is still being read.
        self.logged: Array | None = None  # A dropped log, in metres from the cannon with y up.
        self.wants_framed: Literal["scene", "shot"] | list[complex] | None = None
        self.aim_slack = 0.0  # Pixels that the mouse must travel before it aims again.
        self._seconds, self._before_reference = 0.0, shelf.shipped[0]
        self.open(shelf.current)

    @property
    def document(self) -> Document:
        return self.shelf.current

    @property
    def session(self) -> Session:
        return self.shelf.current.session

    @property
    def is_aim_locked(self) -> bool:
        return self.aim_slack == math.inf

    def update(self, seconds: float) -> list[Impact]:
        self._seconds += seconds
        if self.opening:
            self.opening.update(seconds)
        targeting = self.session.targeting
        had = bool(targeting.ways), bool(targeting.chosen)
        impacts = self.session.update(seconds, self.workers)
        if targeting.chosen and (bool(targeting.ways), True) > had:  # The solver has found one.
            self.wants_framed = targeting.chosen.points.tolist()
        if targeting.is_waiting and targeting.is_ready:
            self.do(self.fire)
        run = self.session.challenge_run
        if run and run.is_won and not self.document.is_edited:
            self.document.stars = max(self.document.stars, run.stars)
        if self.notice and self.notice.until < self._seconds:
            self.notice = None
        self.autosave.update(seconds)
        if warning := self.shelf.state_file.warning:
            self.shelf.state_file.warning = ""
            self.say(warning, OK, is_refusal=True)
        return impacts

    def do(self, command: Callable[[], object]) -> bool:
        """Runs a command and shows its refusal, if it makes one. Returns whether it was done."""
        try:
            command()
        except ValueError as refusal:
            self.say(str(refusal), is_refusal=True)
            return False
        return True

    def say(self, words: str, *offers: Offer, is_refusal: bool = False) -> None:
        seconds = _OFFER_SECONDS if offers else _NOTICE_SECONDS + _SECONDS_A_LETTER * len(words)
        self.notice = Notice(words, is_refusal, self._seconds + seconds, offers)

    def take(self, offer: Offer) -> None:
        self.notice = None
        offer.take()

    def change(self, edit: Edit, gesture: object = None) -> None:
        self.document.change(edit, gesture)
        self.notice = None  # What it said or offered was about the scene before.
        self._end_opening()

    def undo(self) -> None:
        self.document.undo()
        self.notice = None

    def redo(self) -> None:
        self.document.redo()
        self.notice = None

    def open(self, document: Document) -> None:
        """Play goes on where it was left, unless that was a duel or the end of a challenge."""
        self.session.cannon.go_back()
        self._end_opening()
        self.shelf.current = document
        self.notice = self.dropped = self.logged = None
        run = self.session.challenge_run
        if self.session.is_building or (run and (run.is_over or run.duel)):
            document.restart()
        self.wants_framed, self.aim_slack = "scene", _NUDGE_SLACK

    def next_scene(self) -> None:
        scenes = [*self.shelf.shipped, *self.shelf.own]
        place = scenes.index(self.document) if self.document in scenes else -1
        self.open(scenes[(place + 1) % len(scenes)])

    def play_opening(self) -> None:
        self.opening = Opening(self.session)

    def take_over(self) -> None:
        """The opening stops at any input. Its blue line stays until the player's own shot."""
        if self.opening:
            self.opening.stop()

    def reset(self) -> None:
        """A challenge keeps the aim, so that the next try can build on the last."""
        document = self.document
        if not self.session.challenge_run:
            self.change(lambda scene: _with_settings_of(document.original, scene))
            self.session.targeting.remove_target()
            self.say("The physics and the aim are as the scene began. Ctrl+Z takes that back")
            self.wants_framed, self.aim_slack = "scene", _NUDGE_SLACK
        self.clear_shots()

    def revert(self) -> None:
        self.change(lambda _: self.document.original)
        self.say("The whole scene is as it began. Ctrl+Z takes that back")

    def clear_shots(self) -> None:
        self.document.restart(self.session.is_building)

    def fire(self) -> None:
        if self.session.is_building:
            self.session.targeting.settle()
            self.document.restart()
        self.session.fire()
        self._end_opening()

    def toggle_reference(self) -> None:
        reference = self.shelf.reference
        if self.document is reference:
            self.open(self._before_reference)
            return
        self._before_reference = self.document
        self.open(reference)
        self.reset()
        session = self.session
        session.display.beside, session.world.clock.speed = session.lines.models, 0.2
        session.fire()
        self.wants_framed, self.aim_slack = "shot", math.inf
        self.say("The reference shot: 10 m/s at 30°, drag 1, in slow motion. T goes back")

    def nudge(self, faster: float, higher: float) -> None:
        """By metres a second, and by degrees away from the ground."""
        session, cannon, terms = self.session, self.session.cannon, self.session.scene.terms
        if higher:
            session.targeting.release()
        turn = higher * terms.units.up * (-1 if abs(cannon.angle) > 90 else 1)
        cannon.point(cannon.speed + faster * terms.factor("speed"), cannon.angle + turn)
        self.steady_aim()

    def steady_aim(self) -> None:
        self.aim_slack = max(self.aim_slack, _NUDGE_SLACK)

    def lock_aim(self) -> None:
        self.session.cannon.hold()
        self.aim_slack = math.inf

    def toggle_aim_lock(self) -> None:
        self.session.cannon.hold()
        self.aim_slack = 0.0 if self.is_aim_locked else math.inf

    def next_way(self) -> None:
        self.session.ask_solver()
        targeting = self.session.targeting
        targeting.next_way()
        self.notice = None
        if targeting.chosen:
            self.wants_framed = targeting.chosen.points.tolist()
        self.steady_aim()

    def show_iterative(self) -> None:
        self.session.lines.set_model("discrete")
        self.session.ask_solver()
        self.session.targeting.show_iterative()
        self.notice = None
        self.steady_aim()

    def toggle_pause(self) -> None:
        self.session.cannon.hold()
        self.session.world.clock.paused ^= True

    def single_step(self) -> None:
        if not self.session.is_building:
            self.session.cannon.hold()
            self.session.world.single_step()

    def next_time_scale(self) -> None:
        clock = self.session.world.clock
        clock.speed = TIME_SCALES[(TIME_SCALES.index(clock.speed) + 1) % len(TIME_SCALES)]

    def _end_opening(self) -> None:
        if self.opening:
            self.opening.end()
        self.opening = None


def _with_settings_of(original: Scene, scene: Scene) -> Scene:
    """The original's physics and aim, in the scene's units and among its bodies."""
    original = original if original.units == scene.units else in_units(original, scene.units)
    scene = with_physics(scene, original.physics)
    speed = min(original.speed, scene.top_speed)
    return replace(scene, speed=speed, angle=original.angle, spin=original.spin)
