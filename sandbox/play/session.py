"""The state of play in one scene, and what a player can do to it. It knows nothing of pygame."""

import math
from collections import deque
from dataclasses import replace

from sandbox.ballistics.models import MODELS
from sandbox.engines.physics import Physics
from sandbox.play import settings
from sandbox.play.cannon import Cannon
from sandbox.play.challenge_run import ChallengeRun
from sandbox.play.lines import Lines
from sandbox.play.readouts import Asks, Question, Readouts
from sandbox.play.settings import Setting
from sandbox.play.shot_comparison import ShotComparison
from sandbox.play.targeting import Targeting
from sandbox.scenes.scene import Scene
from sandbox.world.world import Impact, World

_COMPARISONS_KEPT = 2


class Session:
    """Refusals raise ValueError, with words for the player."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.world = scene, World(scene)
        self.challenge_run = ChallengeRun(scene.challenge) if scene.challenge else None
        self.cannon = Cannon(scene)
        models = scene.challenge.models if scene.challenge else tuple(MODELS)
        self.lines = Lines(self.world, self.cannon, models)
        self.targeting = Targeting(self.world, self.cannon, self.lines)
        self.shows_vectors = self.shows_edge = False
        self.comparisons: deque[ShotComparison] = deque(maxlen=_COMPARISONS_KEPT)
        self.readouts: Readouts | None = None

    @property
    def physics(self) -> Physics:
        return self.world.physics

    def update(self, seconds: float, ask: Asks) -> list[Impact]:
        impacts = self.world.advance(seconds)
        if self.challenge_run:
            self.challenge_run.update(self.world)
        self.targeting.steer(seconds)
        target = (
            self.targeting.goal.target
            if self.targeting.goal and self.targeting.shows_arcs
            else None
        )
        now = self.world.time if target and target.speed else 0.0
        free_steps = self.lines.of("discrete").free_steps
        if readouts := ask(
            Question(
                self.targeting.gun, self.cannon.velocity, free_steps, target, now, self.shows_edge
            )
        ):
            self.readouts = readouts
            # A late answer is good enough to draw, but must not steer the cannon.
            asked = readouts.question
            if self.targeting.locked_arc is None or (asked.gun, asked.target) == (
                self.targeting.gun,
                target,
            ):
                self.targeting.arcs = readouts.arcs
        return impacts

    def fire(self) -> None:
        if (
            self.challenge_run
            and not self.challenge_run.is_won
            and not self.challenge_run.shots_left
        ):
            raise ValueError("No shots left. Press R to try again")
        self.targeting.settle()
        ball, exact = (
            self.world.fire(self.cannon.velocity, self.cannon.spin),
            self.lines.of("discrete"),
        )
        drawn = {model: self.lines.of(model) for model in self.lines.shown}
        self.comparisons.append(
            ShotComparison(ball, self.cannon.velocity, exact, drawn, self.lines.models)
        )
        if self.challenge_run and not self.challenge_run.is_won:
            self.challenge_run.count_shot(ball.fired_at + exact.free_steps * self.physics.dt)

    def point(self, speed: float, angle: float) -> None:
        """Aims by hand, which takes the cannon back from the auto-aim."""
        self.cannon.set_speed(speed)
        self.cannon.angle = math.remainder(angle, 360)
        self.targeting.locked_arc = self.targeting.iterative_demo = None

    def value(self, setting: Setting) -> float:
        if setting in settings.AIM_SETTINGS:
            return float(getattr(self._holder(setting), setting.name))
        return settings.read(self.physics, setting.name)

    def set_value(self, setting: Setting, value: float) -> None:
        value = setting.check(value)
        if setting is settings.ANGLE:
            self.point(self.cannon.speed, value)
        elif setting is settings.SPEED:
            self.cannon.set_speed(value)
            if value > self.cannon.speed:
                raise ValueError(f"This scene's cannon goes up to {self.cannon.speed:g} m/s")
        elif setting in settings.AIM_SETTINGS:
            setattr(
                self._holder(setting),
                setting.name,
                float(round(value)) if setting.name == "bounces" else value,
            )
        else:
            self._change_physics(settings.with_value(self.physics, setting.name, value))

    def set_engine(self, engine: str) -> None:
        if engine != self.physics.engine:
            self._change_physics(settings.with_engine(self.physics, engine))

    def restacked(self) -> "Session":
        """The scene as it began, with the aim and the settings as they are now."""
        fresh = Session(
            replace(
                self.scene, physics=self.physics, speed=self.cannon.speed, angle=self.cannon.angle
            )
        )
        fresh.cannon.spin, fresh.lines.bounces = self.cannon.spin, self.lines.bounces
        fresh.lines.model, fresh.lines.overlay = self.lines.model, self.lines.overlay
        fresh.shows_vectors, fresh.shows_edge = self.shows_vectors, self.shows_edge
        fresh.readouts = self.readouts
        fresh.world.clock.speed = self.world.clock.speed
        if self.targeting.placed:
            fresh.targeting.place_target(self.targeting.placed.target.start)
        return fresh

    def check_physics_is_free(self) -> None:
        if self.challenge_run:
            raise ValueError("A challenge sets its own physics. Free play is in the scene list")

    def _change_physics(self, physics: Physics) -> None:
        self.check_physics_is_free()
        self.world.physics = physics

    def _holder(self, setting: Setting) -> Cannon | Lines:
        return self.lines if setting.name == "bounces" else self.cannon
