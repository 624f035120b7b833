"""How far apart two accounts of a shot were, and the worst of many."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sandbox.numeric import Array


class Outcome(NamedTuple):
    shot: str
    errors: Array  # Metres, at each step.


class Worst(NamedTuple):
    cases: int
    worst_error: float
    worst_shot: str
    worst_step: int


def worst_of(outcomes: Iterable[Outcome]) -> Worst:
    outcomes = list(outcomes)
    worst = outcomes[int(np.argmax([outcome.errors.max() for outcome in outcomes]))]
    return Worst(len(outcomes), float(worst.errors.max()), worst.shot, int(worst.errors.argmax()))
