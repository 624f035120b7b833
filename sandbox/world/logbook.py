"""Turns what a contact rule does, step by step, into a ball's contacts and faults."""

from operator import attrgetter
from typing import NamedTuple

from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, pair
from sandbox.world.events import Contact, ContactKind, Fault
from sandbox.world.shapes import A_CRATE
from sandbox.world.surroundings import Surroundings

# A push is part of the last contact if it comes soon after, and is from the same solid, at the same
# spot, or as slow as the jitter of a ball in a wedge.
_LULL, _SPOT, _JITTER = 2, 0.05, 6  # Steps, radii, and steps' worth of falling.
# Steps that a contact can last before the ball counts as rolling. A slope will soon shed it.
_LONGEST_CONTACT, _LONGEST_ON_A_SLOPE = 6, 120
_LEVEL = 0.1  # The sine of the least slope.
_STUCK = 1e-6  # Radii. A ball that moves less between two pushes is going nowhere.
_DEEP = 0.5  # Radii. Every engine that answers overlaps lets a ball in a little.


class Push(NamedTuple):
    step: int
    part: float  # Of that step, which has passed.
    place: complex
    normal: complex
    speed: float
    solid: int


class Logbook:
    def __init__(self, physics: Physics, radius: float, around: Surroundings) -> None:
        self.contacts: list[Contact] = []
        self.faults: list[Fault] = []
        self.is_closed = False  # The ball has met a crate, or started to roll.
        self._physics, self._radius, self._around = physics, radius, around
        self._last: Push | None = None
        self._entered: dict[int, Fault] = {}  # Solids that it is in, and that are yet to push it.

    def pushed(self, push: Push) -> None:
        last, self._last = self._last, push
        self._entered.pop(push.solid, None)
        if self.is_closed:
            return
        if push.solid == A_CRATE:
            self._add("crate", push)
        elif not (last and self._goes_on(last, push)):
            self._add("bounce", push)
            depth = -self._around.nearest(push.place, 0.0)[0]
            if depth > _DEEP * self._radius:
                cure = self._cure(push.speed)
                self.faults.append(Fault("sinks", push.step, pair(push.place), depth, cure))
        elif push.step - self.contacts[-1].step >= self._longest(last, push):
            self._add("rolling", push)

    def moved(self, step: int, start: complex, end: complex) -> None:
        """For a straight step with more than the ground near, after its pushes."""
        standing, move = self._around.standing, end - start
        core = self._radius * (1 - _DEEP)
        is_near = not self._around.is_open(start, core + abs(move))
        touch = standing.sweep(start, move, core) if is_near else None
        last = self._last
        if touch and not (last and last.solid == touch.solid and step - last.step <= _LULL):
            place, cure = pair(start + move * touch.part), self._cure(abs(move) / self._physics.dt)
            self._entered.setdefault(touch.solid, Fault("tunnels", step, place, 0.0, cure))
        if self._entered and standing.nearest(end).distance >= self._radius:
            self.faults = sorted([*self.faults, *self._entered.values()], key=attrgetter("step"))
            self._entered.clear()

    def _goes_on(self, last: Push, push: Push) -> bool:
        is_jitter = push.speed <= _JITTER * self._physics.pull * self._physics.dt
        is_same = is_jitter or push.solid == last.solid
        is_same |= abs(push.place - last.place) < _SPOT * self._radius
        return is_same and push.step - last.step <= _LULL

    def _longest(self, last: Push, push: Push) -> int:
        along = (complex(*self._physics.acceleration[:2]) / push.normal).imag
        slides = push.solid == last.solid and abs(push.place - last.place) > _STUCK * self._radius
        is_slope = slides and abs(along) > _LEVEL * self._physics.pull
        return _LONGEST_ON_A_SLOPE if is_slope else _LONGEST_CONTACT

    def _add(self, kind: ContactKind, push: Push) -> None:
        step, part, place, normal, speed, solid = push
        time = (step - 1 + part) * self._physics.dt
        self.contacts.append(Contact(kind, step, time, pair(place), pair(normal), speed, solid))
        self.is_closed = kind != "bounce"

    def _cure(self, speed: float) -> str:
        dt = min(_DEEP * self._radius / (speed + TINY), self._physics.dt / 2)
        setting = self._physics.contact_rule.continuous
        continuous = f"turn on continuous collision ({setting}), or " if setting else ""
        return f"{continuous}shorten the step to {dt:.2g}"
