"""The state of play in one scene, and what a player can do to it. It knows nothing of pygame."""

import cmath
import math
from collections import deque
from dataclasses import replace

from sandbox.ballistics.models import MODELS
from sandbox.engines.physics import Physics
from sandbox.play import settings
from sandbox.play.auto_aim import IterativeDemo, shortfall
from sandbox.play.challenge_run import ChallengeRun
from sandbox.play.readouts import Arc, Asks, Gun, Question, Readouts, find_arcs
from sandbox.play.settings import Setting
from sandbox.play.shot_comparison import ShotComparison
from sandbox.scenes.scene import Scene, Target
from sandbox.world.bounces import BounceLine, line_through, line_to_first_contact
from sandbox.world.goals import Goal
from sandbox.world.world import Impact, World

_COMPARISONS_KEPT = 2
_PLACED_RADIUS = 0.4  # Metres.
_SWING_RATE = 14.0  # 1/s.


class Session:
    """Refusals raise ValueError, with words for the player."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.world = scene, World(scene)
        self.challenge_run = ChallengeRun(scene.challenge) if scene.challenge else None
        self.models = scene.challenge.models if scene.challenge else tuple(MODELS)
        self.model = self.models[0]
        self.speed, self.angle, self.spin, self.bounces = scene.speed, scene.angle, 0.0, 5.0
        self.overlay = self.shows_vectors = self.shows_edge = False
        self.comparisons: deque[ShotComparison] = deque(maxlen=_COMPARISONS_KEPT)
        self.placed: Goal | None = None
        self.arcs: list[Arc] = []
        self.locked_arc: int | None = None  # The arc that the cannon is keeping to; −1 is the last.
        self.iterative_demo: IterativeDemo | None = None
        self.readouts: Readouts | None = None
        self._lines_for: object = None
        self._lines_drift = 0.0
        self._lines: dict[str, BounceLine] = {}

    @property
    def physics(self) -> Physics:
        return self.world.physics

    @property
    def velocity(self) -> complex:
        return cmath.rect(self.speed, math.radians(self.angle))

    @property
    def gun(self) -> Gun:
        return Gun(self.physics, self.scene.muzzle, self.speed, self.model)

    @property
    def shown_models(self) -> list[str]:
        """The selected one last, so that it is drawn on top."""
        return [model for model in self.models[::-1] if self.overlay and model != self.model] + [
            self.model
        ]

    @property
    def goal(self) -> Goal | None:
        """The target that aiming is about."""
        return self.placed or min(
            self.world.goals, key=lambda goal: goal.hit_at is not None, default=None
        )

    @property
    def shows_arcs(self) -> bool:
        return bool(self.placed) or self.locked_arc is not None

    def line(self, model: str) -> BounceLine:
        """A model's line for the present aim."""
        world = self.world
        inputs = self.physics, self.velocity, self.spin, self.bounces
        if inputs != self._lines_for:
            self._lines_for, self._lines = inputs, {}
        if self._lines_drift != world.obstacles.loose_bodies.drift:  # Crates have moved.
            self._lines_drift = world.obstacles.loose_bodies.drift
            self._lines = {
                name: line
                for name, line in self._lines.items()
                if line.ending != "crate" and world.obstacles.is_clear_of_crates(line.points)
            }
        if model == "ode" and not self.physics.quadratic_drag:
            model = "continuous"  # The very same flight.
        if model not in self._lines:
            launch = world.obstacles, self.physics, self.scene.muzzle, self.velocity
            self._lines[model] = (
                line_through(*launch, self.spin, round(self.bounces))
                if model == "discrete"
                else line_to_first_contact(*launch, model)
            )
        return self._lines[model]

    def update(self, seconds: float, ask: Asks) -> list[Impact]:
        impacts = self.world.advance(seconds)
        if self.challenge_run:
            self.challenge_run.update(self.world)
        self._follow_auto_aim(seconds)
        target = self.goal.target if self.goal and self.shows_arcs else None
        now = self.world.time if target and target.speed else 0.0
        free_steps = self.line("discrete").free_steps
        if readouts := ask(
            Question(self.gun, self.velocity, free_steps, target, now, self.shows_edge)
        ):
            self.readouts = readouts
            # A late answer is good enough to draw, but must not steer the cannon.
            asked = readouts.question
            if self.locked_arc is None or (asked.gun, asked.target) == (self.gun, target):
                self.arcs = readouts.arcs
        return impacts

    def fire(self) -> None:
        if (
            self.challenge_run
            and not self.challenge_run.is_won
            and not self.challenge_run.shots_left
        ):
            raise ValueError("No shots left. Press R to try again")
        if self.locked_arc is not None:
            self._solve()
        if (angle := self._auto_angle()) is not None:
            self.angle = angle
        ball, exact = self.world.fire(self.velocity, self.spin), self.line("discrete")
        drawn = {model: self.line(model) for model in self.shown_models}
        self.comparisons.append(ShotComparison(ball, self.velocity, exact, drawn, self.models))
        if self.challenge_run and not self.challenge_run.is_won:
            self.challenge_run.count_shot(ball.fired_at + exact.free_steps * self.physics.dt)

    def point(self, speed: float, angle: float) -> None:
        """Aims by hand, which takes the cannon back from the auto-aim."""
        self.set_speed(speed)
        self.angle = math.remainder(angle, 360)
        self.locked_arc = self.iterative_demo = None

    def set_speed(self, speed: float) -> None:
        self.speed = min(max(speed, settings.SPEED.least), self.scene.top_speed)

    def value(self, setting: Setting) -> float:
        if setting in settings.AIM_SETTINGS:
            return float(getattr(self, setting.name))
        return settings.read(self.physics, setting.name)

    def set_value(self, setting: Setting, value: float) -> None:
        value = setting.check(value)
        if setting is settings.ANGLE:
            self.point(self.speed, value)
        elif setting is settings.SPEED:
            self.set_speed(value)
            if value > self.speed:
                raise ValueError(f"This scene's cannon goes up to {self.speed:g} m/s")
        elif setting in settings.AIM_SETTINGS:
            setattr(self, setting.name, float(round(value)) if setting.name == "bounces" else value)
        else:
            self._change_physics(settings.with_value(self.physics, setting.name, value))

    def set_engine(self, engine: str) -> None:
        if engine != self.physics.engine:
            self._change_physics(settings.with_engine(self.physics, engine))

    def set_model(self, model: str) -> None:
        if model not in self.models:
            raise ValueError(f"This challenge keeps the {model} line hidden")
        self.model = model

    def place_target(self, point: complex) -> None:
        if self.challenge_run:
            raise ValueError("Targets can be placed in free play")
        self.remove_target()
        self.placed = Goal(Target(point, _PLACED_RADIUS), self.scene.ball_radius)
        self.world.goals.append(self.placed)

    def remove_target(self) -> None:
        if self.placed:
            self.world.goals.remove(self.placed)
        self.placed = self.iterative_demo = None

    def next_arc(self) -> str:
        """Locks onto the first clear arc, or moves on to the next, and says which."""
        goal = self._solve()
        self.iterative_demo = None
        reach = goal.target.radius + self.scene.ball_radius
        blocked_at = [max(shortfall(arc, self.world.obstacles), reach) for arc in self.arcs]
        clear = [distance == reach for distance in blocked_at]
        if not clear:
            self.locked_arc = 0
            return "Out of reach. Press → for more speed"
        if self.locked_arc is None:
            chosen = blocked_at.index(min(blocked_at))
        else:
            chosen = (self.locked_arc + 1) % len(clear)
        self.locked_arc = -1 if chosen == len(clear) - 1 > 0 else chosen
        name = {0: "Low", -1: "High"}.get(self.locked_arc, "Middle")
        return f"{name} arc of the {self.model} model" + (
            "" if clear[chosen] else ", but something is in the way"
        )

    def show_iterative(self) -> None:
        self.set_model("discrete")
        arc = "high" if self.locked_arc == -1 else "low"
        self.iterative_demo = IterativeDemo(
            self.gun, self._needed_goal().target.position(self.world.time), arc
        )
        self.locked_arc = None

    def restacked(self) -> "Session":
        """The scene as it began, with the aim and the settings as they are now."""
        fresh = Session(
            replace(self.scene, physics=self.physics, speed=self.speed, angle=self.angle)
        )
        for name in (
            "model",
            "spin",
            "bounces",
            "overlay",
            "shows_vectors",
            "shows_edge",
            "readouts",
        ):
            setattr(fresh, name, getattr(self, name))
        fresh.world.clock.speed = self.world.clock.speed
        if self.placed:
            fresh.place_target(self.placed.target.start)
        return fresh

    def check_physics_is_free(self) -> None:
        if self.challenge_run:
            raise ValueError("A challenge sets its own physics. Free play is in the scene list")

    def _change_physics(self, physics: Physics) -> None:
        self.check_physics_is_free()
        self.world.physics = physics

    def _needed_goal(self) -> Goal:
        if not self.goal:
            raise ValueError(
                "There is no target here"
                if self.challenge_run
                else "Right-click to place a target first"
            )
        return self.goal

    def _solve(self) -> Goal:
        goal = self._needed_goal()
        self.arcs = find_arcs(self.gun, goal.target, self.world.time if goal.target.speed else 0.0)
        return goal

    def _auto_angle(self) -> float | None:
        if self.iterative_demo:
            return self.iterative_demo.tries[-1].shot.angle
        if self.locked_arc is not None and self.arcs:
            return self.arcs[min(self.locked_arc, len(self.arcs) - 1)].shot.angle
        return None

    def _follow_auto_aim(self, seconds: float) -> None:
        if not self.goal:
            self.locked_arc = None
        if self.iterative_demo and self.iterative_demo.gun != self.gun:
            self.iterative_demo = None
        if self.iterative_demo:
            self.iterative_demo.update(seconds)
        if (wanted := self._auto_angle()) is not None:
            gap = math.remainder(wanted - self.angle, 360) * math.exp(-_SWING_RATE * seconds)
            self.angle = wanted if abs(gap) < 0.05 else math.remainder(wanted - gap, 360)
