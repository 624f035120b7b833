"""Where a tilted wall really stands in Box2D v3, whose b2MakeRot is up to 0.1° off."""

import cmath
import math
from dataclasses import replace

from sandbox.scenes.scene import Fixture

_QUARTER_TURN = math.pi / 2


def turned_by_make_rot(fixture: Fixture) -> Fixture:
    """Only a wall is placed by an angle. A ramp is given by its corners."""
    if fixture.kind != "wall":
        return fixture
    corners = fixture.corners
    centre = (corners[0] + corners[2]) / 2
    angle = cmath.phase(corners[1] - corners[0]) % _QUARTER_TURN  # The error repeats.
    turn = cmath.rect(1, math.atan2(_cosine(_QUARTER_TURN - angle), _cosine(angle)) - angle)
    return replace(fixture, corners=tuple(centre + turn * (corner - centre) for corner in corners))


def _cosine(angle: float) -> float:
    """By Bhaskara I's formula, for up to a quarter turn."""
    return (math.pi**2 - 4 * angle**2) / (math.pi**2 + angle**2)
