"""With no belief to start from: the settings under which each preset gives the logged flight."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from sandbox.diagnosis.changes import Change, Finding
from sandbox.diagnosis.changes.settings import (
    drag_changes,
    gravity_changes,
    limit_changes,
    quadratic_change,
)
from sandbox.diagnosis.fitting.trial import Trial
from sandbox.diagnosis.guess import physics_of
from sandbox.diagnosis.search.case import Case
from sandbox.engines.presets import ENGINES

_LONG = 1500  # Rows.
_FEW = 2


def agreeing_presets(case: Case) -> list[tuple[Case, Finding]]:
    """Those whose settings are nearest to their own defaults come first."""
    cases = []
    for name in ENGINES:
        with suppress(ValueError):  # In that engine's steps, the log lasts too long.
            cases.append(case.under(name))
    for changes in zip(*(_widening(own.trial) for own in cases), strict=True):
        if agreeing := _agreeing(_likeliest([*zip(cases, changes, strict=True)])):
            return agreeing
    return []


def nearest_linear(case: Case) -> Case:
    """With the drag and gravity of least squares for a belief, to measure an error from."""
    trial = case.trial
    return replace(
        case, trial=Trial(trial.track, trial.nearest(next(_widening(trial))), trial.known)
    )


def _likeliest(tries: list[tuple[Case, Change]]) -> list[tuple[Case, Change]]:
    """A long flight with no closed form is slow to fit, so its start picks a few presets."""
    case, change = tries[0]
    if len(case.trial.track) <= _LONG or change.causes[-1] == "gravity":
        return tries
    starts = [(replace(own, trial=own.trial.first(_LONG // 3)), change) for own, change in tries]
    best = [physics_of(found.guess).engine for _, found in _agreeing(starts)[:_FEW]]
    return [(own, change) for own, change in tries if own.trial.belief["engine"] in best]


def _agreeing(tries: list[tuple[Case, Change]]) -> list[tuple[Case, Finding]]:
    tried = ((own, own.trial.finding(change)) for own, change in tries)
    return sorted(((own, found) for own, found in tried if found), key=lambda pair: pair[1].cost)


def _widening(trial: Trial) -> Iterator[Change]:
    track, physics = trial.track, trial.physics
    beat = track.timing.beat
    is_own = track.timing.rounding is not None or beat in (None, physics.dt)
    clock = Change((), 0.0, {}) if is_own else Change((), 1.0, {"dt": beat})
    drag, gravity = drag_changes(physics)[:1], gravity_changes(physics, track)[-1:]
    linear = reduce(Change.plus, drag + gravity, clock)
    yield linear
    yield linear.plus(quadratic_change(physics, track))
    yield linear.plus(limit_changes(physics, track)[0])
    yield reduce(Change.plus, drag + gravity)  # The rows may be a steady display's, not steps.
