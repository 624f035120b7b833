"""The textbook equation with both drags, which has no closed form."""

import math

from sandbox.engines.physics import Physics
from sandbox.engines.stepper import State, air_like
from sandbox.numeric import NUMBERS, Ops, Value

_ODE_STRIDE = 0.025  # A Runge-Kutta step, in units of the motion's shortest time scale.


class OdeStepper:
    """x'' = g − k·x' − q·|u|·u with u = x' − wind, by Runge-Kutta steps that shrink as the drag
    stiffens."""

    limited = False

    def __init__(self, physics: Physics, g: Value, ops: Ops = NUMBERS) -> None:
        self.dt, self.ops = physics.dt, ops
        self._k, self._q = physics.drag_rate, physics.quadratic_drag
        self._wind = air_like(g, physics)
        # Seen from the air, the wind is a steady drift, and its linear drag is part of g.
        self._g = g = g - self._wind * self._k
        self._least_rate = self._k + 4 * math.sqrt(self._q * abs(g))
        self._settled = 1e-11 * abs(g) + 1e-30

    def launch(self, v: Value) -> Value:
        return v

    def step(self, x: Value, v: Value) -> State:
        return self.part_step(x, v, 1.0, 1.0)

    def part_step(self, x: Value, v: Value, part: Value, longest: float | None = None) -> State:
        g, k, q, wind, largest = self._g, self._k, self._q, self._wind, self.ops.largest
        span = part * self.dt
        longest = (longest or largest(part)) * self.dt
        left, x, v = 1.0, x + wind * span, v - wind
        while left > 0:
            speed = abs(v)
            a1 = g - (k + q * speed) * v
            needed = longest * (self._least_rate + 2 * q * largest(speed)) / _ODE_STRIDE
            # Terminal velocity ends the work, which is what bounds it at any drag.
            if needed > 1 and largest(abs(a1)) <= self._settled:
                return x + v * (span * left), v + wind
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
        return x, v + wind
