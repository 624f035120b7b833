"""Quantities as the window writes them, in a scene's own terms."""

from sandbox.scenes.units import Terms, Units
from sandbox.world.events import Fault


def time_unit(terms: Terms) -> str:
    return "s" if terms.tick == 1 else "tick"


def speed_unit(terms: Terms) -> str:
    return f"{terms.units.symbol}/{time_unit(terms)}"


def figure(value: float, units: Units) -> str:
    """A length or a coordinate, to about a centimetre."""
    decimals = 2 if units.metres > 0.1 else 1
    return f"{round(value, decimals) + 0.0:.{decimals}f}"


def length(value: float, units: Units) -> str:
    return f"{figure(value, units)} {units.symbol}"


def gap(distance: float, units: Units) -> str:
    """A distance in the form that makes its size plain: 1e-13 m beside 9.3 cm."""
    if distance < 1e-4:
        return f"{distance:.0e} {units.symbol}" if distance else f"0 {units.symbol}"
    if units.length == "metre" and distance < 1:
        return f"{distance * 1000:.1f} mm" if distance < 0.01 else f"{distance * 100:.1f} cm"
    return f"{distance:.3g} {units.symbol}" if distance < 100 else f"{distance:.0f} {units.symbol}"


def duration(time: float, terms: Terms) -> str:
    return f"{time:.2f} s" if terms.tick == 1 else f"{time:.1f} ticks"


def speed(value: float, terms: Terms) -> str:
    return f"{value:{'.3g' if value < 100 else '.0f'}} {speed_unit(terms)}"


def fault(found: Fault, units: Units) -> str:
    return "passes through" if found.kind == "tunnels" else f"sinks in {gap(found.depth, units)}"
