"""Everything that a flying ball can meet, and pymunk's answer to a bounce."""

import numpy as np
import pymunk

from sandbox.numeric import Array, pair
from sandbox.scenes.scene import Scene
from sandbox.world.loose_bodies import LooseBodies
from sandbox.world.shape_queries import (
    CRATE,
    FAR,
    FIXED,
    STANDING,
    TOUCHING,
    ShapeQueries,
    Touch,
    ball_shape,
    space_with,
)

_SKIN = 1e-6  # Metres. pymunk only answers overlaps, so the ball that it is shown is this larger.
_INSTANT = 1e-30  # Seconds: a step that solves contacts and moves nothing.


class Obstacles:
    def __init__(self, scene: Scene) -> None:
        self.loose_bodies = LooseBodies(scene)
        self.queries = ShapeQueries(self.loose_bodies.space, FIXED | CRATE, scene.ball_radius)
        self.above_ground = ShapeQueries(
            self.loose_bodies.space, STANDING | CRATE, scene.ball_radius
        )
        self._reach = scene.ball_radius + _SKIN
        # A ball's centre above this height is clear of the ground.
        self.ground = scene.ground + self._reach if scene.fixtures else -FAR
        # Bounces are solved in a space of their own, so that nothing before can affect them.
        self._space = space_with(scene.fixtures)
        self._body, self._shape = ball_shape(self._reach)
        self._space.add(self._body)
        self._solid_shapes = list(
            self.loose_bodies.space.shapes
        )  # There are no balls among them yet.
        self._is_crate = np.array(list(map(is_movable, self._solid_shapes)), bool)
        self._boxed_at, self._last_boxes = -1.0, np.empty((0, 4, 1))

    def encloses(self, point: complex) -> bool:
        return self.queries.clearance(point) < -_SKIN

    def first_touch(self, points: Array) -> tuple[int, Touch] | None:
        """The first segment of a polyline that meets something."""
        is_buried = points.imag < self.ground - 2 * _SKIN
        if buried := int(is_buried.argmax()):  # The ground stops it by then.
            points = points[: buried + 1]
        near = _overlaps(points, self._boxes())
        while len(steps := np.flatnonzero(near.any(axis=0))):
            step = int(steps[0])
            start, end = points[step : step + 2].tolist()
            if touch := self.queries.sweep(start, end - start):
                return step, touch
            for missed in near[:, step].nonzero()[0].tolist():
                near[missed] &= ~self.queries.passes(self._solid_shapes[missed], end, points)
            near[:, step] = False
        return None

    def is_clear_of_crates(self, points: Array) -> bool:
        return not _overlaps(points, self._boxes()[self._is_crate]).any()

    def _boxes(self) -> Array:
        """Around each shape, where the ball's centre could touch it: shape (shapes, 4, 1)."""
        if self._boxed_at != self.loose_bodies.drift:
            self._boxed_at = self.loose_bodies.drift
            bounds = [shape.bb for shape in self._solid_shapes]
            sides = [(box.right, box.top, -box.left, -box.bottom) for box in bounds]
            self._last_boxes = np.reshape(sides, (-1, 4, 1)) + self._reach
        return self._last_boxes

    def bounce(self, position: complex, velocity: complex, spin: float) -> tuple[complex, float]:
        """Velocity and spin after a ball rebounds from all the fixtures that it touches."""
        body = self._body
        body.position, body.velocity = pair(position), pair(velocity)
        body.angular_velocity = spin
        self._space.add(self._shape)
        self._space.step(_INSTANT)
        self._space.remove(self._shape)  # Also clears the impulses that pymunk would reuse.
        return complex(*body.velocity), body.angular_velocity


def _overlaps(points: Array, boxes: Array) -> Array:
    """For each box and each segment of a polyline, whether the segment's own box meets it."""
    x, y = points.real, points.imag
    sides = np.array([x, y, -x, -y])
    starts = sides[:, :-1] + (_SKIN + TOUCHING)  # Leaving a box's very edge is not meeting it.
    overlaps: Array = (np.minimum(starts, sides[:, 1:]) <= boxes).all(axis=1)
    return overlaps


def is_movable(shape: pymunk.Shape) -> bool:
    return shape.filter.categories == CRATE
