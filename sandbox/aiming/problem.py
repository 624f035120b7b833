"""What every way of aiming is asked, and what it answers."""

import math
from typing import NamedTuple

import numpy as np

from sandbox.arguments import MAX_STEPS, SMALLEST, Vector, number, vector
from sandbox.ballistics.models import Model, setting_out
from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, ZERO, Array, Ops, Triple, Value, add, dot

MAX_TIME = 60.0  # Seconds of flight searched, unless the caller says otherwise.


class Shot(NamedTuple):
    velocity: Array  # Give the body this. It includes the shooter's own velocity.
    time: float  # Seconds from launch to hit.
    muzzle_velocity: tuple[float, ...]  # Relative to the shooter.
    vertical: int = 1  # As `Physics.vertical`.

    @property
    def speed(self) -> float:
        """The muzzle speed."""
        return math.hypot(*self.muzzle_velocity)

    @property
    def angle(self) -> float:
        """The barrel's, in degrees: from +x towards +y in 2D, above the level in 3D."""
        return angle_of(self.muzzle_velocity, self.vertical)


def angle_of(direction: tuple[float, ...], vertical: int) -> float:
    across = (
        direction[0] if len(direction) == 2 else math.hypot(direction[0], direction[3 - vertical])
    )
    return math.degrees(math.atan2(direction[vertical], across))


class Problem(NamedTuple):
    """A target as seen from the muzzle. For many targets, the components are arrays."""

    model: Model
    size: int
    offset: Triple
    target_velocity: Triple
    shooter_velocity: Triple
    max_time: float

    def target_at(self, time: Value) -> Triple:
        return add(self.offset, self.target_velocity, time)

    def lowest_height(self, ops: Ops) -> Value:
        """The lowest that the target gets within `max_time`, measured against g."""
        up = self.model.physics.against_pull
        if self.target_velocity is ZERO:
            return dot(self.offset, up)
        sinking = ops.minimum(dot(self.target_velocity, up), 0.0)
        return dot(self.offset, up) + sinking * self.max_time

    def counts(self, time: Value) -> Value:
        """Whether a hit at `time` is a solution. Starting out on the target is not."""
        has_left = time > 1e-6 * self.model.physics.dt
        if has_left is not True and not np.all(has_left):  # Which is rare.
            has_left |= (time > 0) & (dot(self.offset, self.offset) > 0)
        return has_left & (time <= self.max_time)

    def some(self, index: Array) -> "Problem":
        """A selection of many targets. One target stands for any selection of itself."""
        if not isinstance(self.offset[0], np.ndarray):
            return self
        (x, y, z), (vx, vy, vz) = self.offset, self.target_velocity
        velocity = ZERO if self.target_velocity is ZERO else (vx[index], vy[index], vz[index])
        return self._replace(offset=(x[index], y[index], z[index]), target_velocity=velocity)

    def shot(self, time: float, muzzle: Triple) -> Shot:
        size, shooter = self.size, self.shooter_velocity
        launch = muzzle if shooter is ZERO else add(muzzle, shooter)
        return Shot(np.array(launch[:size]), time, muzzle[:size], self.model.physics.vertical)


class Hits(NamedTuple):
    """Solutions for some of many targets. A target can occur more than once."""

    target: Array
    times: Array
    muzzle: Triple

    def those(self, chosen: Array) -> "Hits":
        if chosen.all():
            return self
        x, y, z = self.muzzle
        return Hits(self.target[chosen], self.times[chosen], (x[chosen], y[chosen], z[chosen]))


def pose(
    physics: Physics,
    origin: Vector,
    target: Vector,
    target_velocity: Vector | None,
    shooter_velocity: Vector | None,
    model: str,
    max_time: float,
) -> Problem:
    chosen, start, size = setting_out(physics, model, origin)
    check_has_a_plane(chosen)
    return Problem(
        chosen,
        size,
        add(vector("target", target, size), start, -1.0),
        ZERO if target_velocity is None else vector("target_velocity", target_velocity, size),
        ZERO if shooter_velocity is None else vector("shooter_velocity", shooter_velocity, size),
        flight_time("max_time", max_time, physics),
    )


def check_has_a_plane(model: Model) -> None:
    if not (model.closed_form or model.physics.is_planar):
        raise ValueError("aiming needs still air and a step that treats all directions alike")


def flight_time(name: str, seconds: float, physics: Physics) -> float:
    seconds = number(name, seconds, SMALLEST)
    if seconds > MAX_STEPS * physics.dt:
        raise ValueError(
            f"a {name} of {seconds:g} s is over {MAX_STEPS:,} steps at dt {physics.dt:g}: "
            f"give a {name} of at most {MAX_STEPS * physics.dt:g}"
        )
    return seconds


def parabola_root(first: Value, control: Value, last: Value, way: Value, ops: Ops) -> Value:
    """Where a parabola on [0, 1] crosses zero going up (`way` 1) or down (−1).

    It is given in Bézier form. If it never reaches zero, the answer is where it comes nearest.
    """
    a, b = first - 2 * control + last, control - first
    discriminant = b * b - a * first
    root = way * ops.maximum(discriminant, 0.0) ** 0.5
    # Of the two forms of the quadratic formula, take the one that does not cancel.
    cancels = b * root > 0
    return ops.where(cancels, -first, root - b) / (ops.where(cancels, b + root, a) + TINY)
