"""One step at a time, for flights with no closed form: quadratic drag and a biting speed limit.

Vectors here are complex numbers, or arrays of them. That serves 3D too, since every flight stays
in one plane (see `plane`).
"""

from sandbox.engines.physics import Physics
from sandbox.engines.rules import State
from sandbox.numeric import NUMBERS, TINY, Ops, Value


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


def _unchanged(v: Value) -> Value:
    return v
