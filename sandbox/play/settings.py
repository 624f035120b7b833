"""The numbers that the panel offers, each with the range that the window is built for."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from sandbox.arguments import number
from sandbox.play import words
from sandbox.scenes.keys import KEYS, Measure
from sandbox.scenes.units import Terms, tidy

LEAST_SPEED = 1.0  # m/s.
STRONGEST_PULL = 100.0  # m/s².

_PAIRS = {"at": ("x", "y"), "size": ("Width", "Height")}
_TIPS = {
    "restitution": "How much of its speed a ball keeps as it bounces off: 0 is dead, 1 is perfect",
    "friction": "How much the surface grips a ball, trading its speed for spin",
    "top_speed": "The most that the cannon can give",
}


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    unit: str
    least: float
    most: float
    decimals: int
    curve: float = 1.0  # Above 1, more of the slider goes to small values.
    tip: str = ""
    of: Literal["aim", "physics", "body"] = "physics"

    def scaled(self, factor: float) -> "Setting":
        """From metres and seconds into a scene's terms."""
        least, most = tidy(self.least * factor), tidy(self.most * factor)
        decimals = self.decimals - math.floor(math.log10(factor) + 0.3)
        return replace(self, least=least, most=most, decimals=decimals)

    def held(self, value: float) -> float:
        return min(max(value, self.least), self.most)

    def share(self, value: float) -> float:
        """How far along its slider a value is."""
        return math.pow((self.held(value) - self.least) / (self.most - self.least), 1 / self.curve)

    def value_at(self, share: float) -> float:
        value = self.least + (self.most - self.least) * min(max(share, 0.0), 1.0) ** self.curve
        return self.held(float(round(value, self.decimals)) + 0.0 if 0 < share < 1 else value)

    def check(self, value: float) -> float:
        """The bounds are shown rounded, and what is shown can be typed."""
        is_near = math.isclose(value, self.held(value), rel_tol=1e-3)
        return number(self.label, self.held(value) if is_near else value, self.least, self.most)


@lru_cache(maxsize=8)
def aim_settings(terms: Terms) -> tuple[Setting, ...]:
    turns = "clockwise, since y points down" if terms.units.y_down else "anticlockwise"
    speed = Setting("speed", "Speed", words.speed_unit(terms), LEAST_SPEED, 100, 1, 1.5)
    spin = Setting("spin", "Spin", f"rad/{words.time_unit(terms)}", -100, 100, 0)
    tips = {
        speed.scaled(terms.factor("speed")): "How fast the ball leaves the cannon",
        Setting("angle", "Angle", "degrees", -180, 180, 0): f"From the x axis, {turns}",
        spin.scaled(terms.tick): f"It changes only how the ball bounces. Positive is {turns}",
        Setting("bounces", "Bounces drawn", "", 0, 10, 0): "How many the line looks ahead",
    }
    return tuple(replace(setting, tip=tip, of="aim") for setting, tip in tips.items())


@lru_cache(maxsize=16)
def body_settings(kind: str, names: tuple[str, ...], terms: Terms) -> tuple[Setting, ...]:
    """A body's keys in a scene file. A pair makes two, named as in "at x" and "at y"."""
    found = []
    for name in names:
        rule = KEYS[kind][name]
        if not isinstance(rule, Measure) or (
            kind == "cannon" and name in ("speed", "angle", "spin")
        ):
            continue
        unit = {"plain": "", "angle": "degrees", "speed": words.speed_unit(terms)}.get(
            rule.dimension, terms.units.symbol
        )
        label = name.replace("_", " ").capitalize()
        labels = {name: label}
        if rule.dimension in ("point", "size"):
            both = _PAIRS.get(name, (f"{label} x", f"{label} y"))
            labels = dict(zip((f"{name} x", f"{name} y"), both, strict=True))
        bounds = terms.bounds(rule.dimension, rule.least, rule.most)
        tip = _TIPS.get(name, f"In {unit}" if unit else "")
        found += [
            Setting(key, shown, "", *bounds, 2, 1, tip, "body") for key, shown in labels.items()
        ]
    return tuple(found)
