"""The lines of the textbook models, which know nothing of bounces."""

import math

import numpy as np

from sandbox.arguments import LARGEST, MAX_STEPS
from sandbox.ballistics.flight import predict
from sandbox.ballistics.models import model_for
from sandbox.engines.physics import Physics
from sandbox.numeric import pair
from sandbox.scenes.units import tick_of
from sandbox.world.arcs import steps_to_land
from sandbox.world.bounce_line import BounceLine, Ending
from sandbox.world.obstacles import Obstacles
from sandbox.world.shapes import A_CRATE
from sandbox.world.surroundings import ground_height
from sandbox.world.tracked_ball import LONGEST_FLIGHT

_STRETCH, _STEPPED_STRETCH = 256, 128  # Steps to predict at a time.
# The ode does not depend on dt, but its cost does. After this many rows they are this many seconds.
_FINE_ROWS, _ODE_ROW = 1500, 0.02


def most_steps(physics: Physics) -> int:
    return min(math.ceil(LONGEST_FLIGHT / tick_of(physics) / physics.dt), MAX_STEPS)


def line_to_first_contact(
    obstacles: Obstacles, physics: Physics, origin: complex, velocity: complex, model: str
) -> BounceLine:
    """A model's flight, stopped where it first meets something. It lists no contacts."""
    pieces = [np.array([[0.0], [origin], [velocity]])]  # Times, positions and velocities.
    left, rows, coarse = most_steps(physics), 0, _ODE_ROW / tick_of(physics)
    ending: Ending = "time"
    error = None
    while left and ending == "time":
        if model == "ode" and rows > _FINE_ROWS and (merged := int(coarse / physics.dt)) > 1:
            physics, left = _same_equation(physics, merged * physics.dt), math.ceil(left / merged)
        time, position, velocity = pieces[-1][:, -1].tolist()
        count = min(_stretch(obstacles, physics, model, position, velocity), left)
        try:
            free = predict(physics, pair(position), pair(velocity), count, model)
        except ValueError as failure:
            ending, error = "error", str(failure)
            break
        piece = np.array([time + free.times, free.points, free.velocities.view(complex)[:, 0]])
        if blocked := obstacles.first_touch(piece[1]):
            step, touch = blocked
            count, ending = step + 1, "crate" if touch.solid == A_CRATE else "bounce"
            piece[:, count] += (touch.part - 1) * (piece[:, count] - piece[:, step])
        pieces.append(piece[:, 1 : count + 1])
        left, rows = left - count, rows + count
    times, points, velocities = np.concatenate(pieces, axis=1)
    return BounceLine(
        times.real,
        points.view(float).reshape(-1, 2),
        velocities.view(float).reshape(-1, 2),
        ending,
        free_steps=rows,
        certain_steps=obstacles.loose_bodies.steps_out_of_reach(points, times.real),
        error=error,
    )


def _same_equation(physics: Physics, dt: float) -> Physics:
    """The same ode at another dt, in an engine that takes drag as a rate and allows any dt."""
    drag = min(physics.drag_rate, LARGEST)
    return Physics(
        "unity", dt, physics.acceleration[:2], drag, physics.quadratic_drag, wind=physics.wind
    )


def _stretch(
    obstacles: Obstacles, physics: Physics, model: str, position: complex, velocity: complex
) -> int:
    """Steps past a contact are dear if stepped, so such a stretch ends near the landing."""
    if model_for(physics, model, 2).closed_form:
        return _STRETCH
    up = obstacles.scene.units.up
    height = position.imag * up - ground_height(obstacles.scene)
    return min(steps_to_land(physics, height, velocity.imag * up, up), _STEPPED_STRETCH)
