"""The launches that a search may choose from."""

import math
from collections.abc import Sequence
from types import ModuleType
from typing import NamedTuple

import numpy as np

from sandbox.aiming.flown.speed_dial import SpeedDial
from sandbox.aiming.problem import Problem
from sandbox.numeric import TINY, Array, Triple, Triples, Value, add, dot, scaled

_AROUND = 48, 24, 12  # Directions round a circle, in a sketch with one, two or three free dials.


class Launches(NamedTuple):
    """A muzzle velocity has three dials: its speed, and its longitude and latitude about `axes`.
    Each way of aiming fixes some at a number, and turns the others."""

    axes: tuple[Triple, Triple, Triple]
    speed: float | SpeedDial
    longitude: float | None
    latitude: float | None

    @classmethod
    def towards(cls, problem: Problem, speed: float | SpeedDial) -> "Launches":
        """In any direction that could hit. The poles lie off to the sides, where few shots go."""
        plane, is_flat = problem.plane()
        return cls((*plane, plane.normal), speed, None, 0.0 if is_flat else None)

    @classmethod
    def at_angle(cls, problem: Problem, speed: SpeedDial, degrees: float) -> "Launches":
        """As `Shot.angle` has it."""
        x, y, z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
        if problem.size == 2:
            return cls((x, y, z), speed, math.radians(degrees), 0.0)
        axes = (x, z, y) if problem.model.physics.vertical == 1 else (x, y, z)
        return cls(axes, speed, 0.0 if abs(degrees) == 90 else None, math.radians(degrees))

    def muzzle(self, dials: Sequence[Value], maths: ModuleType = math) -> Triples:
        """From the dials that turn. `maths` is math for one launch, and numpy for many."""
        (first, second, pole), speed, longitude, latitude = self
        if latitude is None:
            *dials, latitude = dials
        if longitude is None:
            longitude = dials[-1]
        level = add(scaled(first, maths.cos(longitude)), second, maths.sin(longitude))
        way = add(scaled(level, maths.cos(latitude)), pole, maths.sin(latitude))
        return scaled(
            way, speed.speed(dials[0], way, maths) if isinstance(speed, SpeedDial) else speed
        )

    def dials(self, muzzle: Triple) -> list[float]:
        speed = math.hypot(*muzzle) + TINY
        way = scaled(muzzle, 1 / speed)
        x, y, z = (dot(way, axis) for axis in self.axes)
        dials = [self.speed.setting(speed, way)] if isinstance(self.speed, SpeedDial) else []
        if self.longitude is None:
            dials.append(math.atan2(y, x))
        if self.latitude is None:
            dials.append(math.atan2(z, math.hypot(x, y)))
        return dials

    def grid(self) -> tuple[list[Array], Array]:
        """Evenly spaced settings of each dial, and the muzzle velocities: (*settings, 3)."""
        settings = [self.speed.settings()] if isinstance(self.speed, SpeedDial) else []
        around = _AROUND[len(settings) + [self.longitude, self.latitude].count(None) - 1]
        if self.longitude is None:
            settings.append(np.linspace(-math.pi, math.pi, around + 1))
        if self.latitude is None:
            settings.append((np.arange(around // 2) + 0.5) * math.tau / around - math.pi / 2)
        return settings, np.stack(self.muzzle(np.meshgrid(*settings, indexing="ij"), np), axis=-1)
