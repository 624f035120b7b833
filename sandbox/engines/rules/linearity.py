"""Proves a step linear, or declines to.

The step is run once on symbols: each vector is held as its shares of x, v and g. Adding and
scaling keep that form. Every other way to use a vector stops the run, so if it finishes, no number
and no branch depended on the state, and the shares hold for every flight.
"""

from typing import Any, NamedTuple, NoReturn

from sandbox.engines.rules.algebra import SOLID, Algebra
from sandbox.engines.rules.running import bind
from sandbox.engines.rules.syntax import AXES, Rule
from sandbox.numeric import Vector3


class LinearStep(NamedTuple):
    """v' = a·v + b·g and x' = x + c·v + d·g."""

    a: float
    b: float
    c: float
    d: float


class _NotLinearError(Exception):
    pass


def _stop(*_: object) -> NoReturn:
    raise _NotLinearError


_OF_NUMBERS = {name: SOLID.functions[name] for name in ("pow", "exp", "sqrt", "abs")}
_SYMBOLS = Algebra(dict.fromkeys(SOLID.functions, _stop) | _OF_NUMBERS | {"size": abs})
_X, _V, _G = Vector3(1.0, 0.0, 0.0), Vector3(0.0, 1.0, 0.0), Vector3(0.0, 0.0, 1.0)
_DIRECTIONAL = {f"{name}()" for name in ("vector", *AXES, *(f"with_{axis}" for axis in AXES))}


def linear_step(step: Rule, settings: dict[str, float]) -> LinearStep | None:
    """Below the engine's speed limit, and in still air."""
    given: dict[str, Any] = {"g": _G, "wind": _G * 0.0, "speed_limit": lambda v: v, **settings}
    try:
        x, v = bind(step, _SYMBOLS, given, watch=True)(_X, _V)
    except _NotLinearError:
        return None
    return LinearStep(a=v.y, b=v.z, c=x.y, d=x.z)


def treats_directions_alike(step: Rule) -> bool:
    """Such a step can only combine v and g, so it keeps a flight in their plane."""
    return not step.mentions & _DIRECTIONAL
