"""A Physics as the panel shows it: single numbers, each within the window's range."""

import math
from dataclasses import replace
from functools import lru_cache

from sandbox.arguments import number
from sandbox.engines import drag_units
from sandbox.engines.physics import Physics
from sandbox.engines.rules.step import axes_of_g, read_step
from sandbox.engines.rules.syntax import AXES
from sandbox.play import words
from sandbox.play.settings import STRONGEST_PULL, Setting
from sandbox.scenes.units import Terms, Units, fitted, own_limit, tick_of

# The top of each drag's slider, and its curve. At the longest timestep Matter.js takes 1/6 at most.
_DRAGS = {
    drag_units.RATE: (60.0, 4.0),
    drag_units.AS_TYPED: (60.0, 4.0),
    drag_units.PER_FRAME: (0.16, 2.0),
    drag_units.LOST_A_TICK: (0.16, 2.0),
    drag_units.KEPT_A_TICK: (1.0, 0.1),
    drag_units.SLOWING: (100.0, 2.0),  # m/s².
}
_SHARE = 1.0, 1.0


def settings_of(physics: Physics, units: Units) -> dict[str, Setting]:
    offered = _settings(physics.engine, physics.step, Terms(units, tick_of(physics)))
    return {setting.name: setting for setting in offered}


@lru_cache(maxsize=8)
def _settings(engine: str, step: str | None, terms: Terms) -> tuple[Setting, ...]:
    """Only those that the engine or the typed step would feel."""
    rule = None if step is None else read_step(step)
    preset = Physics(engine).preset
    preset = preset if step is None else preset.with_step(step)
    felt = axes_of_g(rule) if rule else set(AXES)
    length, time, speed = terms.units.symbol, words.time_unit(terms), words.speed_unit(terms)
    pull, feels_all = terms.factor("acceleration"), felt >= {"x", "y"}
    found = []

    def offer(is_felt: object, setting: Setting, tip: str, factor: float = 1.0) -> None:
        if is_felt:
            found.append(replace(setting.scaled(factor), tip=tip))

    unit = f"{length}/{time}²" if preset.gravity_scale == 1 else "gravity.y"
    gravity = Setting("gravity", "Gravity", unit, 0, STRONGEST_PULL, 1, 2)
    offer("y" in felt, gravity, "The pull towards the ground", pull / preset.gravity_scale)
    offer(
        not rule or "dt" in rule.mentions,
        Setting("dt", "Timestep", time, 1 / 240, 0.1, 3, 2),
        "How long each step is. The longer, the farther a textbook line strays. You can type 1/60",
        terms.factor("time"),
    )
    kind = preset.drag_unit
    most, curve = _DRAGS.get(kind, _SHARE)
    drag = Setting("drag", preset.drag_name, kind.short, 0, most, 3, curve)
    tip = f"Drag, as you would type it into the engine: {preset.drag_meaning}"
    factor = pull if kind is drag_units.SLOWING else 1.0
    if kind.is_per_axis:
        offer(True, replace(drag, label="drag x"), tip, factor)
        offer(True, replace(drag, name="drag_y", label="drag y"), tip, factor)
    else:
        offer("drag" in rule.mentions if rule else kind.most, drag, tip)
    offer(
        feels_all,
        Setting("quadratic_drag", "Quadratic drag", f"1/{length}", 0, 1, 4, 4),
        "Real air's drag, which grows with the square of the speed",
        terms.factor("per length"),
    )
    offer(
        feels_all or (rule and "wind" in rule.mentions),
        Setting("wind", "Wind", speed, -50, 50, 1),
        "The air's sideways speed. It acts through quadratic drag",
        terms.factor("speed"),
    )
    unit = "N" if pull == 1 else f"kg·{length}/{time}²"
    force = Setting(
        "force", "Sideways force", unit if preset.force_scale == 1 else "force.x", -20, 20, 1
    )
    offer("x" in felt, force, "A steady push in every step", pull / preset.force_scale)
    mass = Setting("mass", "Mass", "kg", 0.1, 100, 1, 3)
    offer(True, mass, "A heavier ball feels a force less, and hits crates harder")
    offer(
        rule and "max_speed" in rule.mentions,
        Setting("max_speed", "max_speed", speed, 1, 200, 1, 1.5),
        "The number that your step reads as max_speed",
        terms.factor("speed"),
    )
    return tuple(found)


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


def fall(physics: Physics, pull: complex, units: Units) -> float:
    """The downward part of an acceleration, in m/s²."""
    return -units.to_metres(pull).imag / tick_of(physics) ** 2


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
