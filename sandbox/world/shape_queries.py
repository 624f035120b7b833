"""Asks pymunk what is in a ball's way. pymunk's own step only sees what already overlaps."""

from typing import NamedTuple

import pymunk

from sandbox.numeric import Array, pair
from sandbox.scenes.scene import Fixture

# Collision categories.
GROUND, STANDING, CRATE, BALL = 1, 2, 4, 8
FIXED = GROUND | STANDING

FAR = 1e6  # Metres.
TOUCHING = 1e-9  # Metres: above the rounding error of a ball placed on a surface.
_PARALLEL = 1e-7  # Radians: above the rounding error of the normal to a ground 2,000 km long.


class Touch(NamedTuple):
    part: float  # How much of the move is made before it.
    normal: complex
    shape: pymunk.Shape


class ShapeQueries:
    """The shapes of some categories in a space, as a ball of one radius meets them."""

    def __init__(self, space: pymunk.Space, categories: int, radius: float) -> None:
        self._space, self._radius = space, radius
        self._filter = pymunk.ShapeFilter(mask=categories)

    def clearance(self, point: complex) -> float:
        """How far a ball at `point` can go, in any direction, without touching."""
        nearest = self._space.point_query_nearest(pair(point), FAR, self._filter)
        return (nearest.distance if nearest else FAR) - self._radius

    def sweep(self, start: complex, move: complex, give: float = 0.0) -> Touch | None:
        """The first shape that a move runs into. One already touched may be pressed by `give`."""
        end, radius = start + move, self._radius
        a, b, reach = pair(start), pair(end), radius + TOUCHING
        left, right = (a[0], b[0]) if move.real > 0 else (b[0], a[0])
        bottom, top = (a[1], b[1]) if move.imag > 0 else (b[1], a[1])
        box = pymunk.BB(left - reach, bottom - reach, right + reach, top + reach)
        first = None
        # The space's own segment query ignores the radius when it picks shapes to test.
        for shape in self._space.bb_query(box, self._filter):
            nearest = shape.point_query(a)
            if nearest.distance <= reach:
                # Shapes are convex, so a ball that starts by leaving one cannot meet it again.
                normal = complex(*nearest.gradient)
                if (move * normal.conjugate()).real < -give - _PARALLEL * abs(move):
                    return Touch(0.0, normal, shape)
            elif (hit := shape.segment_query(a, b, radius)) and (
                not first or hit.alpha < first.part
            ):
                first = Touch(hit.alpha, complex(*hit.normal), shape)
        return first

    def passes(self, shape: pymunk.Shape, lookout: complex, points: Array) -> Array:
        """For each segment of a polyline, True if it surely misses `shape`.

        A convex shape lies wholly behind the tangent at its nearest point to `lookout`. A segment
        misses if it starts in front of that, or no deeper than `lookout`, and then stays in front
        or gets no closer.
        """
        nearest = shape.point_query(pair(lookout))
        gap, normal = nearest.distance - self._radius, complex(*nearest.gradient)
        heights = ((points - lookout) * normal.conjugate()).real + gap
        start, end = heights[:-1], heights[1:]
        is_leaving = end - start >= -_PARALLEL * abs(points[1:] - points[:-1])
        passes: Array = (start > min(gap, 0.0) - TOUCHING) & ((end > TOUCHING) | is_leaving)
        return passes


def space_with(fixtures: tuple[Fixture, ...]) -> pymunk.Space:
    space = pymunk.Space()
    space.iterations = 30
    for fixture in fixtures:
        corners = [pair(corner) for corner in fixture.corners]
        shape = (
            pymunk.Circle(space.static_body, fixture.radius, corners[0])
            if fixture.radius
            else pymunk.Poly(space.static_body, corners)
        )
        shape.elasticity, shape.friction = fixture.restitution, fixture.friction
        shape.filter = pymunk.ShapeFilter(
            categories=GROUND if fixture.kind == "ground" else STANDING
        )
        space.add(shape)
    return space


def ball_shape(radius: float) -> tuple[pymunk.Body, pymunk.Circle]:
    """A ball of unit mass."""
    body = pymunk.Body(1.0, pymunk.moment_for_circle(1.0, 0, radius))
    shape = pymunk.Circle(body, radius)
    # pymunk multiplies the two shapes' values, so these leave each surface its own.
    shape.elasticity = shape.friction = 1.0
    shape.filter = pymunk.ShapeFilter(categories=BALL, mask=FIXED | CRATE)
    return body, shape
