"""An ordinary pymunk space, for what no line predicts: crates, and balls that have come loose.

It keeps its own short step and has no drag of its own, so that crates stand and fall alike under
any engine, timestep and drag.
"""

import cmath
import math
from typing import NamedTuple

import numpy as np
import pymunk

from sandbox.engines.physics import Physics
from sandbox.numeric import Array, pair
from sandbox.scenes.scene import Crate, Scene
from sandbox.scenes.units import tick_of
from sandbox.world.shapes import BALL, CRATE, PARALLEL, SOLID, Disc, Shapes, space_with_fixtures

# These are in metres and seconds, whatever the scene is in.
SINK = 0.004  # A loose ball is let this far into a surface, so that pymunk sees the contact.
_LONGEST_STEP = 1 / 120
_SETTLING_TIME = 2.0
_IDLE_SPEED, _IDLE_TIME = 0.05, 0.5  # A crate that stays this slow for this long is at rest.
_FIRM_GRAVITY = 1.0  # Under a much weaker one, a crate can pass for at rest in mid-air.
_ROLLING_DRAG = 1.5  # On a loose ball's spin. pymunk has no rolling resistance.


class Pose(NamedTuple):
    centre: complex
    angle: float

    def towards(self, later: "Pose", blend: float) -> "Pose":
        return Pose(
            self.centre + blend * (later.centre - self.centre),
            self.angle + blend * (later.angle - self.angle),
        )


def gravity_of(physics: Physics) -> complex:
    """As an acceleration, and without the force, which acts on balls alone."""
    return complex(*physics.gravity_or_default[:2]) * physics.preset.gravity_scale


