"""A guess at how a logged flight was made, and the numbers in it that a fit may turn."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from sandbox.ballistics.flight import predict
from sandbox.diagnosis.fitting.least_squares import Bounds
from sandbox.diagnosis.linear import form_of, weights_by_frame
from sandbox.engines.physics import Physics
from sandbox.numeric import Array

Guess: TypeAlias = dict[str, Any]
"""The fields of a `Physics`, and those of `BESIDE_PHYSICS`."""

BESIDE_PHYSICS = (
    "origin",
    "velocity",
    "delay",  # Steps from the launch to the first row.
    "steps_per_row",  # For a log with no times.
    "by_frame",  # Whether each row's own frame time is the timestep.
)
_MOST_STEPS = 500_000
_MOST_PER_ROW = 100


class Knob(NamedTuple):
    """One number of a guess."""

    field: str
    start: float
    turn: Callable[[Guess, float], object]  # The field's value, with this number in it.
    typical: float = 0.01
    least: float = -math.inf
    most: float = math.inf
    usual: tuple[float, ...] = ()  # Values that need no explaining.
    seed: float | None = None  # Where a fit starts, if not at the believed `start`.
    multiplies: float = 1.0  # A scale is also tidy if its product with this is.


def number_knob(field: str, start: float, **more: Any) -> Knob:
    return Knob(field, start, lambda _, value: value, **more)


def scale_knob(field: str, vector: tuple[float, ...], **more: Any) -> Knob:
    def turn(_: Guess, scale: float) -> tuple[float, ...]:
        return tuple(part * scale + 0.0 for part in vector)

    return Knob(field, 1.0, turn, multiplies=math.hypot(*vector) or 1.0, **more)


def part_knobs(field: str, vector: tuple[float, ...], **more: Any) -> tuple[Knob, ...]:
    def knob(axis: int) -> Knob:
        def turn(guess: Guess, value: float) -> tuple[float, ...]:
            return (*guess[field][:axis], value, *guess[field][axis + 1 :])

        return Knob(field, vector[axis], turn, max(math.hypot(*vector), 0.01), **more)

    return tuple(map(knob, range(len(vector))))


def turned(guess: Guess, knobs: tuple[Knob, ...], values: Array) -> Guess:
    guess = dict(guess)
    for knob, value in zip(knobs, values.tolist(), strict=True):
        guess[knob.field] = knob.turn(guess, value)
    return guess


def seeds_of(knobs: tuple[Knob, ...]) -> Array:
    return np.array([knob.start if knob.seed is None else knob.seed for knob in knobs])


def bounds_of(knobs: tuple[Knob, ...]) -> Bounds:
    return Bounds(*np.array([(k.least, k.most, k.typical) for k in knobs]).reshape(-1, 3).T)


def physics_of(guess: Guess) -> Physics:
    fields = tuple(item for item in guess.items() if item[0] not in BESIDE_PHYSICS)
    return _physics(fields, len(guess["origin"]))


@lru_cache(maxsize=256)
def _physics(fields: tuple[tuple[str, Any], ...], size: int) -> Physics:
    return Physics(**dict(fields)).sized(size)


class Flier:
    """Flies guesses to the moments of one log's rows."""

    def __init__(self, counts: Array, beat: float | None) -> None:
        self._counts, self._beat = counts, beat
        # Most of a fit's flights differ in the launch alone, and so share their weights.
        self._weights = lru_cache(maxsize=4)(self._weights_for)

    def steps(self, guess: Guess) -> Array:
        """From the launch to each row."""
        stride = self._beat / physics_of(guess).dt if self._beat else guess["steps_per_row"]
        steps: Array = np.maximum(self._counts * stride + guess["delay"], 0.0)
        if steps[-1] > min(_MOST_STEPS, _MOST_PER_ROW * len(steps)):
            raise ValueError(
                f"the log lasts {steps[-1]:,.0f} steps, and may last {_MOST_STEPS:,}, or "
                f"{_MOST_PER_ROW} for each row: is dt, or its clock, right?"
            )
        return steps

    def rows(self, guess: Guess) -> Array:
        """Each row's position, then its velocity. Between steps, on the line that joins them."""
        physics, origin, velocity = physics_of(guess), guess["origin"], guess["velocity"]
        size = len(origin)
        weights = self._weights(physics, guess["delay"], guess["steps_per_row"], guess["by_frame"])
        if weights is not None:
            launch = np.array([origin, velocity, physics.acceleration[:size]])
            last = weights[-1] @ launch  # The speed is greatest at one end of a linear flight.
            if max(math.hypot(*velocity), math.hypot(*last)) < physics.safe_speed:
                return np.reshape(weights @ launch, (-1, 2 * size))
        steps = self.steps(guess)
        flight = predict(physics, origin, velocity, int(steps[-1]) + 1)
        states, whole = np.hstack([flight.positions, flight.velocities]), steps.astype(int)
        rows: Array = states[whole] + (steps - whole)[:, None] * (states[whole + 1] - states[whole])
        return rows

    def _weights_for(
        self, physics: Physics, delay: float, per_row: float, by_frame: bool
    ) -> Array | None:
        """Of origin, velocity and g: for a row's position, then for its velocity, row by row."""
        form = form_of(physics)
        if form is None:
            return None
        beat = self._beat or per_row * physics.dt
        times = np.maximum(self._counts * beat + delay * physics.dt, 0.0)
        p, q, a, b = weights_by_frame(physics, np.diff(times)) if by_frame else form.at(times)
        return np.column_stack([np.ones_like(p), p, q, np.zeros_like(p), a, b]).reshape(-1, 3)
