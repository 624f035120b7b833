"""An ordinary pymunk space, for what no line predicts: crates, and balls that have come loose.

It keeps its own short step and has no drag of its own, so that crates stand and fall alike under
any engine, timestep and drag.
"""

import math
from typing import NamedTuple

import pymunk

from sandbox.engines.physics import Physics
from sandbox.numeric import pair
from sandbox.scenes.scene import Crate, Scene
from sandbox.world.shape_queries import CRATE, FIXED, ShapeQueries, ball_shape, space_with

# Metres. A loose ball is let this far into a surface, so that pymunk sees the contact.
SINK = 0.004

_LONGEST_STEP = 1 / 120  # Seconds.
_SETTLING_STEPS = 100  # Two seconds.
_ROLLING_DRAG = 1.5  # 1/s, on a loose ball's spin. pymunk has no rolling resistance.


class Pose(NamedTuple):
    centre: complex
    angle: float

    def towards(self, later: "Pose", blend: float) -> "Pose":
        return Pose(
            self.centre + blend * (later.centre - self.centre),
            self.angle + blend * (later.angle - self.angle),
        )


class LooseBodies:
    def __init__(self, scene: Scene) -> None:
        self.space = space_with(scene.fixtures)
        self.space.collision_slop = SINK / 4
        self.space.idle_speed_threshold, self.space.sleep_time_threshold = 0.05, 0.5
        self.drift = 0.0  # No part of any crate has moved farther than this, in all.
        self._radius = scene.ball_radius
        self._queries = ShapeQueries(self.space, FIXED | CRATE, scene.ball_radius - SINK)
        self._crates = [(self._add_crate(crate), crate) for crate in scene.crates]
        self._balls: dict[pymunk.Body, tuple[pymunk.Shape, Physics]] = {}
        self._spare_balls: list[tuple[pymunk.Body, pymunk.Shape]] = []  # As `World` keeps bodies.
        self.poses = self.earlier_poses = [Pose(crate.centre, 0.0) for crate in scene.crates]
        # A line that ends on a crate is only right if the crate has finished settling.
        settling = Physics(gravity=scene.physics.gravity)
        for _ in range(_SETTLING_STEPS if scene.crates else 0):
            self.step(settling)
        self.earlier_poses = self.poses

    def _add_crate(self, crate: Crate) -> pymunk.Body:
        size = pair(crate.size)
        body = pymunk.Body(crate.mass, pymunk.moment_for_box(crate.mass, size))
        body.position = pair(crate.centre)
        shape = pymunk.Poly.create_box(body, size)
        shape.elasticity, shape.friction = 0.15, 0.8
        shape.filter = pymunk.ShapeFilter(categories=CRATE)
        self.space.add(body, shape)
        return body

    def add_ball(
        self, physics: Physics, position: complex, velocity: complex, spin: float
    ) -> pymunk.Body:
        body, shape = self._spare_balls.pop() if self._spare_balls else ball_shape(self._radius)
        body.mass, body.moment = (
            physics.mass,
            pymunk.moment_for_circle(physics.mass, 0, self._radius),
        )
        body.position, body.velocity = pair(position), pair(velocity)
        body.angular_velocity = spin
        self.space.add(body, shape)
        self._balls[body] = shape, physics
        return body

    def remove_ball(self, body: pymunk.Body) -> None:
        shape, _ = self._balls.pop(body)
        self.space.remove(shape, body)
        self._spare_balls.append((body, shape))

    @property
    def is_at_rest(self) -> bool:
        return not self._balls and all(body.is_sleeping for body, _ in self._crates)

    def step(self, physics: Physics) -> None:
        gravity = physics.gravity_or_default[:2]
        if gravity != self.space.gravity:
            self.space.gravity = gravity  # This wakes every body.
        self.earlier_poses = self.poses
        if self.is_at_rest:
            return
        # pymunk reuses the last step's impulses, and stacks blow apart if its length varies.
        count = math.ceil(physics.dt / _LONGEST_STEP - 1e-9)
        seconds = physics.dt / count
        for _ in range(count):
            self._restrain_crates(seconds)
            for body, (_, ball_physics) in self._balls.items():
                self._steer_ball(body, ball_physics, complex(*gravity), seconds)
            self.space.step(seconds)
        self.poses = [Pose(complex(*body.position), body.angle) for body, _ in self._crates]
        moves = zip(self.earlier_poses, self.poses, self._crates, strict=True)
        self.drift += max(
            (
                abs(b.centre - a.centre) + abs((b.angle - a.angle) * crate.size)
                for a, b, (_, crate) in moves
            ),
            default=0.0,
        )

    def _restrain_crates(self, seconds: float) -> None:
        """A crate that moves under a third of its width in a step cannot cross a wall."""
        for body, crate in self._crates:
            fastest = min(pair(crate.size)) / 3 / seconds
            if not body.is_sleeping and (speed := body.velocity.length) > fastest:
                body.velocity *= fastest / speed

    def _steer_ball(
        self, body: pymunk.Body, physics: Physics, gravity: complex, seconds: float
    ) -> None:
        position, velocity = complex(*body.position), complex(*body.velocity)
        rate = physics.drag_rate + physics.quadratic_drag * abs(velocity)
        drag = velocity * math.expm1(-rate * seconds) / seconds
        force = physics.mass * (complex(*physics.acceleration[:2]) - gravity + drag)
        body.force = pair(force)
        body.angular_velocity *= 1 - _ROLLING_DRAG * seconds
        move = velocity * seconds
        if abs(move) > SINK and (touch := self._queries.sweep(position, move, give=SINK / 40)):
            # Set back by what it would overshoot, pymunk's move ends at the surface.
            position -= move * (1 - touch.part)
            body.position = pair(position)
