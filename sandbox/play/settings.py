"""The numbers that the panel offers, each with the range that the window is built for."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from sandbox.arguments import number
from sandbox.engines import drag_units
from sandbox.engines.physics import Physics
from sandbox.engines.rules.step import axes_of_g, read_step
from sandbox.engines.rules.syntax import AXES
from sandbox.play import words
from sandbox.scenes.units import Terms, tidy

LEAST_SPEED = 1.0  # m/s.
STRONGEST_PULL = 100.0  # m/s².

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


@lru_cache(maxsize=8)
def physics_settings(engine: str, step: str | None, terms: Terms) -> tuple[Setting, ...]:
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
    force = Setting("force", "Sideways force", "N" if pull == 1 else "", -20, 20, 1)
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
