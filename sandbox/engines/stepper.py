"""One step at a time: how the simulation moves, and how flights with no closed form are found."""

from collections.abc import Callable
from typing import Any

import numpy as np

from sandbox.engines.physics import Physics
from sandbox.engines.rules.algebra import FLAT, FLAT_ARRAYS, SOLID, SOLID_ARRAYS
from sandbox.engines.rules.running import bind
from sandbox.numeric import ARRAYS, NUMBERS, Ops, Value, Vector3

State = tuple[Value, Value]


class EngineStepper:
    """Runs `Physics.rule` on vectors of the same sort as `g`: complex numbers, arrays of those if
    `ops` says so, or `Vector3`s. Unless the physics `is_planar`, they must be in its own axes."""

    step: Callable[[Value, Value], State]

    def __init__(self, physics: Physics, g: complex | Vector3, ops: Ops = NUMBERS) -> None:
        self.physics, self.g, self.ops = physics, g, ops
        self._limit = limit = _SpeedLimit(physics.speed_limit, ops)
        self.limit = limit.clip_each_axis if physics.preset.limits_each_axis else limit.shorten
        given: dict[str, Any] = {"g": g, "wind": air_like(g, physics), "speed_limit": self.limit}
        flat, solid = (FLAT_ARRAYS, SOLID_ARRAYS) if ops is ARRAYS else (FLAT, SOLID)
        algebra = solid if isinstance(g, Vector3) else flat
        is_typed = physics.step is not None
        self.step = bind(physics.rule, algebra, given | physics.rule_settings, watch=is_typed)
        if is_typed and ops is ARRAYS:  # An if's other branch is run too, and may fail unused.
            self.step = np.errstate(all="ignore")(self.step)

    @property
    def limited(self) -> bool:
        """Whether the speed limit has shortened a velocity yet."""
        return self._limit.was_met

    @limited.setter
    def limited(self, was_met: bool) -> None:
        self._limit.was_met = was_met

    def launch(self, v: Value) -> Value:
        return self.limit(v) if self.physics.preset.limits_launch else v

    def part_step(self, x: Value, v: Value, part: Value) -> State:
        next_x, next_v = self.step(x, v)
        return x + part * (next_x - x), v + part * (next_v - v)


class _SpeedLimit:
    """Apart from the stepper, whose step calls it, so that the two make no reference cycle."""

    def __init__(self, most: float, ops: Ops) -> None:
        self._most, self._ops, self.was_met = most, ops, False

    def shorten(self, v: Value) -> Value:
        speed = abs(v)
        if self._ops.largest(speed) <= self._most:
            return v
        self.was_met = True
        return v * (self._most / self._ops.maximum(speed, self._most))

    def clip_each_axis(self, v: Value) -> Value:
        most, ops = self._most, self._ops
        if ops.largest(abs(v)) <= most:
            return v
        if isinstance(v, Vector3):
            held = Vector3(*(ops.clip(part, -most, most) for part in v.parts))
        else:
            held = ops.clip(v.real, -most, most) + 1j * ops.clip(v.imag, -most, most)
        self.was_met |= bool(ops.any(held != v))
        return held


def air_like(g: complex | Vector3, physics: Physics) -> complex | Vector3:
    """The wind, as the same sort of vector as `g`."""
    wind = physics.air_velocity
    return Vector3(*wind) if isinstance(g, Vector3) else complex(*wind[:2])
