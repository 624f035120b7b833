"""The same numbers under another engine's rule."""

from collections.abc import Hashable, Iterator
from contextlib import suppress

from sandbox.diagnosis.changes import Change
from sandbox.diagnosis.guess import Guess, physics_of
from sandbox.diagnosis.linear import form_of, form_without_air
from sandbox.diagnosis.rounding import to_digits
from sandbox.diagnosis.tracks.track import Track
from sandbox.engines.contacts.rule import TUNABLE
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES

_ENGINE_COST = 3.4
_SUBSTEPS = (1, 2, 4, 8)


def engine_changes(belief: Guess, track: Track) -> list[Change]:
    """One for each distinct flight, however many presets share it, the nearest of kin first."""
    top = track.top_speed(physics_of(belief))
    by_flight: dict[Hashable, Change] = {}
    for cost, sets in sorted(_settings(belief), key=lambda found: found[0]):
        with suppress(ValueError):  # That engine takes no such number.
            physics = physics_of(belief | sets)
            change = by_flight.setdefault(flight_key(physics, top), Change(("engine",), cost, sets))
            engines = tuple(dict.fromkeys([*change.engines, physics.engine]))
            by_flight[flight_key(physics, top)] = change._replace(engines=engines)
    return list(by_flight.values())


def _settings(belief: Guess) -> Iterator[tuple[float, Guess]]:
    """A value of None leaves the field to the engine."""
    physics = physics_of(belief)
    own = physics.preset
    if own.substeps > 1:
        yield from (
            (_ENGINE_COST - 0.5, {"substeps": n}) for n in _SUBSTEPS if n != physics.substeps
        )
    for name, preset in ENGINES.items():
        if preset.tick != own.tick or (name == physics.engine and physics.step is None):
            continue
        is_kin = name[:5] == physics.engine[:5]
        cost = _ENGINE_COST + 0.1 * (not is_kin) + 0.05 * (preset.length_unit != own.length_unit)
        bare = {"engine": name} | dict.fromkeys(("step", "substeps", "project_drag", *TUNABLE))
        same = bare | {
            "dt": physics.dt,
            "gravity": physics.gravity_or_default[: physics.dimensions],
        }
        if physics.step is None:
            yield cost, same | {"drag": physics.drag}
            if "dt" not in belief:  # The wrong preset then brought the wrong timestep too.
                yield cost + 0.5, same | {"drag": physics.drag, "dt": preset.dt}
        rate = physics.drag_rate
        if physics.step is not None and (form := form_of(physics)):
            yield cost, same | {"drag": (1 - form.a) / physics.dt}
        added = preset.project_drag or 0.0
        if rate < added:
            same["project_drag"] = added = 0.0
        yield cost + 0.2, same | {"drag": to_digits(preset.drag_unit.from_rate(rate - added), 12)}
        yield cost + 1, bare


def flight_key(physics: Physics, top_speed: float) -> Hashable:
    """The same for settings that fly alike, up to about that speed."""
    form = form_without_air(physics)
    if form:
        step: Hashable = tuple(f"{share:.12g}" for share in (form.a, form.b, form.c, form.d))
    else:
        step = physics.rule, physics.drags, physics.added_drag
    return (
        step,
        physics.dt,
        physics.acceleration,
        physics.quadratic_drag,
        min(physics.speed_limit, 1.5 * top_speed),
    )
