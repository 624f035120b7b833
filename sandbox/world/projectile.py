"""A free flight found the slow way, step by step, to hold the closed form against."""

import numpy as np
import pymunk

from sandbox.arguments import MAX_STEPS, Vector, sized_vector, whole_number
from sandbox.ballistics.flight import Flight
from sandbox.engines.physics import Physics, checked
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import pair


def planar(physics: Physics, name: str, value: Vector) -> complex:
    """A caller's 2D vector."""
    (x, y, _), size = sized_vector(name, value, None)
    if checked(physics).dimensions == 3 or size == 3:
        raise ValueError(f"{name}, gravity and force must be 2D here, because pymunk is")
    return complex(x, y)


def simulate(physics: Physics, origin: Vector, velocity: Vector, steps: int = 250) -> Flight:
    """Flies a pymunk body step by step, and records it.

    >>> simulate(Physics(drag=0.5), (0, 0), (10, 10), steps=100).positions[-1].round(4)
    array([12.5526, -1.9132])
    """
    start, launch = planar(physics, "origin", origin), planar(physics, "velocity", velocity)
    steps = whole_number("steps", steps, 0, MAX_STEPS)
    stepper = EngineStepper(physics, complex(*physics.acceleration[:2]))
    space, body = pymunk.Space(), pymunk.Body(mass=1.0, moment=1.0)
    space.add(body)
    body.position, launch = pair(start), stepper.launch(launch)
    states = np.empty((steps + 1, 2), complex)
    limited_at = None
    for step in range(steps + 1):
        if step:
            # pymunk moves a body before it updates the velocity, and most engines do it after. So
            # the engine's velocity is kept here, and pymunk's stands for the move over dt.
            move, launch = stepper.step(0j, launch)
            body.velocity = pair(move / physics.dt)
            space.step(physics.dt)
        states[step] = complex(*body.position), launch
        if stepper.limited and limited_at is None:
            limited_at = step
    rows = states.view(float)
    times = np.arange(steps + 1) * physics.dt
    return Flight(physics, times, rows[:, :2].copy(), rows[:, 2:].copy(), limited_at)
