"""Reads and changes a Physics by the panel's settings, which are all single numbers."""

import math
from dataclasses import replace

from sandbox.arguments import number
from sandbox.engines.physics import Physics
from sandbox.play.settings import Setting, physics_settings
from sandbox.scenes.units import Terms, Units, fitted, own_limit, tick_of


def settings_of(physics: Physics, units: Units) -> dict[str, Setting]:
    offered = physics_settings(physics.engine, physics.step, Terms(units, tick_of(physics)))
    return {setting.name: setting for setting in offered}


def read(physics: Physics, name: str, units: Units) -> float:
    """Of gravity the downward part, and of a force or a wind the sideways part."""
    if name == "gravity":
        return float(0.0 - physics.gravity_or_default[1] * units.up)
    if name in ("drag", "drag_y"):
        return physics.drags[name == "drag_y"]
    if name in ("force", "wind"):
        return float((getattr(physics, name) or (0.0,))[0])
    return float(getattr(physics, name))


def with_value(physics: Physics, name: str, value: float, units: Units) -> Physics:
    if name == "gravity":
        return replace(physics, gravity=(physics.gravity_or_default[0], 0.0 - value * units.up))
    if name in ("drag", "drag_y") and physics.preset.drag_unit.is_per_axis:
        across, down = physics.drags
        return replace(physics, drag=(value, down) if name == "drag" else (across, value))
    changes: dict[str, object] = {name: value}
    if name in ("force", "wind"):
        changes[name] = value, (getattr(physics, name) or (0.0, 0.0))[1]
    if name == "dt" and physics.max_speed == own_limit(physics, units):
        changes["max_speed"] = None  # Box2D's limit is a distance in one step.
    return fitted(replace(physics, **changes), units)  # type: ignore[arg-type]


def held_in_range(physics: Physics, units: Units) -> Physics:
    for name, setting in settings_of(physics, units).items():
        if not math.isclose(value := read(physics, name, units), setting.held(value)):
            physics = with_value(physics, name, setting.held(value), units)
    return physics


def check_in_range(physics: Physics, units: Units) -> None:
    if physics.dimensions == 3:
        raise ValueError("gravity, force and wind must be 2D in the window")
    offered = settings_of(physics, units)
    unseen = {
        "gravity": physics.gravity_or_default[0],
        "force": (physics.force or (0, 0))[1],
        "wind": (physics.wind or (0, 0))[1],
    }
    try:
        for name, setting in offered.items():
            label = "gravity (downward)" if name == "gravity" else name
            replace(setting, label=label).check(read(physics, name, units))
            if name in unseen:
                number(f"{name} (its other part)", unseen[name], -setting.most, setting.most)
        if "dt" not in offered:
            number("dt", physics.dt * tick_of(physics), 1 / 240, 0.1)
    except ValueError as error:
        raise ValueError(f"{error}: that is the window's range, in {units}") from None
