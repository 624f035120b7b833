"""Settings that are fine as numbers, but that the chosen engine or step cannot take."""

from functools import partial
from typing import TYPE_CHECKING, Any

from sandbox.arguments import LARGEST, SMALLEST, number, refuse
from sandbox.engines.drag_units import LOST
from sandbox.engines.engine import Engine
from sandbox.engines.rules.linearity import LinearStep
from sandbox.engines.rules.step import axes_of_g, read_step
from sandbox.engines.rules.syntax import AXES, Rule
from sandbox.engines.whole_step import fall_from_rest
from sandbox.numeric import dot

if TYPE_CHECKING:
    from sandbox.engines.physics import Physics


def checked_drag(drag: Any, preset: Engine, engine: str) -> float | tuple[float, float]:
    unit = preset.drag_unit
    check = partial(number, "drag", least=0.0, most=unit.most)
    try:
        if unit.is_per_axis and hasattr(drag, "__len__") and len(drag) == 2:
            return check(drag[0]), check(drag[1])
        return check(drag)
    except ValueError as error:
        if isinstance(drag, tuple) and not unit.is_per_axis:
            raise refuse("drag", "one number, with a point for its decimals", drag) from None
        if not unit.most:
            raise refuse("drag", f"0 for {engine}, which has none", drag) from None
        raise ValueError(f"{error}: in {engine} it is {preset.drag_meaning}") from None


def checked_tuning(name: str, value: object, preset: Engine, engine: str) -> float | None:
    """One of the settings of an engine's contact rule."""
    if value is None:
        return None
    known = preset.contact.defaults if preset.contact else {}
    if name not in known:
        others = f"; it has {', '.join(known)}" if known else ""
        raise ValueError(f"{name} is not a contact setting of {engine}{others}")
    least = SMALLEST if name in ("slop", "max_spin") else 0.0
    is_fraction = name == "angular_drag" and preset.drag_unit is LOST
    return number(name, value, least, 1.0 if is_fraction else LARGEST)


def check_engine_allows(physics: "Physics", shares: LinearStep | None) -> None:
    preset = physics.preset
    if physics.substeps > 1 and preset.substeps == 1:
        raise refuse("substeps", f"1 for {physics.name}, which has none", physics.substeps)
    if physics.project_drag is not None and preset.project_drag is None:
        raise ValueError(f"project_drag is a setting of godot alone, not of {physics.name}")
    if physics.step is not None:
        _check_step_feels_g(physics, read_step(physics.step))
    elif shares and shares.a < -1e-12:
        raise ValueError(
            f"drag {physics.drag} is too high for {physics.engine} at dt {physics.dt:g}: each step "
            f"would multiply the velocity by {shares.a:.3g} and so reverse the motion"
        )


def _check_step_feels_g(physics: "Physics", step: Rule) -> None:
    if "max_speed" in step.mentions and physics.max_speed is None:
        raise ValueError("step reads max_speed, so give one")
    felt = axes_of_g(step)
    pushes = {
        "gravity": physics.gravity_or_default if felt else physics.gravity,
        "force": physics.force,
        "quadratic_drag": (physics.quadratic_drag, physics.quadratic_drag),
    }
    for name, push in pushes.items():
        for axis, part in zip(AXES, push or (), strict=False):
            if part and axis not in felt:
                raise ValueError(
                    f"step never reads g{f'.{axis}' if felt else ''}, so it would ignore the "
                    f"{name}: write v += g*dt"
                )
    g = physics.acceleration
    if felt and dot(fall_from_rest(physics.rule, physics.rule_settings, g), g) < 0:
        raise ValueError(
            "step makes the body fall against its gravity: write v += g*dt, and give a gravity "
            "that points down"
        )
