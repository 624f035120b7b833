"""A guess at how a logged flight was made, and the numbers in it that a fit may turn."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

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
NO_LIMIT = 1e16  # As a max_speed. JSON has no infinity.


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


def seeded(knobs: tuple[Knob, ...], values: Array) -> tuple[Knob, ...]:
    pairs = zip(knobs, values.tolist(), strict=True)
    return tuple(knob._replace(seed=value) for knob, value in pairs)


def fields_of(physics: Physics) -> dict[str, object]:
    """What makes this physics again, with a typed step on one line."""
    fields = physics.given
    if physics.step is not None:
        fields["step"] = physics.step_text
    if physics.max_speed and not physics.has_speed_limit:
        fields["max_speed"] = NO_LIMIT
    return fields


def physics_of(guess: Guess) -> Physics:
    fields = tuple(item for item in guess.items() if item[0] not in BESIDE_PHYSICS)
    return _physics(fields, len(guess["origin"]))


@lru_cache(maxsize=256)
def _physics(fields: tuple[tuple[str, Any], ...], size: int) -> Physics:
    return Physics(**dict(fields)).sized(size)
