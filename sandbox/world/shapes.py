"""A scene's bodies as pymunk shapes, and what pymunk can say about them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pymunk

from sandbox.numeric import pair
from sandbox.scenes.scene import Fixture, Scene

# Collision categories. TURNED is a copy of STANDING as Box2D v3 places it, which no body meets.
GROUND, STANDING, CRATE, TURNED, BALL = 1, 2, 4, 8, 16
SOLID = GROUND | STANDING | CRATE
_FILTERS = [pymunk.ShapeFilter(mask=categories) for categories in range(BALL)]

A_CRATE = -1  # In place of an index into the scene's fixtures.
TOUCHING = 1e-8  # Radii: above the rounding error of a ball placed on a surface.
PARALLEL = 1e-7  # Radians: above the rounding error of a normal.
_GLANCING = 1e-3  # Radians: a steeper hit on a corner goes deeper than TOUCHING.


class Nearest(NamedTuple):
    distance: float  # From a point to the solid's surface, and below 0 inside it.
    normal: complex
    solid: int


class Touch(NamedTuple):
    part: float  # How much of the move is made before it.
    normal: complex
    solid: int


class Shapes:
    """The shapes of some categories in a space. Polygons count as larger by `skin` all round."""

    def __init__(self, space: pymunk.Space, categories: int, skin: float = 0.0) -> None:
        self._space, self._skin, self._filter = space, skin, _FILTERS[categories]

    def nearest(self, point: complex) -> Nearest:
        found = self._space.point_query_nearest((point.real, point.imag), math.inf, self._filter)
        if found is None:
            return Nearest(math.inf, 1j, 0)
        shape, _, distance, normal = found
        return Nearest(distance - self._skin_of(shape), complex(*normal), _solid_of(shape))

    def count_within(self, point: complex, distance: float) -> int:
        return len(self._space.point_query(pair(point), distance, self._filter))

    def sweep(
        self, start: complex, move: complex, radius: float, give: float = 0.0
    ) -> Touch | None:
        """The first shape that a ball runs into. One already touched may be pressed by `give`."""
        end, length = start + move, abs(move)
        a, b = (start.real, start.imag), (end.real, end.imag)
        # The space's own segment query ignores the radius when it picks shapes to test.
        middle, half = start + move / 2, length / 2 + 1.01 * radius + self._skin
        x, y = middle.real, middle.imag
        around = pymunk.BB(x - half, y - half, x + half, y + half)
        first, earliest = None, math.inf
        for shape in self._space.bb_query(around, self._filter):
            reach, nearest = radius + self._skin_of(shape), shape.point_query(a)
            if nearest.distance <= reach * (1 + TOUCHING):
                # Shapes are convex, so a ball that starts by leaving one cannot meet it again.
                normal = complex(*nearest.gradient)
                if (move / normal).real < -give - PARALLEL * length:
                    return Touch(0.0, normal, _solid_of(shape))
            elif (hit := shape.segment_query(a, b, reach)) and hit.alpha < earliest:
                # A ball that has slid off a face comes back exactly tangent to its corner.
                is_glancing = -(move / complex(*hit.normal)).real < _GLANCING * length
                if not is_glancing or shape.segment_query(a, b, reach * (1 - TOUCHING)):
                    first = Touch(hit.alpha, complex(*hit.normal), _solid_of(shape))
                    earliest = hit.alpha
        return first

    def _skin_of(self, shape: pymunk.Shape) -> float:
        return self._skin if type(shape) is pymunk.Poly else 0.0


def _solid_of(shape: pymunk.Shape) -> int:
    """pymunk lets a shape carry data of one's own. Only fixtures are given any."""
    return getattr(shape, "solid", A_CRATE)


def space_with_fixtures(scene: Scene) -> pymunk.Space:
    space = pymunk.Space()
    add_fixtures(space, scene.fixtures, STANDING)
    return space


def add_fixtures(space: pymunk.Space, fixtures: Sequence[Fixture], category: int) -> None:
    for index, fixture in enumerate(fixtures):
        is_ground = fixture.kind == "ground"
        if is_ground and category == TURNED:
            continue
        corners = [pair(corner) for corner in fixture.corners]
        shape = (
            pymunk.Circle(space.static_body, fixture.radius, corners[0])
            if fixture.radius
            else pymunk.Poly(space.static_body, corners)
        )
        shape.elasticity, shape.friction, shape.solid = fixture.restitution, fixture.friction, index
        shape.filter = pymunk.ShapeFilter(categories=GROUND if is_ground else category)
        space.add(shape)


class Disc:
    """A ball's body and shape, to use again and again. Only the garbage collector can free a pymunk
    body, and freeing hundreds would drop a frame."""

    def __init__(self, radius: float) -> None:
        self.body = pymunk.Body()
        self._shape = pymunk.Circle(self.body, radius)
        # pymunk multiplies the two shapes' values, so these leave each surface its own.
        self._shape.elasticity = self._shape.friction = 1.0
        self._shape.filter = pymunk.ShapeFilter(categories=BALL, mask=SOLID)

    def enter(
        self, space: pymunk.Space, mass: float, position: complex, velocity: complex, spin: float
    ) -> None:
        body = self.body
        body.mass, body.moment = mass, pymunk.moment_for_circle(mass, 0, self._shape.radius)
        body.position, body.velocity, body.angular_velocity = pair(position), pair(velocity), spin
        space.add(body, self._shape)

    def leave(self, space: pymunk.Space) -> None:
        space.remove(self._shape, self.body)
        pymunk.Body.update_position(self.body, 0.0)  # Clears the push out of its last overlap.
