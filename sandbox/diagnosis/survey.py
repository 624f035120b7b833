"""With no belief to start from: the settings under which each preset gives the logged flight."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce

from sandbox.diagnosis.case import Case
from sandbox.diagnosis.changes import (
    Change,
    drag_changes,
    gravity_changes,
    limit_changes,
    quadratic_changes,
)
from sandbox.diagnosis.guess import physics_of
from sandbox.diagnosis.trial import Finding, Trial
from sandbox.engines.presets import ENGINES


def agreeing_presets(case: Case) -> list[tuple[Case, Finding]]:
    """Those whose settings are nearest to their own defaults come first."""
    cases = []
    for name in ENGINES:
        with suppress(ValueError):  # In that engine's steps, the log lasts too long.
            cases.append(case.under(name))
    for changes in zip(*(_widening(own.trial) for own in cases), strict=True):
        tried = [
            (own, own.trial.finding(change)) for own, change in zip(cases, changes, strict=True)
        ]
        if agreeing := [(own, found) for own, found in tried if found]:
            return sorted(agreeing, key=lambda pair: pair[1].cost)
    return []


def _widening(trial: Trial) -> Iterator[Change]:
    track, physics = trial.track, physics_of(trial.belief)
    beat = track.timing.beat
    is_own = track.timing.rounding is not None or beat in (None, physics.dt)
    clock = Change((), 0.0, {}) if is_own else Change((), 1.0, {"dt": beat})
    drag, gravity = [*drag_changes(physics)][:1], [*gravity_changes(physics)][-1:]
    linear = reduce(Change.plus, drag + gravity, clock)
    yield linear
    yield linear.plus(next(quadratic_changes(physics, track)))
    yield linear.plus(next(limit_changes(physics, track)))
