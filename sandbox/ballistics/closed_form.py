"""Where a body is after any time, without stepping. docs/closed-form.md has the long version.

Below its speed limit every rule in `rules` is linear:

    v' = a·v + b·g        x' = x + c·v + d·g

Repeat that n times, with S1 = 1 + a + … + aⁿ⁻¹ and S2 = S1(0) + S1(1) + … + S1(n − 1):

    v = aⁿ·v0 + b·S1·g        x = x0 + c·S1·v0 + (c·b·S2 + d·n)·g

So x = x0 + P·v0 + Q·g, where P and Q depend on the settings and the time alone. The textbook
flights have the same shape, with another P and Q. Each such pair is a closed form.
"""

import math
from typing import TypeAlias

from sandbox.numeric import NUMBERS, TINY, Ops, Value, ops_for

Weights: TypeAlias = tuple[Value, Value, Value, Value]
"""(P, Q, A, B), such that x = x0 + P·v0 + Q·g and v = A·v0 + B·g."""

_SERIES_BELOW = 0.1  # Here nine terms reach float64 precision, and the direct form loses one digit.
_SERIES = [1 / math.factorial(k + 2) for k in reversed(range(9))]
_LEAST_KEPT = 1e-18  # Keeps log(a) finite, and is below what float64 can add to 1.


def phi1(z: Value, ops: Ops) -> Value:
    """(1 − e⁻ᶻ)/z, which tends to 1 at z = 0."""
    z = z + TINY
    return -ops.expm1(-z) / z


def phi2(z: Value, ops: Ops) -> Value:
    """(z − 1 + e⁻ᶻ)/z², which tends to 1/2 at z = 0, where the terms cancel and a series serves."""
    small, large = ops.minimum(z, _SERIES_BELOW), ops.maximum(z, _SERIES_BELOW)
    series = 0.0
    for coefficient in _SERIES:
        series = coefficient - small * series
    return ops.where(z < _SERIES_BELOW, series, (large + ops.expm1(-large)) / large / large)


class EngineForm:
    """The engine's own flight."""

    def __init__(self, dt: float, a: float, b: float, c: float, d: float) -> None:
        self.dt, self.a, self.b, self.c, self.d = dt, a, b, c, d
        self._decay = abs(math.log(max(a, _LEAST_KEPT)))
        self._phi1 = phi1(self._decay, NUMBERS)
        self._phi2 = phi2(self._decay, NUMBERS)

    def at_step(self, n: Value) -> Weights:
        # The usual S1 = (1 − aⁿ)/(1 − a) and S2 = (n − S1)/(1 − a) are 0/0 at zero drag and
        # noise near it. These are the same sums, with a = e^−decay, and hold for any drag.
        ops, z = ops_for(n), n * self._decay
        s1 = n * phi1(z, ops) / self._phi1
        s2 = n * (n * phi2(z, ops) - self._phi2) / self._phi1**2
        return self.c * s1, self.c * self.b * s2 + self.d * n, ops.exp(-z), self.b * s1

    def at(self, time: Value) -> Weights:
        """Between two steps the body is on the straight segment that joins them."""
        steps = time / self.dt
        whole = ops_for(steps).floor(steps)
        part = steps - whole
        p, q, kept, gained = self.at_step(whole)
        return (
            p + part * self.c * kept,
            q + part * (self.c * gained + self.d),
            kept + part * (self.a - 1) * kept,
            gained + part * self.b * kept,
        )

    def turning_time(self, climb: float, pull: float) -> float:
        """When a body that starts upwards at `climb` is highest, under a `pull` downwards."""
        # Step n gains c·v − d·pull in height, where v = climb − S1·((1 − a)·climb + b·pull).
        first_gain = self.c * climb - self.d * pull
        if first_gain <= 0 or self.b * pull <= 0:
            return 0.0 if first_gain <= 0 else math.inf
        s1 = first_gain / (self.c * ((1 - self.a) * climb + self.b * pull) + TINY)
        return self.dt * math.ceil(_undecayed(s1 * self._phi1, self._decay))


class TextbookForm:
    """The exact solution of x'' = g − rate·x'. At rate 0 it is the parabola: P = t, Q = t²/2."""

    def __init__(self, rate: float) -> None:
        self.rate = rate

    def at(self, time: Value) -> Weights:
        ops, z = ops_for(time), time * self.rate
        p = time * phi1(z, ops)
        return p, time * time * phi2(z, ops), ops.exp(-z), p

    def turning_time(self, climb: float, pull: float) -> float:
        if climb <= 0 or pull <= 0:
            return 0.0 if climb <= 0 else math.inf
        return _undecayed(climb / (pull + self.rate * climb), self.rate)


def _undecayed(total: float, rate: float) -> float:
    """The n at which n·phi1(rate·n) reaches `total`."""
    return -math.log1p(-min(total * rate, 1 - 1e-16)) / rate if rate else total


ClosedForm: TypeAlias = EngineForm | TextbookForm
