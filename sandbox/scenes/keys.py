"""The keys of a scene file, each with its range and default. docs/scenes.md describes them."""

import math
import re
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import Any, NamedTuple

from sandbox.arguments import choice, number, refuse, typed_number, whole_number
from sandbox.ballistics.models import MODELS
from sandbox.engines.physics import Physics
from sandbox.scenes.scene import EXTENT
from sandbox.scenes.units import LENGTHS, Dimension, Terms, Units, tidy

VERSION = 2
BODIES = ("wall", "ramp", "bumper", "crate", "target")
LONGEST_TITLE = 40

_REQUIRED = object()
ROUNDING = 1e-7  # A value at its bound stays within it through any change of units.

Table = dict[str, Any]


class Measure(NamedTuple):
    """A number or a pair, with its range and default in metres and seconds, y up."""

    dimension: Dimension
    least: float
    most: float
    default: Any = _REQUIRED

    def read(self, name: str, value: Any, terms: Terms) -> complex:
        bounds = terms.bounds(self.dimension, self.least, self.most)
        if self.dimension in ("point", "size"):
            return two_numbers(name, value, *bounds)
        return one_number(name, value, *bounds)

    def default_in(self, terms: Terms) -> Any:
        if self.default is None or self.default is _REQUIRED:
            return self.default
        if self.dimension == "point":
            return terms.units.from_metres(self.default)
        scaled = self.default * terms.factor(self.dimension)
        return scaled if self.dimension == "size" else tidy(scaled)


class Plain(NamedTuple):
    """A value that is the same in any units."""

    check: Callable[[str, Any], Any] = lambda _name, value: value
    default: Any = None

    def read(self, name: str, value: Any, _terms: Terms) -> Any:
        return self.check(name, value)

    def default_in(self, _terms: Terms) -> Any:
        return self.default


def one_number(name: str, value: Any, least: float = -1e12, most: float = 1e12) -> float:
    """TOML has no fractions, so "1/60" comes in quotes."""
    if isinstance(value, str):
        try:
            value = typed_number(value)
        except ValueError:
            raise refuse(name, "a number", value) from None
    for bound in (least, most):
        if isinstance(value, float) and math.isclose(value, bound, rel_tol=ROUNDING):
            return float(bound)
    return number(name, value, least, most)


def two_numbers(name: str, value: Any, least: float = -1e12, most: float = 1e12) -> complex:
    if not (isinstance(value, list) and len(value) == 2):
        raise refuse(name, "two numbers, as in [3, 1.5]", value)
    return complex(*(one_number(name, part, least, most) for part in value))


def _text(name: str, value: Any, longest: int) -> str:
    if not (
        isinstance(value, str) and len(value) <= longest and not re.search(r"[\x00-\x1f]", value)
    ):
        raise refuse(name, f"one line of text in quotes, of up to {longest} characters", value)
    return value.strip()


def _models(name: str, value: Any) -> tuple[str, ...]:
    if not (isinstance(value, list) and value):
        raise refuse(name, 'a list of models, as in ["parabola"]', value)
    return tuple(choice(name, model, MODELS) for model in value)


def _length(name: str, value: Any) -> str:
    if isinstance(value, str):
        value = value.strip().lower().removesuffix("s").replace("meter", "metre")
    return choice(name, value, LENGTHS)


