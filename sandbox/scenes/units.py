"""The terms that a scene is written in: a unit of length, the way y points, and a unit of time."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from sandbox.arguments import LARGEST
from sandbox.engines.engine import Engine
from sandbox.engines.physics import Physics
from sandbox.engines.rules.step import axes_of_g, read_step

# Metres in each unit, and its symbol. A pixel has no true size, so 100 are taken to the metre.
LENGTHS = {
    "metre": (1.0, "m"),
    "centimetre": (0.01, "cm"),
    "pixel": (0.01, "px"),
    "block": (1.0, "blocks"),
    "stud": (0.28, "studs"),
}

Dimension = Literal[
    "plain",
    "length",
    "size",
    "point",
    "height",
    "angle",
    "time",
    "spin",
    "speed",
    "acceleration",
    "per length",
]

_FRAME = 1 / 60  # Seconds.


@dataclass(frozen=True)
class Units:
    length: str = "metre"
    y_down: bool = False

    def __str__(self) -> str:
        return f"{self.length}s, y {'down' if self.y_down else 'up'}"

    @cached_property
    def metres(self) -> float:
        """In one unit of length."""
        return LENGTHS[self.length][0]

    @property
    def symbol(self) -> str:
        return LENGTHS[self.length][1]

    @cached_property
    def up(self) -> float:
        """The sign of y away from the ground: y·up is a height."""
        return -1.0 if self.y_down else 1.0

    def from_metres(self, point: complex) -> complex:
        """A point or a vector that is in metres with y up, in these units."""
        return complex(point.real, point.imag * self.up) / self.metres

    def to_metres(self, point: complex) -> complex:
        return complex(point.real, point.imag * self.up) * self.metres

    def per_unit_of(self, engine: Engine) -> float:
        """How many of these make one of the engine's own, which its tolerances are in."""
        return usual_units(engine).metres / self.metres


def usual_units(engine: Engine) -> Units:
    return Units(engine.length_unit, y_down=engine.gravity[1] > 0)


def tick_of(physics: Physics) -> float:
    """Seconds in the unit of time that `dt` and every speed are counted in.

    A typed step that never reads dt counts in frames, which are played at 60 a second.
    """
    if physics.preset.tick == 1 and physics.step is not None and physics.preset.dt == 1:
        return _FRAME if physics.dt == 1 else 1.0
    return physics.preset.tick


class Terms(NamedTuple):
    """Units of length and of time together, which is enough to scale any quantity."""

    units: Units
    tick: float = 1.0

    def factor(self, dimension: Dimension) -> float:
        """What 1 in metres and seconds, with y up, comes to."""
        length, up, tick = 1 / self.units.metres, self.units.up, self.tick
        return {
            "plain": 1.0,
            "length": length,
            "size": length,
            "point": length,  # Its y is a height.
            "height": length * up,
            "angle": up,
            "time": 1 / tick,
            "spin": tick * up,
            "speed": length * tick,
            "acceleration": length * tick**2,
            "per length": 1 / length,
        }[dimension]

    def bounds(self, dimension: Dimension, least: float, most: float) -> tuple[float, float]:
        low, high = sorted(tidy(bound * self.factor(dimension)) for bound in (least, most))
        return low, high


def tidy(value: float) -> float:
    """Without the last digits that a change of units leaves: 981, not 980.9999999999999."""
    return float(f"{value:.13g}") + 0.0


def reads_gravity(step: str | None) -> bool:
    """A typed step may make its own gravity, and then takes none."""
    return step is None or bool(axes_of_g(read_step(step)))


def own_limit(physics: Physics, units: Units) -> float:
    """The engine's speed limit, which is in the engine's own unit, in `units`."""
    preset = physics.preset
    return tidy(min(preset.max_speed, preset.max_travel / physics.dt) * units.per_unit_of(preset))


def fitted(physics: Physics, units: Units) -> Physics:
    """Where gravity or the speed limit was left out, the engine's own, turned into `units`."""
    usual = usual_units(physics.preset)
    if "gravity" not in physics.given and units != usual and reads_gravity(physics.step):
        gravity = units.from_metres(usual.to_metres(complex(*physics.gravity_or_default[:2])))
        physics = replace(physics, gravity=(tidy(gravity.real), tidy(gravity.imag)))
    if physics.max_speed is None and units.metres != usual.metres and physics.speed_limit < LARGEST:
        physics = replace(physics, max_speed=own_limit(physics, units))
    return physics
