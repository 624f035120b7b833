"""A pymunk body that flies by another engine's rule."""

import numpy as np
import pymunk

from sandbox.arguments import MAX_STEPS, Vector, vector, whole_number
from sandbox.ballistics.flight import Flight
from sandbox.engines.physics import Physics, checked
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import pair


class Projectile:
    """pymunk moves a body before it updates the velocity, and most engines do it after. So the
    engine's velocity is kept here, and pymunk's stands for the coming step's move over dt."""

    def __init__(
        self, physics: Physics, position: complex, velocity: complex, body: pymunk.Body
    ) -> None:
        self.physics, self.body = physics, body
        self.rule = EngineStepper(physics, complex(*physics.acceleration[:2]))
        self.place(position, velocity)

    def place(self, position: complex, velocity: complex) -> None:
        self.body.position = pair(position)
        self.position: complex = position
        self.velocity: complex = self.rule.launch(velocity)

    def before_step(self, move: complex, next_velocity: complex) -> None:
        """Takes what `rule.step` gives for a body at 0."""
        pace = move / self.physics.dt
        self.body.velocity = pace.real, pace.imag
        self.velocity = next_velocity

    def after_step(self) -> None:
        self.position = complex(*self.body.position)


def body_in(space: pymunk.Space, spare: pymunk.Body | None = None) -> pymunk.Body:
    """A body for a projectile. It has no shape and pymunk gives it no force, so any mass serves."""
    body = spare or pymunk.Body(mass=1.0, moment=1.0)
    space.add(body)
    return body


def planar(physics: Physics, name: str, value: Vector) -> complex:
    """A caller's 2D vector."""
    x, y, _ = vector(name, value, None)
    if checked(physics).dimensions == 3 or np.size(np.asarray(value)) == 3:
        raise ValueError(f"{name}, gravity and force must be 2D here, because pymunk is")
    return complex(x, y)


def simulate(physics: Physics, origin: Vector, velocity: Vector, steps: int = 250) -> Flight:
    """Flies a pymunk body step by step, and records it.

    >>> simulate(Physics(drag=0.5), (0, 0), (10, 10), steps=100).positions[-1].round(4)
    array([12.5526, -1.9132])
    """
    start, launch = planar(physics, "origin", origin), planar(physics, "velocity", velocity)
    steps = whole_number("steps", steps, 0, MAX_STEPS)
    space = pymunk.Space()
    shot = Projectile(physics, start, launch, body_in(space))
    states = np.empty((steps + 1, 2), complex)
    limited_at = None
    for step in range(steps + 1):
        if step:
            shot.before_step(*shot.rule.step(0j, shot.velocity))
            space.step(physics.dt)
            shot.after_step()
        states[step] = shot.position, shot.velocity
        if shot.rule.limited and limited_at is None:
            limited_at = step
    rows = states.view(float)
    times = np.arange(steps + 1) * physics.dt
    return Flight(physics, times, rows[:, :2].copy(), rows[:, 2:].copy(), limited_at)
