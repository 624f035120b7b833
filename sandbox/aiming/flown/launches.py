"""The launches that a search may choose from."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sandbox.aiming.problem import Problem
from sandbox.numeric import TINY, Array, Triple, add, dot, scaled

_AROUND = 48, 24, 16  # Directions round a circle, in a sketch with one, two or three free dials.
_SPEED_RATIO = 1.7  # Between the speeds in a sketch.
_MOST_SPEEDS = 24


class Launches(NamedTuple):
    """A muzzle velocity has three dials: the logarithm of its speed, and its longitude and
    latitude about `axes`. Each way of aiming fixes some, and turns the others."""

    axes: tuple[Triple, Triple, Triple]
    fixed: tuple[float | None, float | None, float | None]
    fastest: float = math.inf  # A sketch need go no higher.
    climb: float = 0.0  # How high the shot must go, wherever the target is.
    slowest: float = 0.0  # If given, a sketch spends all of its speeds above this.

    @classmethod
    def towards(cls, problem: Problem, speed: float | None = None) -> "Launches":
        """In any direction that could hit. The poles lie off to the sides, where few shots go."""
        plane, is_flat = problem.plane()
        log_speed = None if speed is None else math.log(speed)
        return cls((*plane, plane.normal), (log_speed, None, 0.0 if is_flat else None))

    @classmethod
    def at_angle(cls, problem: Problem, degrees: float) -> "Launches":
        """As `Shot.angle` has it."""
        x, y, z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
        if problem.size == 2:
            return cls((x, y, z), (None, math.radians(degrees), 0.0))
        axes = (x, z, y) if problem.model.physics.vertical == 1 else (x, y, z)
        return cls(axes, (None, 0.0 if abs(degrees) == 90 else None, math.radians(degrees)))

    def muzzle(self, dials: Sequence[float]) -> Triple:
        """From the dials that are not fixed."""
        free = iter(dials)
        log_speed, longitude, latitude = [next(free) if at is None else at for at in self.fixed]
        speed = math.exp(log_speed)
        flat, (first, second, pole) = speed * math.cos(latitude), self.axes
        level = add(scaled(first, flat * math.cos(longitude)), second, flat * math.sin(longitude))
        return add(level, pole, speed * math.sin(latitude))

    def dials(self, muzzle: Triple) -> list[float]:
        x, y, z = (dot(muzzle, axis) for axis in self.axes)
        all_three = (
            math.log(math.hypot(x, y, z) + TINY),
            math.atan2(y, x),
            math.atan2(z, abs(x + y * 1j)),
        )
        return [dial for dial, at in zip(all_three, self.fixed, strict=True) if at is None]

    def grid(self, problem: Problem) -> tuple[list[Array], Array]:
        """Evenly spaced settings of each free dial, and the muzzle velocities: (*settings, 3)."""
        around = _AROUND[self.fixed.count(None) - 1]
        spread = (
            _log_speeds(problem, self) if self.fixed[0] is None else None,
            (np.arange(around + 1) / around - 0.5) * math.tau,
            ((np.arange(around // 2) + 0.5) / around - 0.25) * math.tau,
        )
        settings = [
            np.asarray(each if at is None else at)
            for each, at in zip(spread, self.fixed, strict=True)
        ]
        log_speed, longitude, latitude = np.meshgrid(*settings, indexing="ij")
        parts = (
            np.cos(latitude) * np.cos(longitude),
            np.cos(latitude) * np.sin(longitude),
            np.sin(latitude),
        )
        muzzles = np.stack(parts * np.exp(log_speed), axis=-1) @ np.array(self.axes)
        return [dial for dial in settings if dial.ndim], muzzles.squeeze()


def _log_speeds(problem: Problem, launches: Launches) -> Array:
    """From a gentle lob, up to where the target is hit within a step or the engine takes back
    whatever is added."""
    physics = problem.model.physics
    distance = (
        math.hypot(*problem.offset) + launches.climb + problem.barrel + physics.pull * physics.dt**2
    )
    pull = physics.pull + math.hypot(*problem.target_acceleration)
    motions = problem.target_velocity, problem.shooter_velocity, physics.air_velocity
    usual = math.sqrt(pull * distance) + sum(math.hypot(*part) for part in motions)
    usual = usual or (distance or 1.0) / (64 * physics.dt)
    most = distance / physics.dt + 8 * usual
    if problem.model.is_discrete:
        most = min(most, 8 * physics.speed_limit, 2 / (physics.quadratic_drag * physics.dt + TINY))
        most += math.hypot(*problem.shooter_velocity) + math.hypot(*physics.air_velocity)
    most = min(most, launches.fastest)
    if 0 < launches.slowest < most:
        return np.linspace(math.log(launches.slowest), math.log(most), _MOST_SPEEDS)
    least = min(usual / 8, most / 16)
    count = math.ceil(math.log(most / least, _SPEED_RATIO)) + 1
    return np.linspace(math.log(least), math.log(most), min(count, _MOST_SPEEDS))
