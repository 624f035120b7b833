"""The prediction line through bounces.

Free flight comes from the closed form, from one contact to the next. Only the step that meets
something is flown, by the same `Ball` that the world flies, so contacts are pymunk's own.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
import pymunk

from sandbox.arguments import LARGEST, MAX_STEPS, Vector, number, refuse, whole_number
from sandbox.ballistics.flight import predict
from sandbox.ballistics.models import model_for
from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, Array, pair
from sandbox.scenes.scene import Scene
from sandbox.world.ball import Ball, Contact
from sandbox.world.obstacles import Obstacles, is_movable
from sandbox.world.projectile import planar
from sandbox.world.tracked_ball import LONGEST_FLIGHT

MAX_BOUNCES = 100

_STRETCH, _STEPPED_STRETCH, _SPARE_STEPS = 256, 128, 6
_LEAST_GRAVITY = 1e-3  # m/s². Keeps the estimate of a landing finite.
# The ode does not depend on dt, but its cost does. After this many rows they are this long.
_FINE_ROWS, _ODE_ROW = 1500, 0.02

Ending = Literal["bounce", "crate", "rolling", "time"]


@dataclass(eq=False)
class BounceLine:
    """Row n is the ball's centre after n steps."""

    times: Array  # (steps + 1,)
    positions: Array  # (steps + 1, 2)
    contacts: list[Contact]
    ending: Ending  # The kind of its last contact, or "time" if it ran out of steps.
    limited: bool  # Whether the engine's speed limit changed the flight.

    @property
    def free_steps(self) -> int:
        """How many steps are flown in full before the first contact."""
        return self.contacts[0].step - 1 if self.contacts else len(self.times) - 1

    @property
    def points(self) -> Array:
        """The positions as complex numbers."""
        return self.positions.view(complex)[:, 0]


def predict_bounces(
    physics: Physics,
    scene: Scene,
    velocity: Vector,
    *,
    origin: Vector | None = None,
    spin: float = 0.0,
    bounces: int = 5,
    steps: int | None = None,
) -> BounceLine:
    """The line through `bounces` bounces, up to the next contact.

    It ends sooner at a crate, where the ball starts to roll, or after `steps` (30 s if omitted).
    `origin` is the scene's cannon if omitted, and `spin` is in rad/s, anticlockwise.
    """
    if not isinstance(scene, Scene):
        raise refuse("scene", "a Scene, as load_scene returns", scene)
    launch = planar(physics, "velocity", velocity)
    start = scene.muzzle if origin is None else planar(physics, "origin", origin)
    obstacles = _untouched(scene)
    if origin is not None and obstacles.encloses(start):
        raise refuse("origin", "at least the ball's radius clear of the scene's bodies", origin)
    return line_through(
        obstacles,
        physics,
        start,
        launch,
        number("spin", spin),
        whole_number("bounces", bounces, 0, MAX_BOUNCES),
        None if steps is None else whole_number("steps", steps, 0, MAX_STEPS),
    )


def line_through(
    obstacles: Obstacles,
    physics: Physics,
    origin: complex,
    velocity: complex,
    spin: float,
    bounces: int,
    steps: int | None = None,
) -> BounceLine:
    steps = _longest(physics) if steps is None else steps
    ball = Ball(physics, origin, velocity, spin, pymunk.Space(), obstacles)
    pieces: list[Array | list[complex]] = [[origin]]
    contacts: list[Contact] = []
    limited, ending = False, None
    while ball.steps < steps and not ending:
        stretch = _stretch(obstacles, physics, "discrete", ball.position, ball.velocity)
        count = min(stretch, steps - ball.steps)
        free = predict(physics, pair(ball.position), pair(ball.velocity), count)
        points = free.points
        blocked = obstacles.first_touch(points)
        clear = blocked[0] if blocked else count
        limited |= free.limited_at is not None and free.limited_at <= clear
        pieces.append(points[1 : clear + 1])
        ball.skip(clear, complex(points[clear]), complex(*free.velocities[clear].tolist()))
        if blocked:
            contact = ball.step_alone()
            pieces.append([ball.position])
            if contact:
                contacts.append(contact)
                if contact.kind != "bounce" or len(contacts) > bounces:
                    ending = contact.kind
    points = np.concatenate(pieces)
    times = np.arange(len(points)) * physics.dt
    return _line(times, points, contacts, ending or "time", limited or ball.rule.limited)


def line_to_first_contact(
    obstacles: Obstacles, physics: Physics, origin: complex, velocity: complex, model: str
) -> BounceLine:
    """A model's flight, stopped where it first meets something. It lists no contacts."""
    pieces, times, position = [np.array([origin])], [np.zeros(1)], origin
    left, rows = _longest(physics), 0
    ending: Ending = "time"
    while left and ending == "time":
        if model == "ode" and rows > _FINE_ROWS and (merged := int(_ODE_ROW / physics.dt)) > 1:
            physics, left = _same_equation(physics, merged * physics.dt), math.ceil(left / merged)
        count = min(_stretch(obstacles, physics, model, position, velocity), left)
        free = predict(physics, pair(position), pair(velocity), count, model)
        points, since = free.points, free.times
        if blocked := obstacles.first_touch(points):
            step, touch = blocked
            count, ending = step + 1, "crate" if is_movable(touch.shape) else "bounce"
            for values in (points, since):
                values[count] += (touch.part - 1) * (values[count] - values[step])
        pieces.append(points[1 : count + 1])
        times.append(times[-1][-1] + since[1 : count + 1])
        position, velocity = complex(points[count]), complex(*free.velocities[count].tolist())
        left, rows = left - count, rows + count
    return _line(np.concatenate(times), np.concatenate(pieces), [], ending, False)


def _same_equation(physics: Physics, dt: float) -> Physics:
    """The same ode at another dt, in an engine that takes drag as a rate and allows any dt."""
    drag = min(physics.drag_rate, LARGEST)
    return Physics(
        "unity", dt, physics.acceleration[:2], drag, physics.quadratic_drag, wind=physics.wind
    )


def _line(
    times: Array, points: Array, contacts: list[Contact], ending: Ending, limited: bool
) -> BounceLine:
    return BounceLine(times, points.view(float).reshape(-1, 2), contacts, ending, limited)


def _stretch(
    obstacles: Obstacles, physics: Physics, model: str, position: complex, velocity: complex
) -> int:
    """Steps to predict at a time. Those past a contact are wasted, and dear if stepped, so a
    stepped stretch ends just after a rough estimate of the landing."""
    if model_for(physics, model, 2).closed_form:
        return _STRETCH
    fall = max(-physics.acceleration[1], _LEAST_GRAVITY)
    terminal = math.sqrt(fall / (physics.quadratic_drag + TINY))
    rise = terminal * math.atan(velocity.imag / terminal)  # Climbs as long, with no drag.
    height = max(position.imag - obstacles.ground, 0.0)
    seconds = (rise + math.sqrt(rise * rise + 2 * fall * height)) / fall
    return round(min(seconds / physics.dt + _SPARE_STEPS, _STEPPED_STRETCH))


def _longest(physics: Physics) -> int:
    return min(math.ceil(LONGEST_FLIGHT / physics.dt), MAX_STEPS)


_untouched = lru_cache(maxsize=16)(Obstacles)
