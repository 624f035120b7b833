"""A ball that steps by its engine's rules, until it meets a crate or starts to roll."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

from sandbox.engines.contacts.rule import OUTSIDE
from sandbox.engines.physics import Physics
from sandbox.engines.rules.algebra import FLAT
from sandbox.engines.rules.running import bind
from sandbox.engines.rules.syntax import Rule
from sandbox.engines.stepper import EngineStepper
from sandbox.scenes.units import Units
from sandbox.world.logbook import Logbook, Push
from sandbox.world.obstacles import Obstacles
from sandbox.world.shapes import TOUCHING
from sandbox.world.surroundings import Surroundings

State = tuple[complex, complex, float]  # Position, velocity and spin.
Waypoint = tuple[float, complex]  # How much of a step has passed, and where the ball is.

_ROUNDING = 1e-9  # Of a radius in a step. A smaller change to a step is no change.
_UNCALLED = dict.fromkeys(OUTSIDE)  # Functions above `free_spin` name these, but it calls none.


class Ball:
    """It must be in no reference cycle: left to the garbage collector, hundreds drop a frame."""

    def __init__(self, physics: Physics, obstacles: Obstacles, launch: State) -> None:
        scene = obstacles.scene
        radius = scene.ball_radius
        rule = physics.contact_rule.read(physics.substeps)
        settings, self._free_spin = _prepared(physics, rule, radius, scene.units)
        self.physics, self.stepper = physics, EngineStepper(physics, settings["g"])
        self.category = obstacles.category_for(physics)
        self.around = Surroundings(scene, obstacles.loose_bodies, settings["skin"], self.category)
        self.log = Logbook(physics, radius, self.around)
        self.margin, self.skin = settings["margin"], settings["skin"]

        self.position, velocity, self.spin = launch
        self.velocity: complex = self.stepper.launch(velocity)
        self.steps = 0
        self.is_in_doubt = False  # Only ever for a `StandInForPymunk`.
        self.first_changed_step: int | None = None
        self.corners: dict[int, list[Waypoint]] = {}  # By step, where it turns between two rows.

        self._radius = radius
        self._reach: float = radius + self.margin
        self._dt, self._has_crates = physics.dt, bool(scene.crates)
        # It need not look about until its flight and the crates' drift have used this up.
        self._leeway, self._loose_bodies = 0.0, obstacles.loose_bodies
        self._free_step: Callable[[complex, complex], tuple[complex, complex]] = self.stepper.step
        given = settings | {
            "free_step": partial(self._free_step, 0j),
            "speed_limit": self.stepper.limit,
            "nearest": self.around.nearest,
            "sweep": self.around.sweep,
            "touched": self.around.touched,
        }
        self._contact_step: Callable[[complex, complex, float], State] = bind(rule, FLAT, given)

    def step(self) -> float:
        """Returns its length, or inf if it may have met something. A typed step can raise
        ValueError."""
        move, velocity = self._free_step(0j, self.velocity)
        length = abs(move)
        self._leeway -= length
        if self._leeway > self._loose_bodies.drift or self._is_clear(move):
            self._fly(move, velocity)
        else:
            self._meet(move, velocity)
            length = math.inf
        self.steps += 1
        return length

    def skip(self, steps: int, position: complex, velocity: complex) -> None:
        """Moves on by one or more steps of free flight that someone else has worked out."""
        self.position, self.velocity, self._leeway = position, velocity, 0.0
        if self.spin:  # Only the first step can meet a limit. The rest each keep the same share.
            first = self._free_spin(self.spin)
            self.spin = first and first * (self._free_spin(first) / first) ** (steps - 1)
        self.steps += steps

    @property
    def is_near_a_fixture(self) -> bool:
        """A ball that only rests on one is not, or a glide along the ground would be stepped."""
        gap = self.around.nearest(self.position, self.margin)[0]
        return gap <= self.margin and abs(gap) > TOUCHING * self._radius

    def retire(self) -> None:
        """It will not step again."""

    def _is_clear(self, move: complex) -> bool:
        """Whether nothing can change this step."""
        around = self.around
        height, rise = self.position.imag * around.up - around.ground, move.imag * around.up
        is_sunk, lands = height < self._radius * (1 - TOUCHING), height + rise <= self._reach
        if is_sunk or (lands and rise < 0):
            return False
        needed = self._reach + abs(move)
        room = around.room(self.position, needed)
        self._leeway = min(room, height) - needed + self._loose_bodies.drift
        return room > needed

    def _fly(self, move: complex, velocity: complex) -> None:
        self.position += move
        self.velocity, self.spin = velocity, self.spin and self._free_spin(self.spin)

    def _step_by_rule(self) -> State:
        return self._contact_step(self.position, self.velocity, self.spin)

    def _meet(self, free_move: complex, free_velocity: complex) -> None:
        """A step by the contact rule, which knows only the fixtures."""
        start, velocity, step = self.position, self.velocity, self.steps + 1
        self.around.bounces.clear()
        self._leeway = 0.0
        self.position, self.velocity, self.spin = self._step_by_rule()
        rounding = _ROUNDING * self._radius
        is_pushed = abs(self.velocity - free_velocity) * self._dt > rounding

        pushes, farthest = [], abs(self.position - start)
        for bounce in self.around.bounces if is_pushed else ():
            pushes.append(push := Push(step, *bounce))
            farthest = max(farthest, abs(push.place - start))
        is_open = self.around.is_open(start, self._radius + farthest)
        if not is_open and self._has_crates and (crate := self._first_crate(start, pushes)):
            pushes = [*(push for push in pushes if push.part <= crate.part), crate]
            self.position = crate.place
            if len(pushes) == 1:
                self.velocity = velocity + crate.part * (free_velocity - velocity)

        for push in pushes:
            self.log.pushed(push)
            if 0 < push.part < 1:
                self.corners.setdefault(step, []).append((push.part, push.place))
        if not is_open and step not in self.corners:
            self.log.moved(step, start, self.position)
        if not self.first_changed_step and (
            pushes or abs(self.position - start - free_move) > rounding
        ):
            self.first_changed_step = step

    def _first_crate(self, start: complex, pushes: list[Push]) -> Push | None:
        path = [(0.0, start), *((push.part, push.place) for push in pushes), (1.0, self.position)]
        for (began, a), (ended, b) in pairwise(path):
            if a != b and (touch := self.around.crates.sweep(a, b - a, self._radius)):
                part, place = began + touch.part * (ended - began), a + touch.part * (b - a)
                speed = max(-(self.velocity / touch.normal).real, 0.0)
                return Push(self.steps + 1, part, place, touch.normal, speed, touch.solid)
        return None


@lru_cache(maxsize=16)
def _prepared(
    physics: Physics, rule: Rule, radius: float, units: Units
) -> tuple[dict[str, Any], Callable[[float], float]]:
    """What all such balls share: their contact rule's settings, and the step of a free spin."""
    settings = {
        **physics.contact_settings(radius, units.per_unit_of(physics.preset)),
        "g": complex(*physics.acceleration[:2]),
        "wind": complex(*physics.air_velocity[:2]),
    }
    return settings, bind(_up_to_free_spin(rule), FLAT, settings | _UNCALLED)


@lru_cache(maxsize=64)
def _up_to_free_spin(rule: Rule) -> Rule:
    names = [function.name for function in rule.functions]
    return Rule(rule.settings, rule.functions[: names.index("free_spin") + 1])
