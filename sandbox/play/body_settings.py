"""The numbers that the panel offers for a body, which are its keys in a scene file."""

from functools import lru_cache

from sandbox.play import words
from sandbox.play.settings import Setting
from sandbox.scenes.keys import KEYS, Measure
from sandbox.scenes.units import Terms

_PAIRS = {"at": ("x", "y"), "size": ("Width", "Height")}
_TIPS = {
    "restitution": "How much of its speed a ball keeps as it bounces off: 0 is dead, 1 is perfect",
    "friction": "How much the surface grips a ball, trading its speed for spin",
    "top_speed": "The most that the cannon can give",
}


@lru_cache(maxsize=16)
def body_settings(kind: str, names: tuple[str, ...], terms: Terms) -> tuple[Setting, ...]:
    """A pair makes two, named as in "at x" and "at y"."""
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
