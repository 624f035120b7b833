"""The ways in which a belief can be wrong, each with a cost for how unlikely it is.

Costs are in digits. A change's own cost is added to the digits that its new value needs, so the
cheapest explanation is the shortest to write down: a drag of 0.3 beats another engine's rule, and
that rule beats a drag of 0.29821.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from sandbox.diagnosis.guess import Guess, Knob


class Change(NamedTuple):
    causes: tuple[str, ...]
    cost: float
    sets: Guess
    knobs: tuple[Knob, ...] = ()
    engines: tuple[str, ...] = ()  # All the presets that this change of engine stands for.

    def plus(self, other: "Change") -> "Change":
        causes, knobs = self.causes + other.causes, self.knobs + other.knobs
        return Change(causes, self.cost + other.cost, self.sets | other.sets, knobs, self.engines)

    @property
    def fields(self) -> list[str]:
        return list(dict.fromkeys([*self.sets, *(knob.field for knob in self.knobs)]))


NO_CHANGE = Change((), 0.0, {})


class Finding(NamedTuple):
    """A change that explains the log."""

    change: Change
    guess: Guess
    cost: float
    margins: dict[str, float]  # How far each fitted field may be from the truth.
    scatter: float = 0.0  # The root mean square of the misses, as shares of what is allowed.


def paired(changes: list[Change]) -> Iterator[Change]:
    for first, second in combinations(changes, 2):
        is_fitted = all(change.knobs or "dt" in change.sets for change in (first, second))
        # Two numbers of a typed step can both be wrong, and have one cause.
        are_numbers = first.fields == second.fields == ["step"] and not first.sets | second.sets
        is_apart = first.causes != second.causes and not {*first.fields} & {*second.fields}
        if is_fitted and (is_apart or are_numbers):
            yield first.plus(second)
