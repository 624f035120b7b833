"""What aiming answers."""

import math
from typing import NamedTuple

from sandbox.numeric import Array, Triple, same_fields


class Shot(NamedTuple):
    velocity: Array  # Give the body this. It includes the shooter's own velocity.
    time: float  # From launch to hit.
    muzzle_velocity: tuple[float, ...]  # Relative to the shooter.
    start: tuple[float, ...]  # Put the body here: the origin, or the end of the barrel.
    vertical: int  # As `Physics.vertical`.
    # The rest are for shots in a scene.
    bounces: int = 0
    miss: float = 0.0  # Of a bank shot that only passes near.
    path: Array | None = None  # (points, 2), up to the hit.

    @property
    def speed(self) -> float:
        """The muzzle speed."""
        return math.hypot(*self.muzzle_velocity)

    @property
    def angle(self) -> float:
        """The barrel's, in degrees: from +x towards +y in 2D, above the level in 3D."""
        return angle_of(self.muzzle_velocity, self.vertical)

    def __eq__(self, other: object) -> bool:
        return same_fields(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.time, self.muzzle_velocity))


def angle_of(direction: tuple[float, ...], vertical: int) -> float:
    across = (
        direction[0] if len(direction) == 2 else math.hypot(direction[0], direction[3 - vertical])
    )
    return math.degrees(math.atan2(direction[vertical], across))


class Hit(NamedTuple):
    """A shot as the solvers find it."""

    time: float
    muzzle: Triple  # The velocity, relative to the shooter.

    @property
    def speed(self) -> float:
        return math.hypot(*self.muzzle)


class Hits(NamedTuple):
    """Solutions for some of many targets. A target can occur more than once."""

    target: Array
    times: Array
    muzzle: tuple[Array, Array, Array]

    def those(self, chosen: Array) -> "Hits":
        if chosen.all():
            return self
        x, y, z = self.muzzle
        return Hits(self.target[chosen], self.times[chosen], (x[chosen], y[chosen], z[chosen]))
