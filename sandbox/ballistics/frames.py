"""The coordinates that a flight is stepped in.

Drag acts along the velocity, so most flights never leave the plane of their launch and of g. Even
in 3D a point is then one complex number, which Python steps several times as fast as three floats.
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np

from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, Array, Triple, Triples, Value, Vector3, cross, dot, scaled


class Plane(NamedTuple):
    """A point is across + up·i."""

    across: Triple
    up: Triple

    @classmethod
    def holding(cls, physics: Physics, vector: Triple) -> "Plane":
        """The plane of g and `vector`: `up` is against g, and `across` on the side of `vector`."""
        up = physics.against_pull
        normal = cross(vector, up)
        if math.hypot(*normal) <= 1e-15 * math.hypot(*vector) + TINY:
            normal = (0.0, 0.0, 1.0) if abs(up[2]) < 0.5 else (1.0, 0.0, 0.0)
        across = cross(up, normal)
        return cls(scaled(across, 1 / math.hypot(*across)), up)

    @property
    def normal(self) -> Triple:
        return cross(self.across, self.up)

    def flatten(self, vector: Triples) -> Value:
        return dot(vector, self.across) + 1j * dot(vector, self.up)

    def lift(self, point: Value) -> Triples:
        (ax, ay, az), (ux, uy, uz) = self
        across, up = point.real, point.imag
        return ax * across + ux * up, ay * across + uy * up, az * across + uz * up

    def lift_all(self, points: list[complex] | Array) -> Array:
        """Shape (points, 3)."""
        rows: Array = np.array(points, complex).view(float).reshape(-1, 2) @ np.array(self)
        return rows


class Space:
    """All three axes, for a flight that no plane holds."""

    def flatten(self, vector: Triples) -> Vector3:
        return Vector3(*vector)

    def lift(self, point: Vector3) -> Triples:
        return point.parts

    def lift_all(self, points: list[Vector3] | Vector3) -> Array:
        if isinstance(points, Vector3):
            return np.array(points.parts).T
        return np.array([point.parts for point in points])


Frame: TypeAlias = Plane | Space

SPACE = Space()
XY = Plane((1.0, 0.0, 0.0), (0.0, 1.0, 0.0))


def frame_for(physics: Physics, launch: Triple) -> Frame:
    if physics.dimensions == 2:
        return XY
    return Plane.holding(physics, launch) if physics.is_planar else SPACE
