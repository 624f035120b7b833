"""A projectile with a radius: it bounces off fixtures, until it meets a crate or starts to roll."""

from typing import Literal, NamedTuple

import pymunk

from sandbox.engines.physics import Physics
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import pair
from sandbox.world.obstacles import Obstacles, is_movable
from sandbox.world.projectile import Projectile, body_in
from sandbox.world.shape_queries import Touch

_WEDGED = 1e-4  # Metres. Two contacts in a row this close together mean that the ball is held.


class Contact(NamedTuple):
    kind: Literal["bounce", "crate", "rolling"]  # After the last two, no flight is certain.
    step: int  # The row at which the ball is there.
    time: float  # When its free flight reached the surface, up to one step earlier.
    position: tuple[float, float]  # The ball's centre.
    normal: tuple[float, float]
    speed: float  # Towards the surface.


class Ball(Projectile):
    def __init__(
        self,
        physics: Physics,
        position: complex,
        velocity: complex,
        spin: float,
        space: pymunk.Space,
        obstacles: Obstacles,
        spare_body: pymunk.Body | None = None,
    ) -> None:
        super().__init__(physics, position, velocity, body_in(space, spare_body))
        self.spin, self.steps = spin, 0
        self._space, self._obstacles = space, obstacles
        self._travelled = self._clear_until = 0.0
        self._last_touch: tuple[int, pymunk.Shape | None] = (-1, None)
        # An engine's velocity runs up to half a step ahead of its position, or behind it. A bounce
        # that ignored this would gain or lose height each time.
        fall, gain = EngineStepper(physics, complex(*physics.acceleration[:2])).step(0j, 0j)
        self._lead = fall / physics.dt - gain / 2

    def skip(self, steps: int, position: complex, velocity: complex) -> None:
        """Moves on by `steps` of free flight that someone else has worked out."""
        self.place(position, velocity)
        self.steps += steps
        self._clear_until = 0.0

    def step_alone(self) -> Contact | None:
        """A whole step, for a ball that has its space to itself."""
        contact = self.prepare()
        self._space.step(self.physics.dt)
        self.after_step()
        return contact

    def prepare(self) -> Contact | None:
        """Sets up the coming step, and returns the contact that it will end at."""
        move, next_velocity = self.rule.step(0j, self.velocity)
        self.steps += 1
        if self._may_touch(move) and (touch := self._obstacles.queries.sweep(self.position, move)):
            return self._meet(touch, move * touch.part, next_velocity)
        self.before_step(move, next_velocity)
        return None

    def _may_touch(self, move: complex) -> bool:
        """Most steps are far from everything, and one look at the clearance covers many."""
        obstacles, distance = self._obstacles, abs(move)
        before = self._travelled + obstacles.loose_bodies.drift
        self._travelled += distance
        if before + distance >= self._clear_until:
            clearance = obstacles.above_ground.clearance(self.position)
            self._clear_until = before + clearance
            if distance >= clearance:
                return True
        return move.imag < 0 and (self.position + move).imag <= obstacles.ground

    def _meet(self, touch: Touch, move: complex, next_velocity: complex) -> Contact:
        """The step ends at the surface, so that the ball is never drawn inside or beyond it."""
        place = self.position + move
        leaving = arrival = (
            self.velocity + touch.part * (next_velocity - self.velocity) + self._lead
        )
        last_step, last_shape = self._last_touch
        self._last_touch = self.steps, touch.shape

        kind: Literal["bounce", "crate", "rolling"]
        if is_movable(touch.shape):
            kind = "crate"
        elif last_step == self.steps - 1 and (touch.shape is last_shape or abs(move) < _WEDGED):
            kind = "rolling"
        else:
            kind = "bounce"
            rebound, self.spin = self._obstacles.bounce(place, arrival, self.spin)
            leaving = self.rule.launch(rebound - self._lead)
        self.before_step(move, leaving)
        time = (self.steps - 1 + touch.part) * self.physics.dt
        speed = max(-(arrival * touch.normal.conjugate()).real, 0.0)
        return Contact(kind, self.steps, time, pair(place), pair(touch.normal), speed)
