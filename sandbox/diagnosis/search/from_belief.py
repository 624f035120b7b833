"""The explanations of a log, smallest first.

Positions alone cannot name an engine, as every linear step puts them on the same family of curves.
So the search starts from the belief, and widens only while nothing explains the log.
"""

from collections.abc import Iterable, Iterator
from functools import reduce

from sandbox.diagnosis.changes import NO_CHANGE, Change, Finding, paired
from sandbox.diagnosis.changes.other_engines import engine_changes, flight_key
from sandbox.diagnosis.changes.settings import (
    drag_changes,
    drag_in_a_wind,
    gravity_changes,
    quadratic_change,
    single_changes,
)
from sandbox.diagnosis.changes.typed_steps import typed_changes
from sandbox.diagnosis.fitting.trial import Trial
from sandbox.diagnosis.guess import BESIDE_PHYSICS, physics_of
from sandbox.diagnosis.words.causes import MOST_NAMED

_DISPLAY_RATES = (75, 144, 165)  # Frames a second that nobody steps physics at.


def explanations(trial: Trial) -> list[Finding]:
    """If the belief holds, it is first, and is followed by the other engines that hold too."""
    track = trial.track
    engines = engine_changes(trial.belief, track)
    if held := trial.finding(NO_CHANGE):
        stepped = _stepped_by_the_clock(trial, held)
        return [stepped, held] if stepped else [held, *_alike(trial, engines)]
    singles = [*single_changes(trial.belief, track, trial.known), *typed_changes(trial.belief)]
    for changes in (singles + engines, _pairs(trial, singles, engines), _wholesale(trial, singles)):
        if found := _ranked(trial, changes):
            return [_reduced(found[0], trial, [NO_CHANGE, *singles, *engines]), *found[1:]]
    return []


def _reduced(found: Finding, trial: Trial, smaller: list[Change]) -> Finding:
    """Without a setting that was turned and came back. It only helped a fit that had stalled."""
    before, after = trial.physics, physics_of(found.guess)
    knobs = found.change.knobs
    settings = {knob.field for knob in knobs} - {*BESIDE_PHYSICS}
    same = {name for name in settings if getattr(before, name) == getattr(after, name)}
    if not same:
        return found
    rest = tuple(knob for knob in knobs if knob.field not in same)
    sets = {name: value for name, value in found.change.sets.items() if name not in same}
    alone = (change for change in smaller if (change.knobs, change.sets) == (rest, sets))
    return found._replace(change=next(alone, found.change))


def distinct(found: list[Finding], trial: Trial) -> list[Finding]:
    """The best of each cause, without those that only say the very best again at more length."""
    best, top = found[0], trial.track.top_speed(trial.physics)
    by_cause, flight = {best.change.causes: best}, flight_key(physics_of(best.guess), top)
    for rival in found[1:]:
        is_same = flight_key(physics_of(rival.guess), top) == flight
        is_later_launch = best.change.causes == ("delay",) and rival.change.causes == ("launch",)
        if not is_later_launch and not (is_same and rival.change.causes == ("engine",)):
            by_cause.setdefault(rival.change.causes, rival)
    return list(by_cause.values())


def margins_of_match(trial: Trial, held: Finding) -> dict[str, float]:
    """How far drag and gravity could be from a belief that holds, and the log not show it."""
    physics = physics_of(held.guess)
    knobs = [change.knobs[0] for change in drag_changes(physics)[:1]]
    if physics.pull and (physics.step is None or "g" in physics.rule.mentions):
        knobs.append(gravity_changes(physics, trial.track)[0].knobs[0]._replace(seed=None))
    margins = trial.margins(held.guess, tuple(knobs))
    return {knob.field: margins[knob.field] for knob in knobs if margins[knob.field]}


def _stepped_by_the_clock(trial: Trial, held: Finding) -> Finding | None:
    """Where the rows' own interval is a likelier timestep than the believed one, which fits too."""
    (_, beat, rounding), dt = trial.track.timing, trial.physics.dt
    if not beat or beat == dt or rounding is not None or round(1 / beat) in _DISPLAY_RATES:
        return None
    stepped = trial.finding(Change(("dt",), 0.0, {"dt": beat}))
    # People do log every second step. Frames seldom come at a perfectly steady rate.
    is_likelier = stepped and (
        stepped.scatter < held.scatter / 2 or not trial.track.is_at_steps(dt)
    )
    return stepped if is_likelier else None


def _ranked(trial: Trial, changes: Iterable[Change]) -> list[Finding]:
    return sorted(filter(None, map(trial.finding, changes)), key=lambda found: found.cost)


def _alike(trial: Trial, engines: list[Change]) -> Iterator[Finding]:
    """Other engines that hold too, the nearest of kin first, until there are too many to name."""
    names = {trial.physics.name}
    for found in filter(None, map(trial.finding, engines)):
        yield found
        names.update(found.change.engines)
        if len(names) > MOST_NAMED + 2:
            break


def _pairs(trial: Trial, singles: list[Change], engines: list[Change]) -> Iterator[Change]:
    yield from paired(singles)
    yield drag_in_a_wind(trial.physics, trial.track)
    seen = set()
    for engine in engines:
        physics = physics_of(trial.belief | engine.sets)
        if physics.rule not in seen:
            seen.add(physics.rule)
            for changes in (drag_changes(physics), gravity_changes(physics, trial.track)):
                yield from map(engine.plus, changes[:1])


def _wholesale(trial: Trial, singles: list[Change]) -> Iterator[Change]:
    """Drag, gravity and launch together make any linear engine's flight out of any other's."""
    fitted = [change for change in singles if change.knobs and "step" not in change.fields]
    widest = {change.causes[0]: change for change in fitted}
    parts = (widest[cause] for cause in ("drag", "gravity", "launch") if cause in widest)
    yield (linear := reduce(Change.plus, parts))
    yield linear.plus(quadratic_change(trial.physics, trial.track))
    _, beat, rounding = trial.track.timing
    if rounding is None and not trial.track.is_at_steps(trial.physics.dt):
        yield Change(("dt",), 1.0, {"dt": beat}).plus(linear)
