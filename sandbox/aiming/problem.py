"""What every way of aiming is asked."""

import math
from typing import NamedTuple

import numpy as np

from sandbox.aiming.allowance import Allowance
from sandbox.aiming.shot import Hit, Shot
from sandbox.arguments import MAX_STEPS, SMALLEST, Vector, number, vector
from sandbox.ballistics.frames import Plane
from sandbox.ballistics.launch import offset_after
from sandbox.ballistics.models import Model, setting_out
from sandbox.engines.physics import Physics
from sandbox.numeric import (
    TINY,
    ZERO,
    Array,
    Triple,
    Triples,
    Value,
    add,
    cross,
    dot,
    scaled,
)


class Problem(NamedTuple):
    """A target as seen from the origin. For many targets, its three vectors hold arrays. A vector
    that was not given is `ZERO` itself, which spares the arithmetic."""

    model: Model
    size: int
    origin: Triple
    offset: Triples
    target_velocity: Triples
    target_acceleration: Triples
    shooter_velocity: Triple
    barrel: float
    max_time: float
    allowance: Allowance | None  # None if the caller chose `max_time`.

    @property
    def target_moves(self) -> bool:
        return self.target_velocity is not ZERO or self.target_acceleration is not ZERO

    @property
    def is_still(self) -> bool:
        return not self.target_moves and self.shooter_velocity is ZERO

    def target_at(self, time: Value) -> Triples:
        place = self.offset
        if self.target_velocity is not ZERO:
            place = add(place, self.target_velocity, time)
        if self.target_acceleration is not ZERO:
            place = add(place, self.target_acceleration, self.model.undamped.at(time)[1])
        return place

    def barrel_end(self, muzzle: Triples) -> Triples:
        return scaled(muzzle, self.barrel / (dot(muzzle, muzzle) ** 0.5 + TINY))

    def miss(self, muzzle: Triple, time: float) -> tuple[Triple, Triple]:
        """From the target to the ball, on a real flight, and how fast that is changing."""
        ball, rate = offset_after(self.model, add(muzzle, self.shooter_velocity), time)
        if self.barrel:
            ball = add(ball, self.barrel_end(muzzle))
        target = self.target_at(time)
        if self.target_moves:
            soon = 1e-4 * self.model.physics.dt
            rate = add(rate, add(self.target_at(time + soon), target, -1.0), -1 / soon)
        return add(ball, target, -1.0), rate

    def may_fly(self, time: float, flights: int = 1) -> bool:
        return not self.allowance or self.allowance.grants(self.model, time, flights)

    def refuse_if_unfinished(self) -> None:
        if self.allowance:
            self.allowance.refuse_if_run_out(self.model.physics)

    def plane(self) -> tuple[Plane, bool]:
        """An upright plane that faces the target, and whether every hit must lie in it."""
        physics = self.model.physics
        vectors = self.offset, self.target_velocity, self.target_acceleration, self.shooter_velocity
        slanted = (part for part in vectors if any(cross(part, physics.against_pull)))
        plane = Plane.holding(physics, next(slanted, self.offset))
        if self.size == 2:
            return plane, True
        is_flat = all(abs(dot(part, plane.normal)) <= 1e-13 * math.hypot(*part) for part in vectors)
        return plane, is_flat and physics.is_planar

    def counts(self, time: Value) -> Value:
        """Whether a hit at `time` is a solution. Starting out on the target is not."""
        has_left = time > 1e-6 * self.model.physics.dt
        if has_left is not True and not np.all(has_left):  # Which is rare.
            has_left |= (time > 0) & (dot(self.offset, self.offset) != self.barrel**2)
        return has_left & (time <= self.max_time)

    def some(self, index: Array) -> "Problem":
        """A selection of many targets. One target stands for any selection of itself."""
        if not isinstance(self.offset[0], np.ndarray):
            return self
        offset, velocity, acceleration = (
            part if part is ZERO else (part[0][index], part[1][index], part[2][index])
            for part in (self.offset, self.target_velocity, self.target_acceleration)
        )
        return self._replace(
            offset=offset, target_velocity=velocity, target_acceleration=acceleration
        )

    def one(self, row: int) -> "Problem":
        offset, velocity, acceleration = (
            part if part is ZERO else (part[0].item(row), part[1].item(row), part[2].item(row))
            for part in (self.offset, self.target_velocity, self.target_acceleration)
        )
        return self._replace(
            offset=offset,
            target_velocity=velocity,
            target_acceleration=acceleration,
            allowance=self.allowance and Allowance(),
        )

    def answer(self, hit: Hit | None) -> Shot | None:
        if not hit:
            self.refuse_if_unfinished()
        return hit and self.shot(hit)

    def shot(self, hit: Hit) -> Shot:
        (time, muzzle), size, shooter = hit, self.size, self.shooter_velocity
        launch = muzzle if shooter is ZERO else add(muzzle, shooter)
        start = add(self.origin, self.barrel_end(muzzle)) if self.barrel else self.origin
        vertical = self.model.physics.vertical
        return Shot(np.array(launch[:size]), time, muzzle[:size], start[:size], vertical)


def pose(
    physics: Physics,
    origin: Vector,
    target: Vector,
    model: str,
    target_velocity: Vector | None = None,
    target_acceleration: Vector | None = None,
    shooter_velocity: Vector | None = None,
    barrel: float = 0.0,
    max_time: float | None = None,
) -> Problem:
    """Checks a caller's arguments."""
    chosen, start, size = setting_out(physics, model, origin)
    velocity = acceleration = shooter = ZERO
    if target_velocity is not None:
        velocity = _motion("target_velocity", target_velocity, size)
    if target_acceleration is not None:
        scale = physics.preset.gravity_scale
        acceleration = _motion("target_acceleration", target_acceleration, size, scale)
    if shooter_velocity is not None:
        shooter = _motion("shooter_velocity", shooter_velocity, size)
    return Problem(
        chosen,
        size,
        start,
        add(vector("target", target, size), start, -1.0),
        velocity,
        acceleration,
        shooter,
        number("barrel", barrel, 0.0),
        MAX_STEPS * physics.dt if max_time is None else flight_time("max_time", max_time, physics),
        Allowance() if max_time is None else None,
    )


def _motion(name: str, given: Vector, size: int, scale: float = 1.0) -> Triple:
    parts = vector(name, given, size)
    return ZERO if parts == ZERO else parts if scale == 1 else scaled(parts, scale)


def flight_time(name: str, time: float, physics: Physics) -> float:
    time = number(name, time, SMALLEST)
    if time > MAX_STEPS * physics.dt:
        raise ValueError(
            f"a {name} of {time:g} is over {MAX_STEPS:,} steps at dt {physics.dt:g}: "
            f"give a {name} of at most {MAX_STEPS * physics.dt:g}"
        )
    return time