class LooseBodies:
    def __init__(self, scene: Scene, settle: bool = True) -> None:
        self._tick, self._sink = tick_of(scene.physics), SINK / scene.units.metres
        self.space = space = space_with_fixtures(scene)
        self._gravity = gravity_of(scene.physics)
        self._firm_gravity = _FIRM_GRAVITY / scene.units.metres * self._tick**2
        space.iterations, space.gravity = 30, pair(self._gravity)
        space.collision_slop, space.collision_bias = self._sink / 4, 0.9 ** (60 * self._tick)
        space.idle_speed_threshold = _IDLE_SPEED / scene.units.metres * self._tick
        space.sleep_time_threshold = _IDLE_TIME / self._tick
        self.drift = 0.0  # No part of any crate has moved farther than this, in all.
        self._radius, self._solids = scene.ball_radius, Shapes(space, SOLID)
        self._crates = [(self._add_crate(crate), crate) for crate in scene.crates]
        # How near to each crate's centre a ball can come without touching it.
        self._spans = np.array([[abs(crate.size) / 2 + self._radius] for crate in scene.crates])
        self._stirring: tuple[Array, float] | None = None  # Kept until the next step.
        self._balls: dict[Disc, Physics] = {}
        self._spare_balls: list[Disc] = []
        self.poses = [Pose(crate.centre, crate.angle) for crate in scene.crates]
        if settle:
            self._run(_SETTLING_TIME / self._tick)
        self.earlier_poses = self.poses

    def _add_crate(self, crate: Crate) -> pymunk.Body:
        size = pair(crate.size)
        body = pymunk.Body(crate.mass, pymunk.moment_for_box(crate.mass, size))
        body.position, body.angle = pair(crate.centre), crate.angle
        shape = pymunk.Poly.create_box(body, size)
        shape.elasticity, shape.friction = crate.restitution, crate.friction
        shape.filter = pymunk.ShapeFilter(categories=CRATE, mask=SOLID | BALL)
        self.space.add(body, shape)
        return body

    def add_ball(self, physics: Physics, position: complex, velocity: complex, spin: float) -> Disc:
        disc = self._spare_balls.pop() if self._spare_balls else Disc(self._radius)
        disc.enter(self.space, physics.mass, position, velocity, spin)
        self._balls[disc] = physics
        return disc

    def remove_ball(self, disc: Disc) -> None:
        del self._balls[disc]
        disc.leave(self.space)
        self._spare_balls.append(disc)

    @property
    def crates_are_still(self) -> bool:
        return all(body.is_sleeping for body, _ in self._crates)

    def steps_out_of_reach(self, points: Array, times: Array) -> int:
        """How many steps of a flight that starts now are beyond any crate, however it moves.

        Nothing speeds up faster than it falls, and a crate that is struck leaves at no more than
        twice the speed of the blow.
        """
        if self.crates_are_still:
            return len(points) - 1
        centres, speed = self._stirring = self._stirring or self._centres_and_top_speed()
        blows = min(len(self._crates), 2)
        reach = (blows * speed + blows * abs(self._gravity) / 2 * times) * times
        reach[1:] += abs(points[1:] - points[:-1])
        is_reached = (abs(points - centres) - self._spans).min(axis=0) < reach
        first = int(is_reached.argmax())
        return max(first - 1, 0) if is_reached.item(first) else len(points) - 1

    def _centres_and_top_speed(self) -> tuple[Array, float]:
        speed = max(
            body.velocity.length + abs(body.angular_velocity * crate.size) / 2
            for body, crate in self._crates
        )
        return np.array([[pose.centre] for pose in self.poses]), speed

    def step(self, physics: Physics) -> None:
        gravity = gravity_of(physics)
        if gravity != self._gravity and not self._would_rest_under(gravity):
            self._gravity, self.space.gravity = gravity, pair(gravity)  # This wakes every body.
        self.earlier_poses = self.poses
        self._run(physics.dt)

    def _would_rest_under(self, gravity: complex) -> bool:
        """Crates that hold one another up do so under any gravity of the same direction."""
        if self._balls or not self.crates_are_still or abs(self._gravity) < self._firm_gravity:
            return False
        return gravity == 0 or abs(cmath.phase(gravity / self._gravity)) < PARALLEL

    def _run(self, time: float) -> None:
        if not self._balls and self.crates_are_still:
            return
        # pymunk reuses the last step's impulses, and stacks blow apart if its length varies.
        count = math.ceil(time * self._tick / _LONGEST_STEP - 1e-9)
        for _ in range(count):
            for body, crate in self._crates:
                self._restrain_crate(body, crate, time / count)
            for disc, physics in self._balls.items():
                self._steer_ball(disc.body, physics, time / count)
            self.space.step(time / count)
        earlier, self._stirring = self.poses, None
        self.poses = [Pose(complex(*body.position), body.angle) for body, _ in self._crates]
        moves = zip(earlier, self.poses, self._crates, strict=True)
        self.drift += max(
            (
                abs(b.centre - a.centre) + abs((b.angle - a.angle) * crate.size)
                for a, b, (_, crate) in moves
            ),
            default=0.0,
        )

    def _restrain_crate(self, body: pymunk.Body, crate: Crate, dt: float) -> None:
        """A crate that moves under a third of its width in a step cannot cross a wall. A faster one
        is slowed to that, but only once something is right ahead of it."""
        safe = min(crate.size.real, crate.size.imag) / 3
        if body.is_sleeping or (travel := body.velocity.length * dt) <= safe:
            return
        end = body.position + body.velocity.scale_to_length(travel + abs(crate.size) / 2)
        ahead = self.space.segment_query(body.position, end, 0, pymunk.ShapeFilter(mask=SOLID))
        if any(hit.shape.body is not body for hit in ahead):
            body.velocity *= safe / travel

    def _steer_ball(self, body: pymunk.Body, physics: Physics, dt: float) -> None:
        position, velocity = complex(*body.position), complex(*body.velocity)
        airspeed = velocity - complex(*physics.air_velocity[:2])
        drag = velocity * math.expm1(-physics.drag_rate * dt)
        drag += airspeed * math.expm1(-physics.quadratic_drag * abs(airspeed) * dt)
        pull = complex(*physics.acceleration[:2]) - self._gravity
        body.force = pair(physics.mass * (pull + drag / dt))
        body.angular_velocity *= 1 - _ROLLING_DRAG * dt * self._tick
        move, sink = velocity * dt, self._sink
        if abs(move) > sink and (
            touch := self._solids.sweep(position, move, self._radius - sink, give=sink / 40)
        ):
            # Set back by what it would overshoot, pymunk's move ends at the surface.
            body.position = pair(position - move * (1 - touch.part))
