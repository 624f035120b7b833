"""The target that aiming is about, the ways to it, and the cannon keeping to one of them."""

import math

from sandbox.numeric import pair
from sandbox.play.session.bank_shots import BankShots
from sandbox.play.session.cannon import Cannon
from sandbox.play.session.display import Display
from sandbox.play.session.iterative_demo import IterativeDemo
from sandbox.play.workers.arcs import Arc, FindBanks, Gun, Search, find_arcs
from sandbox.play.workers.readouts import Readouts
from sandbox.scenes.scene import Target
from sandbox.world.goals import Goal
from sandbox.world.obstacles import Obstacles
from sandbox.world.world import World

_PLACED_RADIUS = 0.4  # Metres.
_SWING_RATE = 14.0  # 1/s.
_SPARE = 1.25  # Of a flight's time: how much it may have grown since it was last solved.


class Targeting:
    def __init__(self, world: World, cannon: Cannon, display: Display) -> None:
        self._world, self._cannon, self._display = world, cannon, display
        self.placed: Goal | None = None
        self.arcs: list[Arc] = []  # Straight to the target, whatever is in the way.
        self.ways: list[Arc] = []  # Those that arrive, and then the bank shots.
        self.is_locked = False  # Whether the cannon keeps to `chosen`.
        self.chosen: Arc | None = None
        self.iterative_demo: IterativeDemo | None = None
        self.is_waiting = False  # To fire `chosen`, once the target is in place for it.
        self._banks: BankShots | None = None
        self._taken: Readouts | None = None  # Those that `arcs` came from.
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
    def is_ready(self) -> bool:
        """Whether the chosen way holds for a shot at this very step."""
        return self._banks.hold_now if self._banks and self._is_banking else True

    @property
    def _is_banking(self) -> bool:
        return bool(self.chosen and self.chosen.shot.bounces)

    @property
    def wait(self) -> float:
        """Real seconds until a waiting shot leaves."""
        world = self._world
        if not (self.is_waiting and self._banks and self._banks.wait > world.physics.dt / 2):
            return math.inf
        return self._banks.wait * world.scene.terms.tick / world.clock.speed

    @property
    def report(self) -> str:
        if not self._taken:
            return "Aiming…"
        more = ". Looking for bank shots…" if self._banks and self._banks.is_looking else ""
        if not self.chosen:
            return "Its centre is out of reach" + (more or ". Press → for more speed")
        if not self.ways:
            return "Something is in the way" + (more or ". Try another speed, with ← and →")
        if self.wait < math.inf:
            return f"Firing in {self.wait:.1f} s, when the target is in place"
        bounces = self.chosen.shot.bounces
        how = f"after {bounces} bounce{'s' * (bounces > 1)}" if bounces else "straight"
        model = "" if self._display.model == "discrete" else f", by the {self._display.model} model"
        way = f"Way {self._place() + 1} of {len(self.ways)}: {how}{model}"
        return way + (more or ". A gives the next")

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
        if not self.is_locked:
            self.is_locked, self.iterative_demo, self._taken = True, None, None
        elif self.ways:
            self.chosen, self.is_waiting = self.ways[(self._place() + 1) % len(self.ways)], False

    def show_iterative(self) -> None:
        is_high = self.chosen and len(self.arcs) > 1 and self.chosen is self.arcs[-1]
        point = self._needed_goal().target.position(self._world.time)
        self.release()
        self.iterative_demo = IterativeDemo(self.gun, point, "high" if is_high else "low")

    def release(self) -> None:
        self.is_locked = self.is_waiting = False
        self.ways, self.chosen, self.iterative_demo = [], None, None

    def update(
        self, seconds: float, readouts: Readouts | None, find_banks: FindBanks, pace: float
    ) -> None:
        if not self.goal or (self.iterative_demo and self.iterative_demo.gun != self.gun):
            self.release()
        if self.iterative_demo:
            self.iterative_demo.update(seconds)
        has_news = self._look_for_banks(find_banks, pace)
        if readouts and readouts is not self._taken and self._may_take(readouts):
            self.arcs, self._taken, has_news = readouts.arcs, readouts, True
        if has_news and self._taken:
            self._choose_again()
        if (wanted := self._wanted_angle()) is not None:
            gap = math.remainder(wanted - self._cannon.angle, 360)
            gap *= math.exp(-_SWING_RATE * seconds)
            self._cannon.point(self._cannon.speed, wanted - gap if abs(gap) > 0.05 else wanted)

    def settle(self) -> None:
        """Ends any swing, so that a shot leaves on the solved angle."""
        target, now = self.sought
        if self.is_locked and target and not self._is_banking:
            longest = self.gun.longest_aim
            if self.chosen and self._taken and self._may_take(self._taken):
                longest = _SPARE * self.chosen.shot.time  # A patrol's later legs would take long.
            self.arcs, self._taken = find_arcs(Search(self.gun, target, now), longest), None
            self._choose_again()
        if (angle := self._wanted_angle()) is not None:
            self._cannon.point(self._cannon.speed, angle)

    def _needed_goal(self) -> Goal:
        if not self.goal:
            is_fixed = self._world.scene.challenge
            raise ValueError("There is no target" if is_fixed else "Right-click to place a target")
        return self.goal

    def _place(self) -> int:
        return next(place for place, way in enumerate(self.ways) if way is self.chosen)

    def _may_take(self, readouts: Readouts) -> bool:
        """An answer for another gun is good enough to draw, but must not steer the cannon."""
        asked = readouts.question
        gun = asked.gun._replace(muzzle=self._cannon.muzzle)  # In a duel it never stays put.
        return not self.is_locked or (gun, asked.target) == (self.gun, self.sought[0])

    def _look_for_banks(self, find: FindBanks, pace: float) -> bool:
        """Returns whether they have changed."""
        world, target, old = self._world, self.sought[0], self._banks
        is_duel = world.scene.challenge and world.scene.challenge.rival
        if not (self.is_locked and target) or is_duel or self._display.model != "discrete":
            self._banks = None
            return bool(old)
        wanted = Search(self.gun, target, 0.0, world.scene, spin=self._cannon.spin)
        self._banks = old if old and old.wanted == wanted else BankShots(world, wanted)
        return self._banks.update(find, pace) or self._banks is not old

    def _choose_again(self) -> None:
        """Of the ways that there are now, the most like the one that was chosen."""
        if not (self.is_locked and self.goal):
            return
        obstacles, banks = self._world.obstacles, self._banks.arcs if self._banks else []
        reach = self.goal.target.radius + self._world.scene.ball_radius
        old = self.chosen.shot if self.chosen and self.ways else None
        self.ways = [arc for arc in self.arcs if _shortfall(arc, obstacles) <= reach]
        self.ways += [arc for arc in banks if obstacles.is_clear_of_crates(arc.points)]
        self.is_waiting &= bool(self.ways)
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
