"""The explanations of a log, smallest first.

Positions alone cannot name an engine, as every linear step puts them on the same family of curves.
So the search starts from the belief, and widens only while nothing explains the log.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import reduce

from sandbox.diagnosis.changes import (
    NO_CHANGE,
    Change,
    drag_changes,
    gravity_changes,
    paired,
    single_changes,
)
from sandbox.diagnosis.guess import physics_of
from sandbox.diagnosis.other_engines import engine_changes
from sandbox.diagnosis.trial import Finding, Trial

_DISPLAY_RATES = (75, 144, 165)  # Frames a second that nobody steps physics at.


def explanations(trial: Trial) -> list[Finding]:
    """If the belief holds, it is first, and is followed by the other engines that hold too."""
    track, physics = trial.track, physics_of(trial.belief)
    engines = engine_changes(trial.belief, track)
    if held := trial.finding(NO_CHANGE):
        beat = track.timing.beat
        is_steady = track.timing.rounding is None and not track.is_at_steps(physics.dt)
        # A clock that beats steadily is a fixed step's far more often than a display's.
        is_step = beat and is_steady and round(1 / beat) not in _DISPLAY_RATES
        if is_step and (stepped := trial.finding(Change(("dt",), 0.0, {"dt": beat}))):
            return [stepped, held]
        return [held, *_ranked(trial, engines)]
    singles = single_changes(trial.belief, track, trial.known)
    for changes in (singles + engines, _pairs(trial, singles, engines), _wholesale(singles)):
        if found := _ranked(trial, changes):
            return found
    return []


def _ranked(trial: Trial, changes: Iterable[Change]) -> list[Finding]:
    return sorted(filter(None, map(trial.finding, changes)), key=lambda found: found.cost)


def _pairs(trial: Trial, singles: list[Change], engines: list[Change]) -> Iterator[Change]:
    yield from paired(singles)
    seen = set()
    for engine in engines:
        physics = physics_of(trial.belief | engine.sets)
        if physics.rule not in seen:
            seen.add(physics.rule)
            for changes in (drag_changes(physics), gravity_changes(physics)):
                with suppress(StopIteration):
                    yield engine.plus(next(changes))


def _wholesale(singles: list[Change]) -> Iterator[Change]:
    """Drag, gravity and launch together make any linear engine's flight out of any other's."""
    fitted = [change for change in singles if change.knobs and "step" not in change.fields]
    widest = {change.causes[0]: change for change in fitted}
    narrowest = {change.causes[0]: change for change in reversed(fitted)}
    linear = [widest[cause] for cause in ("drag", "gravity", "launch") if cause in widest]
    yield reduce(Change.plus, linear)
    yield reduce(Change.plus, linear).plus(narrowest["quadratic_drag"])
