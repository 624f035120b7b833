"""A fan: stepped flights in every direction of the plane, at one speed.

It depends on the settings and the speed but not on the target, so it is flown once and kept.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from sandbox.aiming.mesh import PATCH, Mesh
from sandbox.ballistics.models import Model
from sandbox.numeric import ARRAYS, TINY, Array, Value

FLIGHTS = 512

_LONGEST_BLOCK = 384  # Steps: 9 MB with its mesh.


def direction(flight: Value) -> Value:
    """The unit launch vector of a flight's number, which need not be whole."""
    return 1j ** (flight * (4 / FLIGHTS))


class Fan(NamedTuple):
    """The launch velocities lie on a circle, whose centre is the shooter's velocity."""

    model: Model
    centre: complex
    radius: float
    speed: float  # The muzzle speed. The radius is less if some of it goes across the plane.

    def blocks(self, max_time: float) -> Iterator["Block"]:
        block = _block(self, None)
        yield block
        while block.end_time < max_time:
            block = _block(self, block.end)
            yield block


@dataclass(eq=False)
class _End:
    """Where a block stops. It is the next block's cache key, so it holds no more than this."""

    step: int
    positions: Array
    velocities: Array
    interpolates: bool


class Block:
    """The fan over a run of steps."""

    def __init__(self, fan: Fan, before: _End | None) -> None:
        physics, stepper = fan.model.physics, fan.model.stepper(ARRAYS)
        there_and_back = 2.2 * fan.speed / (physics.pull + TINY) / physics.dt
        steps = PATCH * math.ceil(min(max(there_and_back, 128), _LONGEST_BLOCK) / PATCH)
        self.positions = np.zeros((steps + 1, FLIGHTS), complex)
        if before:
            self.positions[0], velocities = before.positions, before.velocities
        else:
            velocities = stepper.launch(fan.centre + fan.radius * direction(np.arange(FLIGHTS)))
        for row in range(steps):
            self.positions[row + 1], velocities = stepper.step(self.positions[row], velocities)

        self.dt = physics.dt
        self.first_step = before.step if before else 0
        self.end_time = (self.first_step + steps) * physics.dt
        # A curved flight sags between steps, and a speed limit leaves kinks too fine to see.
        self.sag = 0.0 if fan.model.is_discrete else physics.pull * physics.dt**2 / 4
        self.interpolates: bool = (
            fan.model.is_discrete and not stepper.limited and (not before or before.interpolates)
        )
        last = self.positions[-1].copy()
        self.end = _End(self.first_step + steps, last, velocities, self.interpolates)
        heights = last.imag
        top = heights.max() + np.abs(np.diff(heights)).max()
        self.highest_later = top if velocities.imag.max() <= 0 else math.inf

    @cached_property
    def mesh(self) -> Mesh:
        return Mesh(self.positions, self.first_step, self.dt, self.sag)


_block = lru_cache(maxsize=4)(Block)
