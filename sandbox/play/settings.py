"""The numbers that the panel offers, and the range of each that the window is built for."""

import math
from dataclasses import dataclass, replace
from functools import cache

from sandbox.arguments import number
from sandbox.engines.drag_units import KEPT, LOST, PER_FRAME, RATE
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES

# Per frame, 1/6 is the most that Matter.js takes at the longest timestep.
_MOST_DRAG = {RATE: 60.0, LOST: 1.0, KEPT: 1.0, PER_FRAME: 0.16}
WINDOW_ENGINES = [name for name, preset in ENGINES.items() if preset.drag_unit in _MOST_DRAG]


@dataclass(frozen=True, eq=False)
class Setting:
    name: str
    label: str
    unit: str
    least: float
    most: float
    decimals: int
    curve: float = 1.0  # Above 1, more of the slider goes to small values.

    def share(self, value: float) -> float:
        """How far along its slider a value is."""
        return math.pow((value - self.least) / (self.most - self.least), 1 / self.curve)

    def value_at(self, share: float) -> float:
        value = self.least + (self.most - self.least) * min(max(share, 0.0), 1.0) ** self.curve
        return float(round(value, self.decimals)) + 0.0

    def check(self, value: float) -> float:
        return number(self.label, value, self.least, self.most)


SPEED = Setting("speed", "Speed", "m/s", 1, 100, 1, 1.5)
ANGLE = Setting("angle", "Angle", "degrees", -180, 180, 0)
AIM_SETTINGS = (
    SPEED,
    ANGLE,
    Setting("spin", "Spin", "rad/s", -100, 100, 0),
    Setting("bounces", "Bounces drawn", "", 0, 10, 0),
)


@cache
def physics_settings(engine: str) -> tuple[Setting, ...]:
    preset = ENGINES[engine]
    unit = preset.drag_unit
    curve = {RATE: 4.0, PER_FRAME: 2.0}.get(unit, 1.0)
    return (
        Setting("drag", preset.drag_name, unit.short, 0, _MOST_DRAG[unit], 3, curve),
        Setting("quadratic_drag", "Quadratic drag", "1/m", 0, 1, 4, 4),
        Setting("gravity", "Gravity", "m/s²", 0, 50, 1, 1.5),
        Setting("force", "Wind", "N", -20, 20, 1),
        Setting("mass", "Mass", "kg", 0.1, 100, 1, 3),
        Setting("dt", "Timestep", "s", 0.005, 0.1, 3, 2),
    )


def read(physics: Physics, name: str) -> float:
    """The panel shows gravity's downward part and the force's sideways part."""
    if name == "gravity":
        return float(0.0 - physics.gravity_or_default[1])
    if name == "force":
        return physics.force[0] if physics.force else 0.0
    return float(getattr(physics, name))


def with_value(physics: Physics, name: str, value: float) -> Physics:
    if name == "gravity":
        return replace(physics, gravity=(physics.gravity_or_default[0], -value))
    if name == "force":
        return replace(physics, force=(value, physics.force[1] if physics.force else 0.0))
    return replace(physics, **{name: value})  # type: ignore[arg-type]


def with_engine(physics: Physics, engine: str) -> Physics:
    """The same drag in the new engine's terms, and its timestep unless the user has chosen one."""
    preset = ENGINES[engine]
    drag = preset.drag_unit.from_rate(physics.drag_rate) - (preset.project_drag or 0.0)
    return Physics(
        engine,
        None if physics.dt == physics.preset.dt else physics.dt,
        physics.gravity,
        min(max(round(drag, 12), 0.0), _MOST_DRAG[preset.drag_unit]),
        physics.quadratic_drag,
        physics.force,
        physics.mass,
    )


def check_in_range(physics: Physics) -> None:
    if physics.dimensions == 3:
        raise ValueError("gravity and force must be 2D in the window")
    try:
        for setting in physics_settings(physics.engine):
            label = {"gravity": "gravity (downward)", "force": "force (sideways)"}.get(setting.name)
            number(label or setting.name, read(physics, setting.name), setting.least, setting.most)
        number("gravity (sideways)", physics.gravity_or_default[0], -50, 50)
        number("force (upward)", physics.force[1] if physics.force else 0.0, -20, 20)
    except ValueError as error:
        raise ValueError(f"{error}: that is the window's range, in metres with y up") from None