def _switch(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise refuse(name, "true or false", value)
    return value


def _point(default: Any = _REQUIRED) -> Measure:
    return Measure("point", -EXTENT, EXTENT, default)


def _surface(restitution: float, friction: float) -> dict[str, Measure]:
    return {
        "restitution": Measure("plain", 0, 1, restitution),
        "friction": Measure("plain", 0, 2, friction),
    }


_TURN = Measure("angle", -360, 360, 0.0)
_SHOT = {
    "at": _point(1j),
    "speed": Measure("speed", 1, 100, 20.0),
    "angle": Measure("angle", -180, 180, 45.0),
    "spin": Measure("spin", -100, 100, 0.0),
}
KEYS: dict[str, dict[str, Measure | Plain]] = {
    "": {
        "version": Plain(partial(whole_number, least=1, most=1000), _REQUIRED),
        "title": Plain(partial(_text, longest=LONGEST_TITLE)),
        **{name: Plain() for name in ("challenge", "units")},
        **{name: Plain(default={}) for name in ("physics", "cannon", "ground")},
        **{name: Plain(default=[]) for name in (*BODIES, "pin")},
    },
    "units": {"length": Plain(_length), "y_down": Plain(_switch)},
    "physics": {setting.name: Plain() for setting in fields(Physics)},
    "cannon": {
        **_SHOT,
        "top_speed": Measure("speed", 1, 100, 100.0),
        "ball_radius": Measure("length", 0.05, 2, 0.25),
    },
    "ground": {"height": Measure("height", -EXTENT, EXTENT, 0.0), **_surface(0.6, 0.4)},
    "wall": {
        "at": _point(),
        "size": Measure("size", 0.01, EXTENT),
        "angle": _TURN,
        **_surface(0.6, 0.4),
    },
    "ramp": {"from": _point(), "to": _point(), **_surface(0.6, 0.4)},
    "bumper": {"at": _point(), "radius": Measure("length", 0.1, 100, 1.0), **_surface(0.95, 0.1)},
    "crate": {
        "at": _point(),
        "size": Measure("size", 0.2, 50, 1 + 1j),
        "angle": _TURN,
        "mass": Measure("plain", 0.1, 100, 0.5),
        **_surface(0.15, 0.8),
    },
    "target": {
        "at": _point(),
        "radius": Measure("length", 0.05, 20, 0.7),
        "to": _point(None),
        "speed": Measure("speed", 0.01, 100, None),
    },
    "pin": {
        **_SHOT,
        "model": Plain(partial(choice, options=MODELS), "discrete"),
        "physics": Plain(default={}),
    },
    "challenge": {
        "goal": Plain(partial(_text, longest=120), _REQUIRED),
        "lesson": Plain(partial(_text, longest=200), ""),
        "shots": Plain(partial(whole_number, least=1, most=99), 3),
        "models": Plain(_models, tuple(MODELS)),
        "topple_below": Measure("height", -EXTENT, EXTENT, None),
        "par": Plain(partial(whole_number, least=1, most=99)),
        "line": Measure("time", 0, 30, None),
        "solver": Plain(_switch, True),
        "one_ball": Plain(_switch, False),
        "rival": Plain(_models),
    },
}
METRES = Terms(Units())


def read_table(kind: str, given: Any, terms: Terms = METRES, label: str | None = None) -> Table:
    """Every key of a table, checked, with the defaults filled in."""
    label = label or kind
    prefix, keys = f"{label}." if label else "", KEYS[kind]
    if not isinstance(given, dict):
        raise refuse(label, f"a table, as in [{kind}]", given)
    checked = {}
    for key, value in given.items():
        name = key.strip().lower()
        if name not in keys:
            raise ValueError(f"unknown key {prefix + key!r}; expected one of {', '.join(keys)}")
        if name in checked:
            raise ValueError(f"{prefix}{name} is given twice, in different letter case")
        checked[name] = keys[name].read(prefix + name, value, terms)
    for name, rule in keys.items():
        if checked.setdefault(name, rule.default_in(terms)) is _REQUIRED:
            raise ValueError(f"{prefix}{name} is missing")
    return checked


def written_table(kind: str, table: Table, terms: Terms) -> Table:
    """What `read_table` makes `table` from: plain lists and numbers, less the defaults."""
    written = {name: _written(value) for name, value in table.items()}
    return {
        name: written[name]
        for name, rule in KEYS[kind].items()
        if name in written and written[name] != _written(rule.default_in(terms))
    }


def _written(value: Any) -> Any:
    if isinstance(value, complex):
        return [_written(value.real), _written(value.imag)]
    if isinstance(value, float):
        value = tidy(round(value, 11))
        return int(value) if value.is_integer() else value
    return list(value) if isinstance(value, tuple) else value
