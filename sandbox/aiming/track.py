"""Targets as a fan sees them: at a distance and a height, whatever their bearing."""

from typing import NamedTuple

import numpy as np

from sandbox.aiming.problem import Problem
from sandbox.ballistics.frames import Plane
from sandbox.numeric import TINY, ZERO, Array, Ops, Triple, Value, add, dot

_BOX_SIDES = np.array([[1], [-1j], [-1], [1j]])


class Track(NamedTuple):
    """Points are across + up·i. Bearings and drifts are complex numbers in the level plane."""

    start: Value
    velocity: Value  # In the plane that the target starts in.
    sideways: Value  # Its speed out of that plane.
    first_bearing: Value
    plane: Plane
    speed: float
    shooter_drift: complex
    shooter_climb: float
    moves: bool
    swings: bool  # Whether any target's bearing changes.

    @classmethod
    def of(cls, problem: Problem, speed: float, ops: Ops) -> "Track":
        plane = Plane.holding(problem.model.physics, (1.0, 0.0, 0.0))
        (across, up), normal = plane, plane.normal
        (level, height), (drift, climb), shooter = (
            (dot(vector, across) + 1j * dot(vector, normal), dot(vector, up))
            for vector in (problem.offset, problem.target_velocity, problem.shooter_velocity)
        )
        way = ops.where(abs(level) > TINY, level, ops.where(abs(drift) > TINY, drift, 1.0))
        bearing = way / abs(way)
        drift = drift * bearing.conjugate()
        sideways = ops.where(abs(drift.imag) > 1e-14 * abs(drift), drift.imag, 0.0)
        start, velocity = abs(level) + 1j * height, drift.real + 1j * climb
        moves, swings = problem.target_velocity is not ZERO, not ops.all(sideways == 0)
        return cls(start, velocity, sideways, bearing, plane, speed, *shooter, moves, swings)

    def some(self, index: Value) -> "Track":
        """A selection of many targets. One target stands for any selection of itself."""
        if not isinstance(self.start, np.ndarray):
            return self
        return Track(*(column[index] for column in self[:4]), *self[4:])  # type: ignore[call-arg]

    def at(self, time: Value) -> Value:
        if not self.moves:
            return self.start
        point = self.start + self.velocity * time
        if not self.swings:
            return point
        # A target that passes right overhead goes on to negative distances, without a kink.
        is_straight = self.sideways == 0
        distance = abs(self.level_offset(time)) * (1 - is_straight) + point.real * is_straight
        return distance + 1j * point.imag

    def level_offset(self, time: Value) -> Value:
        """Ahead + sideways·i, as seen along the first bearing."""
        return (self.start + self.velocity * time).real + 1j * self.sideways * time

    def bearing(self, time: Value, ops: Ops) -> Value:
        if not self.swings:
            return self.first_bearing
        offset = self.level_offset(time)
        return self.first_bearing * ops.where(
            self.sideways == 0, 1.0, offset / (abs(offset) + TINY)
        )

    def boxes(self, time: Array, half_span: float) -> Array:
        """(greatest x, greatest y, −least x, −least y) around each time: ([targets,] 4, times)."""
        sides = (np.atleast_1d(self.at(time))[..., None, :] * _BOX_SIDES).real
        if self.moves:
            speeds = abs(self.velocity.real + 1j * self.sideways) + 1j * abs(self.velocity.imag)
            sides += abs((np.atleast_1d(speeds)[..., None, :] * _BOX_SIDES).real) * half_span
        boxes: Array = sides.astype(np.float32)
        return boxes

    def launches(self, time: Value, ops: Ops) -> tuple[Value, Value, Value]:
        """Centre and radius of the launches that stay in the target's plane, and the part of the
        muzzle velocity that must cancel the shooter's motion across that plane."""
        if not self.shooter_drift:
            return 1j * self.shooter_climb, self.speed, 0.0
        drift = self.shooter_drift * self.bearing(time, ops).conjugate()
        radius = ops.maximum(self.speed**2 - drift.imag**2, 0.0) ** 0.5
        return drift.real + 1j * self.shooter_climb, radius, -drift.imag

    def muzzle(self, time: Value, direction: Value, ops: Ops) -> tuple[Triple, Value]:
        """The muzzle velocity for a direction on the circle, and whether the speed allows it."""
        _, radius, across = self.launches(time, ops)
        level = (radius * direction.real + 1j * across) * self.bearing(time, ops)
        in_plane = self.plane.lift(level.real + 1j * radius * direction.imag)
        return add(in_plane, self.plane.normal, level.imag), abs(across) <= self.speed
