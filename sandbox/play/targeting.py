"""The target that aiming is about, and the cannon keeping to it."""

import math

from sandbox.numeric import pair
from sandbox.play.auto_aim import IterativeDemo, shortfall
from sandbox.play.cannon import Cannon
from sandbox.play.display import Display
from sandbox.play.readouts import Arc, Gun, Readouts, find_arcs
from sandbox.scenes.scene import Target
from sandbox.world.goals import Goal
from sandbox.world.world import World

_PLACED_RADIUS = 0.4  # Metres.
_SWING_RATE = 14.0  # 1/s.


class Targeting:
    def __init__(self, world: World, cannon: Cannon, display: Display) -> None:
        self._world, self._cannon, self._display = world, cannon, display
        self.placed: Goal | None = None
        self.arcs: list[Arc] = []
        self.locked_arc: int | None = None  # The arc that the cannon is keeping to; −1 is the last.
        self.iterative_demo: IterativeDemo | None = None
        if display.placed and not world.scene.challenge:
            self.place_target(world.scene.units.from_metres(complex(*display.placed)))

    @property
    def sought(self) -> tuple[Target | None, float]:
        """The target to find arcs to, if any are wanted, and the time if that matters."""
        target = self.goal.target if self.goal and self.shows_arcs else None
        return target, self._world.time if target and target.speed else 0.0

    def take(self, readouts: Readouts) -> None:
        """A late answer is good enough to draw, but must not steer the cannon."""
        asked = readouts.question
        if self.locked_arc is None or (asked.gun, asked.target) == (self.gun, self.sought[0]):
            self.arcs = readouts.arcs

    def release(self) -> None:
        self.locked_arc = self.iterative_demo = None

    def settle(self) -> None:
        """Ends any swing, so that a shot leaves on the solved angle."""
        if self.locked_arc is not None:
            self._solve()
        if (angle := self._auto_angle()) is not None:
            self._cannon.point(self._cannon.speed, angle)

    @property
    def gun(self) -> Gun:
        cannon, terms = self._cannon, self._world.scene.terms
        return Gun(self._world.physics, cannon.muzzle, cannon.speed, self._display.model, terms)

    @property
    def goal(self) -> Goal | None:
        """The target that aiming is about."""
        return self.placed or min(
            self._world.goals, key=lambda goal: goal.hit_at is not None, default=None
        )

    @property
    def shows_arcs(self) -> bool:
        return bool(self.placed) or self.locked_arc is not None

    def place_target(self, point: complex) -> None:
        if self._world.scene.challenge:
            raise ValueError("Targets can be placed in free play")
        self.remove_target()
        scene = self._world.scene
        self.placed = Goal(Target(point, _PLACED_RADIUS / scene.units.metres), scene.ball_radius)
        self._display.placed = pair(scene.units.to_metres(point))
        self._world.goals.append(self.placed)

    def remove_target(self) -> None:
        if self.placed:
            self._world.goals.remove(self.placed)
        self.placed = self.iterative_demo = self._display.placed = None

    def next_arc(self) -> str:
        """Locks onto the first clear arc, or moves on to the next, and says which."""
        goal = self._solve()
        self.iterative_demo = None
        reach = goal.target.radius + self._world.scene.ball_radius
        blocked_at = [max(shortfall(arc, self._world.obstacles), reach) for arc in self.arcs]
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
        return f"{name} arc of the {self._display.model} model" + (
            "" if clear[chosen] else ", but something is in the way"
        )

    def show_iterative(self) -> None:
        arc = "high" if self.locked_arc == -1 else "low"
        self.iterative_demo = IterativeDemo(
            self.gun, self._needed_goal().target.position(self._world.time), arc
        )
        self.locked_arc = None

    def _needed_goal(self) -> Goal:
        if not self.goal:
            raise ValueError(
                "There is no target here"
                if self._world.scene.challenge
                else "Right-click to place a target first"
            )
        return self.goal

    def _solve(self) -> Goal:
        goal = self._needed_goal()
        self.arcs = find_arcs(self.gun, goal.target, self._world.time if goal.target.speed else 0.0)
        return goal

    def _auto_angle(self) -> float | None:
        if self.iterative_demo:
            return self.iterative_demo.tries[-1].shot.angle
        if self.locked_arc is not None and self.arcs:
            return self.arcs[min(self.locked_arc, len(self.arcs) - 1)].shot.angle
        return None

    def steer(self, seconds: float) -> None:
        if not self.goal:
            self.locked_arc = None
        if self.iterative_demo and self.iterative_demo.gun != self.gun:
            self.iterative_demo = None
        if self.iterative_demo:
            self.iterative_demo.update(seconds)
        if (wanted := self._auto_angle()) is not None:
            gap = math.remainder(wanted - self._cannon.angle, 360) * math.exp(
                -_SWING_RATE * seconds
            )
            angle = wanted if abs(gap) < 0.05 else math.remainder(wanted - gap, 360)
            self._cannon.point(self._cannon.speed, angle)
