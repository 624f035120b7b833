"""The settings that a game gives an exported file at run time, in its engine's own numbers."""

import math
from dataclasses import replace
from typing import NamedTuple

from sandbox.engines.physics import Physics, checked
from sandbox.engines.presets import ENGINES
from sandbox.engines.rules.syntax import Kind
from sandbox.export.stepping import engine_step
from sandbox.numeric import ZERO, scaled

_USUALLY_3D = {"unity", "unreal", "unreal-projectile", "godot-3d", "godot-jolt", "jolt", "rapier"}
_USUALLY_3D |= {"bullet", "cannon", "havok", "minecraft-arrow", "minecraft-thrown", "roblox"}


class Setting(NamedTuple):
    name: str
    value: float | tuple[float, ...]

    @property
    def kind(self) -> Kind:
        return "vector" if isinstance(self.value, tuple) else "number"


def settings_of(physics: Physics) -> list[Setting]:
    """Those that the step needs. Gravity takes in any constant force."""
    preset, size, reads = physics.preset, physics.dimensions or 2, engine_step(physics).mentions
    gravity = physics.gravity_or_default
    if physics.force:
        gravity = scaled(physics.acceleration, 1 / preset.gravity_scale)
    has_air, has_limit = physics.quadratic_drag, reads & {"speed_limit()", "max_speed"}
    candidates: list[tuple[str, float | tuple[float, ...], object]] = [
        ("dt", physics.dt, True),
        ("drag", physics.drags[0], "drag" in reads),
        ("drag_y", physics.drags[1], "drag_y" in reads),
        ("gravity", gravity[:size], True),
        ("quadratic_drag", physics.quadratic_drag, has_air or "quadratic_drag" in reads),
        ("wind", physics.wind or ZERO[:size], has_air or "wind" in reads),
        ("max_speed", physics.speed_limit, has_limit and not max_travel(physics)),
    ]
    return [Setting(name, value) for name, value, is_needed in candidates if is_needed]


def max_travel(physics: Physics) -> float | None:
    """Where the limit is a distance, it must follow the dt that the game gives."""
    travel = physics.preset.max_travel
    return travel if physics.max_speed is None and travel < math.inf else None


def as_exported(physics: Physics) -> Physics:
    """In the engine's own numbers and, unless the settings say otherwise, its usual dimensions."""
    if checked(physics).engine == "matter" and physics.step is None:
        physics = _in_matters_units(physics)
    has_no_engine = physics.step is not None and physics.engine == "unity"  # The default.
    return physics.sized(3 if physics.engine in _USUALLY_3D and not has_no_engine else 2)


def _in_matters_units(physics: Physics) -> Physics:
    own = ENGINES["matter-units"]
    frame = own.tick

    def converted(vector: tuple[float, ...] | None, factor: float) -> tuple[float, ...] | None:
        return vector and tuple(float(f"{part * factor:.12g}") for part in vector)

    return replace(
        physics,
        engine="matter-units",
        dt=round(physics.dt / frame, 12),
        gravity=converted(physics.gravity, frame**2 / own.gravity_scale),
        force=converted(physics.force, frame**2 / own.force_scale),
        wind=converted(physics.wind, frame),
        max_speed=physics.max_speed and physics.max_speed * frame,
    )
