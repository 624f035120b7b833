"""One step at a time, for flights with no closed form: quadratic drag and a biting speed limit.

Vectors here are complex numbers, or arrays of them. That serves 3D too, since every flight stays
in one plane (see `plane`).
"""

import math
from typing import TypeAlias

from sandbox.ballistics.numeric import NUMBERS, TINY, Ops, Value
from sandbox.ballistics.physics import Physics
from sandbox.ballistics.rules import State

_ODE_STRIDE = 0.025  # A Runge-Kutta step, in units of the motion's shortest time scale.


class EngineStepper:
    """The engine's rule, with quadratic drag added as a game script would add it."""

    def __init__(self, physics: Physics, g: complex, ops: Ops = NUMBERS) -> None:
        self.physics, self.g, self.ops = physics, g, ops
        self._rule, self._settings = physics.preset.rule, physics.rule_settings
        self._quadratic = physics.quadratic_drag
        # Below this speed, neither the cap on quadratic drag nor the speed limit can bite.
        self._tame_speed = min(physics.safe_speed, 1 / (self._quadratic * physics.dt + TINY))
        self.limited = False  # Whether the speed limit has shortened a velocity yet.

    def launch(self, v: Value) -> Value:
        return self._limit(v) if self.physics.preset.limits_launch else v

    def step(self, x: Value, v: Value) -> State:
        dt, drag, substeps = self._settings
        g, speed = self.g, abs(v)
        is_tame = self.ops.largest(speed) <= self._tame_speed
        if self._quadratic:
            rate = speed * self._quadratic
            # At the cap, one step's drag stops the body dead; beyond, it would fling it back.
            g = g - v * (rate if is_tame else self.ops.minimum(rate, 1 / dt))
        return self._rule(x, v, g, dt, drag, substeps, _unchanged if is_tame else self._limit)

    def part_step(self, x: Value, v: Value, part: Value) -> State:
        next_x, next_v = self.step(x, v)
        return x + part * (next_x - x), v + part * (next_v - v)

    def _limit(self, v: Value) -> Value:
        speed, limit = abs(v), self.physics.speed_limit
        if self.ops.largest(speed) <= limit:
            return v
        self.limited = True
        return v * (limit / self.ops.maximum(speed, limit))


class OdeStepper:
    """x'' = g − (k + q·|x'|)·x', by Runge-Kutta steps that shrink as the drag stiffens."""

    limited = False

    def __init__(self, physics: Physics, g: complex, ops: Ops = NUMBERS) -> None:
        self.dt, self.g, self.ops = physics.dt, g, ops
        self._k, self._q = physics.drag_rate, physics.quadratic_drag
        self._least_rate = self._k + 4 * math.sqrt(self._q * abs(g))
        self._settled = 1e-11 * abs(g) + 1e-30

    def launch(self, v: Value) -> Value:
        return v

    def step(self, x: Value, v: Value) -> State:
        return self.part_step(x, v, 1.0, 1.0)

    def part_step(self, x: Value, v: Value, part: Value, longest: float | None = None) -> State:
        g, k, q, largest = self.g, self._k, self._q, self.ops.largest
        span = part * self.dt
        longest = (longest or largest(part)) * self.dt
        left = 1.0
        while left > 0:
            speed = abs(v)
            a1 = g - (k + q * speed) * v
            needed = longest * (self._least_rate + 2 * q * largest(speed)) / _ODE_STRIDE
            # Terminal velocity ends the work, which is what bounds it at any drag.
            if needed > 1 and largest(abs(a1)) <= self._settled:
                return x + v * (span * left), v
            share = left if needed * left <= 1 else 1 / needed
            h = span * share
            v2 = v + a1 * (h / 2)
            a2 = g - (k + q * abs(v2)) * v2
            v3 = v + a2 * (h / 2)
            a3 = g - (k + q * abs(v3)) * v3
            v4 = v + a3 * h
            a4 = g - (k + q * abs(v4)) * v4
            x = x + (v + 2 * (v2 + v3) + v4) * (h / 6)
            v = v + (a1 + 2 * (a2 + a3) + a4) * (h / 6)
            left -= share
        return x, v


Stepper: TypeAlias = EngineStepper | OdeStepper


def _unchanged(v: Value) -> Value:
    return v
