"""Rules out, in one pass of numpy, all the segments of a line that come near nothing."""

import math
from collections.abc import Sequence

import numpy as np

from sandbox.numeric import Array

Side = tuple[float, float, float]  # A unit normal's x and y, and how far along it the solid ends.


def box_around(corners: Sequence[complex], radius: float = 0.0) -> list[Side]:
    """Lined up with the longest edge, so that it fits a wall exactly and a ramp's slope."""
    longest = max(
        (b - a for a, b in zip(corners, [*corners[1:], corners[0]], strict=True)), key=abs
    )
    along = longest / abs(longest) if longest else 1
    return [
        (normal.real, normal.imag, max((corner / normal).real for corner in corners) + radius)
        for normal in (along * 1j**turn for turn in range(4))
    ]


def box_at(centre: complex, size: complex, angle: float) -> list[Side]:
    cos, sin = math.cos(angle), math.sin(angle)
    along, across = centre.real * cos + centre.imag * sin, centre.imag * cos - centre.real * sin
    return [
        (cos, sin, size.real / 2 + along),
        (-sin, cos, size.imag / 2 + across),
        (-cos, -sin, size.real / 2 - along),
        (sin, -cos, size.imag / 2 - across),
    ]


class Sieve:
    """A segment misses a box if both its ends are beyond the same side. If the first box is the
    ground, a segment also misses that if it starts `clearance` above it and does not fall."""

    def __init__(self, sides: Array, reach: float, clearance: float | None) -> None:
        """`sides` has a row for each `Side`, four to a box."""
        self._normals, self._limits = sides[:, :2].T.copy(), sides[:, 2] + reach
        self._floor = None if clearance is None else sides.item(0, 2) + clearance

    def suspects(self, points: Array) -> Array:
        """For each segment of a polyline and each box, whether it may come within `reach`."""
        suspects: Array = self._sides_in_common(points) == 0
        return suspects

    def clear_segments(self, points: Array) -> int:
        """How many segments, from the first, surely come near nothing."""
        common = self._sides_in_common(points)
        if common.size and not common.item(first := int(common.argmin())):
            return int(first // common.shape[1])
        return len(common)

    def _sides_in_common(self, points: Array) -> Array:
        is_beyond = points.view(float).reshape(-1, 2).dot(self._normals) > self._limits
        codes: Array = is_beyond.view(np.uint32)  # A box's four answers, as one number.
        common = codes[:-1] & codes[1:]
        if self._floor is not None and len(common) and not common.item(0):
            heights = points.imag * self._normals.item(1, 0)
            common[:, 0] |= (heights[1:] >= heights[:-1]) & (heights[:-1] >= self._floor)
        return common
