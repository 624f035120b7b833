"""The terms that a scene is written in: a unit of length, the way y points, and a unit of time."""

from dataclasses import dataclass

from sandbox.engines.engine import Engine
from sandbox.engines.physics import Physics

# Metres in each unit, and its symbol. A pixel has no true size, so 100 are taken to the metre.
LENGTHS = {
    "metre": (1.0, "m"),
    "centimetre": (0.01, "cm"),
    "pixel": (0.01, "px"),
    "block": (1.0, "blocks"),
    "stud": (0.28, "studs"),
}

_FRAME = 1 / 60  # Seconds.


@dataclass(frozen=True)
class Units:
    length: str = "metre"
    y_down: bool = False

    def __str__(self) -> str:
        return f"{self.length}s, y {'down' if self.y_down else 'up'}"

    @property
    def metres(self) -> float:
        """In one unit of length."""
        return LENGTHS[self.length][0]

    @property
    def symbol(self) -> str:
        return LENGTHS[self.length][1]

    @property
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
