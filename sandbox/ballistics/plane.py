"""Drag acts along the velocity, so a flight never leaves the plane of its launch and of g.

A point of that plane is the complex number across + up·i, where up is against g.
"""

import math
from typing import NamedTuple

from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, Triple, Value, add, dot, scaled


class Plane(NamedTuple):
    across: Triple
    up: Triple

    @classmethod
    def holding(cls, physics: Physics, vector: Triple) -> "Plane":
        """The plane of g and `vector`, with `across` on the side that `vector` points to."""
        up = physics.against_pull
        normal = _cross(vector, up)
        if math.hypot(*normal) <= 1e-15 * math.hypot(*vector) + TINY:
            normal = (0.0, 0.0, 1.0) if abs(up[2]) < 0.5 else (1.0, 0.0, 0.0)
        across = _cross(up, normal)
        return cls(scaled(across, 1 / math.hypot(*across)), up)

    @property
    def normal(self) -> Triple:
        return _cross(self.across, self.up)

    def flatten(self, vector: Triple) -> Value:
        return dot(vector, self.across) + 1j * dot(vector, self.up)

    def lift(self, point: Value) -> Triple:
        return add(scaled(self.across, point.real), self.up, point.imag)


def _cross(a: Triple, b: Triple) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
