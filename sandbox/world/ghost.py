"""A flight in plain pymunk, as a game's own script would make it. It uses none of our rules."""

import numpy as np
import pymunk

from sandbox.engines.physics import Physics
from sandbox.numeric import Array


def ghost_flight(physics: Physics, velocity: tuple[float, float], steps: int) -> Array:
    """The positions of a body from (0, 0), under settings for the pymunk preset."""
    space, body = pymunk.Space(), pymunk.Body(physics.mass, moment=1.0)
    space.gravity, space.damping = physics.gravity_or_default[:2], physics.drags[0]
    space.add(body)
    body.velocity = velocity
    wind, positions = pymunk.Vec2d(*(physics.wind or (0, 0))), [body.position]
    for _ in range(steps):
        airspeed = body.velocity - wind
        body.force = airspeed * (-physics.mass * physics.quadratic_drag * airspeed.length)
        space.step(physics.dt)
        positions.append(body.position)
    return np.array(positions)
