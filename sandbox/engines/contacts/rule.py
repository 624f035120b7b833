"""A contact rule as a value, and all that its text may use."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

from sandbox.engines.rules.reading import read_rule
from sandbox.engines.rules.syntax import Rule, Signatures

Numbers: TypeAlias = dict[str, float]

# The fields of Physics that tune a rule. The first three hold a length, in the engine's own unit.
TUNABLE = ("bounce_threshold", "contact_offset", "slop", "angular_drag", "max_spin")
_LENGTHS = TUNABLE[:3]

DISC, SPHERE = 0.5, 0.4  # Moments of inertia, over m·r².

_SURFACE = "number vector number number"
OUTSIDE: Signatures = {
    # v -> the move and the next velocity, with nothing in the way.
    "free_step": {"vector": "vector vector"},
    "speed_limit": {"vector": "vector"},
    # x, reach -> gap, n, e, mu. If no solid is within reach, any greater gap will do.
    "nearest": {"vector number": _SURFACE},
    # x, move, radius -> the part of the move that is made (1 if all), n, e, mu. A solid that the
    # ball already touches counts, at 0, only if the move goes into it.
    "sweep": {"vector vector number": _SURFACE},
    # x, n, speed towards the solid, part of the step that has passed. Tells of a bounce.
    "touched": {"vector vector number number": "nothing"},
}
SETTINGS = {"g": "vector", "wind": "vector"} | dict.fromkeys(
    ("dt", "drag", "quadratic_drag", "mass", "radius", "inertia", "unit", "margin", *TUNABLE),
    "number",
)


@dataclass(frozen=True, eq=False)
class ContactRule:
    """The text ends in `contact_step(x, v, w)`: one whole step, from a position, a velocity and a
    spin to the next. Farther than `margin` from all solids, that is `free_step` and `free_spin`."""

    text: str
    inertia: float = DISC
    defaults: Numbers = field(default_factory=dict)  # For those of TUNABLE that the engine has.
    margin: Callable[[Numbers], float] = lambda _: 0.0  # From the other settings.
    skin: float = 0.0  # The engine's polygons are this much larger all round than they are drawn.
    approximates_angles: bool = False  # Its walls stand as Box2D v3's b2MakeRot turns them.
    has_unit: bool = True  # If not, its lengths are taken as they are in a scene of any unit.
    continuous: str = ""  # How its users turn on continuous collision, if they can.
    recordings: tuple[str, ...] = ()  # In assets/bounces.

    def read(self, substeps: int) -> Rule:
        return _read(self.text, substeps)

    def settings(self, given: Numbers, radius: float, unit: float) -> Numbers:
        """`unit` is the engine's own unit of length, in those that `radius` is in."""
        unit = unit if self.has_unit else 1.0
        tuned = self.defaults | given
        numbers = {name: tuned[name] * (unit if name in _LENGTHS else 1) for name in self.defaults}
        numbers |= {"radius": radius, "inertia": self.inertia * radius**2, "unit": unit}
        return numbers | {"margin": self.margin(numbers), "skin": self.skin * unit}


@lru_cache(maxsize=64)
def _read(text: str, substeps: int) -> Rule:
    return read_rule(text.replace("{substeps}", str(substeps)), SETTINGS, OUTSIDE)
