"""Numbers and settings in words, in plain ASCII."""

import math
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from sandbox.diagnosis.guess import fields_of
from sandbox.diagnosis.rounding import to_digits
from sandbox.engines.physics import Physics
from sandbox.resources import ASSETS

_MILLIMETRES = {"metre": 1000.0, "centimetre": 10.0}


def shown(value: object, digits: int = 7) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(shown(part, digits) for part in value)})"
    return f"{value + 0.0:.{digits}g}" if isinstance(value, float) else str(value)


def margin_shown(margin: float) -> str:
    """One digit, rounded up."""
    unit = 10.0 ** math.floor(math.log10(margin))
    return f"{math.ceil(margin / unit) * unit:.6g}"


def timestep(dt: float, digits: int = 7) -> str:
    rate = round(1 / dt)
    is_fraction = rate and abs(rate * dt - 1) < 1e-14 and float(f"{dt:.4g}") != dt
    return f"1/{rate}" if is_fraction else f"{dt:.{digits}g}"


def usual_unit(physics: Physics, size: int) -> str:
    """Of length. Godot, alone, has pixels in 2D and metres in 3D."""
    unit = physics.preset.length_unit
    return "metre" if unit == "pixel" and size == 3 and physics.preset.gravity_3d else unit


def distance(length: float, physics: Physics) -> str:
    """In the engine's usual unit, if gravity suggests that the caller keeps to it."""
    size = physics.dimensions or 2
    unit, own = usual_unit(physics, size), Physics(physics.engine).sized(size).pull
    if physics.step is not None or not own / 4 < physics.pull < own * 4:
        unit = "unit"
    if unit not in _MILLIMETRES:
        return f"{to_digits(length, 2):g} {unit}s"
    millimetres = length * _MILLIMETRES[unit]
    if 1e-3 <= millimetres < 100:
        return f"{to_digits(millimetres, 2):g} mm"
    return f"{to_digits(millimetres / 1000, 2):g} m"


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final


def as_options(fields: Mapping[str, object]) -> str:
    """As the command line takes them, with every digit that counts."""

    def typed(name: str, value: object) -> str:
        if isinstance(value, tuple):
            return ",".join(typed("", part) for part in value)
        if isinstance(value, float):
            return timestep(value, 12) if name == "dt" else f"{value + 0.0:.12g}"
        return f'"{value}"' if name == "step" else str(value)

    return " ".join(
        f"--{name.replace('_', '-')} {typed(name, value)}" for name, value in fields.items()
    )


def predict_command(
    physics: Physics, origin: Iterable[float], velocity: Iterable[float], steps: int
) -> str:
    launch = {"origin": tuple(origin), "velocity": tuple(velocity), "steps": steps}
    is_in_a_clone = Path(sys.argv[0]).resolve() == ASSETS.resolve().parent / "main.py"
    program = "python main.py" if is_in_a_clone else "projectile-sandbox"
    return f"{program} predict {as_options(fields_of(physics) | launch)}"
