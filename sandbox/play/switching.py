"""Carries the settings over to another engine or to a typed step, and says what had to change."""

import math
from dataclasses import replace

from sandbox.engines.drag_units import SLOWING
from sandbox.engines.physics import Physics
from sandbox.engines.rules.step import read_step
from sandbox.play.physics_settings import held_in_range, settings_of
from sandbox.scenes.keys import Table
from sandbox.scenes.units import Units, fitted, tick_of, tidy

_FIRST_LIMIT = 50.0  # m/s, for a step that reads max_speed.


def switched(physics: Physics, units: Units, engine: str, step: str | None = None) -> Physics:
    """The same pushes and drag in the new terms, less any that would not be felt."""
    reads_limit = step is not None and "max_speed" in read_step(step).mentions
    blank = Physics(engine, step=step, max_speed=1.0 if reads_limit else None)
    old, new, offered = physics.preset, blank.preset, settings_of(blank, units)
    ratio = tick_of(blank) / tick_of(physics)

    def vector(name: str, parts: tuple[float, ...] | None, factor: float) -> list[float] | None:
        return [tidy(part * factor) for part in parts[:2]] if parts and name in offered else None

    # What a step made for itself is no setting to carry over.
    gravity = physics.gravity_or_default if "gravity" in settings_of(physics, units) else None
    keeps_dt = "dt" in offered and ratio == 1 and physics.dt != old.dt
    limit = tidy((physics.max_speed or _FIRST_LIMIT / units.metres * tick_of(physics)) * ratio)
    carried = Physics(
        engine,
        physics.dt if keeps_dt else None,
        vector("gravity", gravity, ratio**2 * old.gravity_scale / new.gravity_scale),
        _drag(physics, blank, ratio) if "drag" in offered else None,
        physics.quadratic_drag if "quadratic_drag" in offered else 0.0,
        vector("force", physics.force, ratio**2 * old.force_scale / new.force_scale),
        physics.mass,
        max_speed=limit if reads_limit else None,
        step=step,
        wind=vector("wind", physics.wind, ratio),
        contacts=physics.contacts,
    )
    return held_in_range(fitted(carried, units), units)


def with_fields(physics: Physics, units: Units, given: Table) -> Physics:
    """With typed options. Another engine keeps the drag and gravity, in its own terms."""
    if "engine" in given or "step" in given:
        fields: Table = {"engine": physics.engine, **given}
        named = Physics(**fields)
        physics = switched(physics, units, named.engine, named.step)
    return replace(physics, **given)


def _drag(physics: Physics, blank: Physics, ratio: float) -> float:
    if blank.step is not None:  # Most likely the engine's own lines, edited.
        return physics.drags[0]
    unit = blank.preset.drag_unit
    if unit is SLOWING:
        return physics.drags[0] if physics.preset.drag_unit is SLOWING else 0.0
    most = settings_of(blank, Units())["drag"].most
    return min(max(tidy(unit.from_rate(physics.drag_rate * ratio) - blank.added_drag), 0.0), most)


def what_changed(old: Physics, new: Physics, units: Units) -> list[str]:
    """Sentences on what a switch did, unasked, to the numbers."""
    said, offered = [], settings_of(new, units)
    before, after = old.drag_rate / tick_of(old), new.drag_rate / tick_of(new)
    was, now = (f"{one.preset.drag_name} {one.drags[0]:.4g}" for one in (old, new))
    had_drag = before or (old.preset.drag_unit is SLOWING and any(old.drags))
    if new.step is None and old.step is None and (old.drags != new.drags or before != after):
        if had_drag and not after:
            said.append(f"It has no drag of that kind, so {was} is gone.")
        elif not math.isclose(before, after, rel_tol=1e-6):
            said.append(f"Its nearest to {was} is {now}.")
        elif old.drags != new.drags:
            added = f" plus the project's {new.added_drag:g}" if new.added_drag else ""
            said.append(f"Drag converted: {was} is {now}{added} here.")
    elif new.step is None and old.step is not None and after:
        said.append(f"Your step's drag is {now} here.")
    pushes = {"quadratic_drag": old.quadratic_drag, "force": any(old.force or ())}
    pushes["gravity"] = "gravity" in settings_of(old, units)
    if lost := [name.replace("_", " ") for name in pushes if pushes[name] and name not in offered]:
        said.append(f"The step would ignore the {' and '.join(lost)}, now taken off.")
    if tick_of(old) != tick_of(new):
        ticks = f"ticks of 1/{1 / tick_of(new):g} s"
        said.append(f"Time is now counted in {'seconds' if tick_of(new) == 1 else ticks}.")
    return said
