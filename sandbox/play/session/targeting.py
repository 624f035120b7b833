"""The target that aiming is about, the ways to it, and the cannon keeping to one of them."""

import math
from collections.abc import Callable

from sandbox.numeric import pair
from sandbox.play.session.cannon import Cannon
from sandbox.play.session.display import Display
from sandbox.play.session.iterative_demo import IterativeDemo
from sandbox.play.workers.arcs import Arc, Gun, Search, find_arcs
from sandbox.play.workers.readouts import Readouts
from sandbox.scenes.scene import Target
from sandbox.world.goals import Goal
from sandbox.world.obstacles import Obstacles
from sandbox.world.scene_aim import MOST_BANKS
from sandbox.world.world import World

_PLACED_RADIUS = 0.4  # Metres.
_SWING_RATE = 14.0  # 1/s.


class Targeting:
    def __init__(self, world: World, cannon: Cannon, display: Display) -> None:
        self._world, self._cannon, self._display = world, cannon, display
        self.placed: Goal | None = None
        self.arcs: list[Arc] = []  # Straight to the target, whatever is in the way.
        self.ways: list[Arc] = []  # Those that arrive, and then the bank shots.
        self.is_locked = False  # Whether the cannon keeps to `chosen`.
        self.chosen: Arc | None = None
        self.iterative_demo: IterativeDemo | None = None
        self._banks: tuple[Search, list[Arc]] | None = None
        if display.placed and not world.scene.challenge:
            self.place_target(world.scene.units.from_metres(complex(*display.placed)))

    @property
    def gun(self) -> Gun:
        cannon, terms = self._cannon, self._world.scene.terms
        return Gun(self._world.physics, cannon.muzzle, cannon.speed, self._display.model, terms)

    @property
    def goal(self) -> Goal | None:
        """The placed target, or else the first that has not been hit."""
        return self.placed or min(
            self._world.goals, key=lambda goal: goal.hit_at is not None, default=None
        )

    @property
    def sought(self) -> tuple[Target | None, float]:
        """The target to find arcs to, if any are wanted, and the time if that matters."""
        target = self.goal.target if self.goal and (self.placed or self.is_locked) else None
        return target, self._world.time if target and target.speed else 0.0

    @property
    def report(self) -> str:
        more = ". Looking for bank shots…" if self._search() else ""
        if not self.chosen:
            return "Its centre is out of reach" + (more or ". Press → for more speed")
        if not self.ways:
            return "Something is in the way" + (more or ", and no other way was found")
        bounces = self.chosen.shot.bounces
        how = f"after {bounces} bounce{'s' * (bounces > 1)}" if bounces else "straight"
        place = next(place for place, way in enumerate(self.ways, 1) if way is self.chosen)
        model = "" if self._display.model == "discrete" else f", by the {self._display.model} model"
        return f"Way {place} of {len(self.ways)}: {how}{model}" + (more or ". A gives the next")

    def place_target(self, point: complex) -> None:
        scene = self._world.scene
        if scene.challenge:
            raise ValueError("Targets can be placed in free play")
        self.remove_target()
        self.placed = Goal(Target(point, _PLACED_RADIUS / scene.units.metres), scene.ball_radius)
        self._display.placed = pair(scene.units.to_metres(point))
        self._world.goals.append(self.placed)

    def remove_target(self) -> None:
        if self.placed:
            self._world.goals.remove(self.placed)
        self.placed = self.iterative_demo = self._display.placed = None

    def next_way(self) -> None:
        """Locks onto the first way to the target, or moves on to the next."""
        self._needed_goal()
        was_chosen, self.is_locked, self.iterative_demo = self.chosen, True, None
        self._solve()
        if was_chosen and self.ways:
            place = next(place for place, way in enumerate(self.ways) if way is self.chosen)
            self.chosen = self.ways[(place + 1) % len(self.ways)]

    def show_iterative(self) -> None:
        is_high = self.chosen and len(self.arcs) > 1 and self.chosen is self.arcs[-1]
        point = self._needed_goal().target.position(self._world.time)
        self.release()
        self.iterative_demo = IterativeDemo(self.gun, point, "high" if is_high else "low")

    def release(self) -> None:
        self.is_locked, self.chosen, self.iterative_demo = False, None, None

    def take(self, readouts: Readouts) -> None:
        """A late answer is good enough to draw, but must not steer the cannon."""
        asked = readouts.question
        if not self.is_locked or (asked.gun, asked.target) == (self.gun, self.sought[0]):
            self.arcs = readouts.arcs
            self._choose_again()

    def update(self, seconds: float, find_banks: Callable[[Search], list[Arc] | None]) -> None:
        if not self.goal or (self.iterative_demo and self.iterative_demo.gun != self.gun):
            self.release()
        if self.iterative_demo:
            self.iterative_demo.update(seconds)
        if (search := self._search()) and (found := find_banks(search)) is not None:
            self._banks = search, found
            self._choose_again()
        if (wanted := self._wanted_angle()) is not None:
            gap = math.remainder(wanted - self._cannon.angle, 360) * math.exp(
                -_SWING_RATE * seconds
            )
            self._cannon.point(self._cannon.speed, wanted - gap if abs(gap) > 0.05 else wanted)

    def settle(self) -> None:
        """Ends any swing, so that a shot leaves on the solved angle."""
        if self.is_locked and self.goal:
            self._solve()
        if (angle := self._wanted_angle()) is not None:
            self._cannon.point(self._cannon.speed, angle)

    def _needed_goal(self) -> Goal:
        if not self.goal:
            is_fixed = self._world.scene.challenge
            raise ValueError(
                "There is no target here" if is_fixed else "Right-click to place a target first"
            )
        return self.goal

    def _solve(self) -> None:
        self.arcs = find_arcs(
            Search(self.gun, self._needed_goal().target, self.sought[1]), self.gun.longest_aim
        )
        self._choose_again()

    def _current_banks(self) -> tuple[Search, list[Arc]] | None:
        banks = self._banks
        is_current = banks and (banks[0].gun, banks[0].spin, banks[0].target) == (
            self.gun,
            self._cannon.spin,
            self.sought[0],
        )
        return banks if is_current else None

    def _search(self) -> Search | None:
        """What is still to be looked for: single bounces first, since they come far sooner.

        A patrol would have moved on by the time that a search ended."""
        target, known = self.sought[0], self._current_banks()
        if not (self.is_locked and target) or target.speed or self._display.model != "discrete":
            return None
        if known and known[0].bounces == MOST_BANKS:
            return None
        return Search(
            self.gun, target, 0.0, self._world.scene, MOST_BANKS if known else 1, self._cannon.spin
        )

    def _choose_again(self) -> None:
        """Of the ways that there are now, the most like the one that was chosen."""
        if not (self.is_locked and self.goal):
            return
        obstacles, banks = self._world.obstacles, self._current_banks()
        reach = self.goal.target.radius + self._world.scene.ball_radius
        old = self.chosen.shot if self.chosen and self.ways else None
        self.ways = [arc for arc in self.arcs if _shortfall(arc, obstacles) <= reach]
        self.ways += [
            arc for arc in (banks[1] if banks else ()) if obstacles.is_clear_of_crates(arc.points)
        ]
        if old and self.ways:
            self.chosen = min(
                self.ways,
                key=lambda way: (way.shot.bounces != old.bounces, abs(way.shot.angle - old.angle)),
            )
        elif self.ways:
            self.chosen = self.ways[0]
        else:
            self.chosen = min(self.arcs, key=lambda arc: _shortfall(arc, obstacles), default=None)

    def _wanted_angle(self) -> float | None:
        if self.iterative_demo:
            return self.iterative_demo.tries[-1].shot.angle
        return self.chosen.shot.angle if self.chosen else None


def _shortfall(arc: Arc, obstacles: Obstacles) -> float:
    """How far from the arc's end the ball first meets something; 0 if it meets nothing."""
    blocked = obstacles.first_touch(arc.points)
    if blocked is None:
        return 0.0
    step, touch = blocked
    stops_at = arc.points[step] + touch.part * (arc.points[step + 1] - arc.points[step])
    return float(abs(stops_at - arc.points[-1]))
