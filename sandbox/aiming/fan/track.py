"""Targets as a fan sees them: as points across + up·i in its plane.

In 3D, every bearing has the same fan, so `across` is the level distance to the target.
"""

from typing import NamedTuple

import numpy as np

from sandbox.aiming.problem import Problem
from sandbox.ballistics.frames import XY, Plane
from sandbox.numeric import TINY, ZERO, Array, Triples, Value, add, dot

_BOX_SIDES = np.array([[1], [-1j], [-1], [1j]])


class Track(NamedTuple):
    problem: Problem
    plane: Plane
    start: Array

    @classmethod
    def of(cls, problem: Problem) -> "Track":
        plane = XY if problem.size == 2 else Plane.holding(problem.model.physics, (1.0, 0.0, 0.0))
        return cls(problem, plane, cls(problem, plane, np.empty(0))._seen(problem.offset))

    def some(self, index: Array) -> "Track":
        return Track(self.problem.some(index), self.plane, self.start[index])

    def at(self, time: Value) -> Array:
        return self._seen(self.problem.target_at(time)) if self.problem.target_moves else self.start

    def boxes(self, time: Array, half_span: float) -> Array:
        """(greatest x, greatest y, −least x, −least y) around each time: (targets, 4, times)."""
        problem = self.problem
        sides = (self.at(time)[..., None, :] * _BOX_SIDES).real
        latest = time + half_span + problem.model.physics.dt
        for motion, lasting in (problem.target_velocity, 1), (problem.target_acceleration, latest):
            if motion is not ZERO:
                travel = self._seen(motion) * (lasting * half_span)
                sides = sides + abs((travel[..., None, :] * _BOX_SIDES).real)
        return np.asarray(sides, np.float32)

    def muzzle(self, time: Array, in_plane: Array) -> Triples:
        """A launch of the fan, turned to face where the target is at `time`."""
        if self.problem.size == 2:
            return self.plane.lift(in_plane)
        level = self._level(self.problem.target_at(time)) + TINY
        level *= in_plane.real / abs(level)
        return add(self.plane.lift(level.real + 1j * in_plane.imag), self.plane.normal, level.imag)

    def _seen(self, vector: Triples) -> Array:
        x, y, _ = vector
        if self.problem.size == 3:
            x, y = abs(self._level(vector)), dot(vector, self.plane.up)
        return np.asarray(x + 1j * y)

    def _level(self, vector: Triples) -> Array:
        return np.asarray(dot(vector, self.plane.across) + 1j * dot(vector, self.plane.normal))
