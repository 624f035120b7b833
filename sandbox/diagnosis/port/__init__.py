"""`port`: the settings and launch that give the same flight in another engine, or at another dt."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from sandbox.arguments import MAX_STEPS, Vector, choice, sized_vector, vector, whole_number
from sandbox.ballistics.flight import predict
from sandbox.diagnosis.guess import Guess, fields_of, physics_of
from sandbox.diagnosis.port.matching import matched, worst_gap
from sandbox.diagnosis.port.units import Conversion, conversion
from sandbox.diagnosis.rounding import to_digits
from sandbox.diagnosis.words.phrases import distance, predict_command
from sandbox.engines.physics import Physics, checked
from sandbox.engines.presets import ENGINES

_EXACT = 1e-11  # As a share of the flight's size: a nanometre in 100 m.
_USUAL_STEPS = 250
_LONGEST = 5_000  # Steps. A flight that comes down later is compared over `_USUAL_STEPS`.


@dataclass(frozen=True)
class Port:
    physics: Physics
    origin: tuple[float, ...]
    velocity: tuple[float, ...]
    steps: int  # Of the new engine, over which the flights were compared.
    is_exact: bool
    error: float  # The worst distance from a new step to the old path, in the old lengths.
    copy_miss: float | None  # How far off the old numbers would land, if they can go in.
    reach: float  # From the launch to where the old flight ends.
    time_scale: float  # New units of time in an old one.
    length_scale: float
    summary: str
    notes: tuple[str, ...]  # Each change of units, axes or limit.

    @property
    def command(self) -> str:
        """Prints the new flight."""
        return predict_command(self.physics, self.origin, self.velocity, self.steps)


def port(
    physics: Physics,
    origin: Vector,
    velocity: Vector,
    to: str | Physics,
    dt: float | None = None,
    *,
    convert: bool = False,
    steps: int | None = None,
) -> Port:
    """The same flight in the engine named `to`, or under the step and dt of the `Physics` `to`.

    Lengths and axes stay yours, unless you `convert` them to the new engine's usual ones. The
    flights are compared until the shot is back at its launch height, or for `steps` of the old one.

    >>> moved = port(Physics("unity", drag=0.5), (0, 0), (10, 10), to="godot")
    >>> round(moved.physics.drag, 5), moved.is_exact
    (0.40042, True)
    """
    start, size = sized_vector("origin", origin, checked(physics).dimensions)
    origin, velocity = start[:size], vector("velocity", velocity, size)[:size]
    old, engine = physics.sized(size), _engine_of(physics, to, dt).sized(size)
    landing = _landing(old, velocity) if steps is None else None
    if steps is None:
        steps = math.ceil(landing / old.dt) if landing else _USUAL_STEPS
    duration = whole_number("steps", steps, 1, MAX_STEPS) * old.dt
    units = conversion(old, engine, convert)
    count = max(round(duration * units.time / engine.dt), 4)
    if count > MAX_STEPS:
        raise ValueError(f"at dt {engine.dt:g} the flight lasts over {MAX_STEPS:,} steps")

    guess, notes = matched(old, velocity, engine, units, count)
    error = worst_gap(old, velocity, guess, units, count)
    path = predict(old, (0.0,) * size, velocity, steps)
    end = path.position_at(landing or duration)
    is_exact = error <= _EXACT * np.abs(path.positions).max()
    miss, reach = _copy_miss(old, velocity, engine, units, landing, duration), math.hypot(*end)
    new = physics_of(guess)
    return Port(
        new,
        units.of(origin),
        guess["velocity"],
        count,
        bool(is_exact),
        error,
        miss,
        reach,
        units.time,
        units.length,
        _summary(old, new, is_exact, error, miss, reach),
        (*units.notes, *notes),
    )


def _engine_of(old: Physics, to: str | Physics, dt: float | None) -> Physics:
    if not isinstance(to, Physics):
        name = choice("to", to, ENGINES)
        # At another timestep, an engine keeps its substeps and its project's damping.
        to = old if name == old.name else Physics(name)
    return to if dt is None else replace(to, dt=dt)


def _landing(physics: Physics, velocity: tuple[float, ...]) -> float | None:
    """When a shot that rises is back at its launch height."""
    flight = predict(physics, (0.0,) * len(velocity), velocity, _LONGEST if physics.pull else 1)
    heights = flight.positions @ physics.up[: len(velocity)]
    below = int((heights < 0).argmax())
    if not below or heights[below - 1] <= 0:
        return None
    return float(below - heights[below] / (heights[below] - heights[below - 1])) * physics.dt


def _copy_miss(
    old: Physics,
    velocity: tuple[float, ...],
    engine: Physics,
    units: Conversion,
    landing: float | None,
    duration: float,
) -> float | None:
    """Between the two landings; or, with none, between where the two are at the end."""
    zero = (0.0,) * len(velocity)
    copied: Guess = fields_of(old) | {
        "gravity": old.gravity_or_default[: len(zero)],
        "drag": old.drag,
    }
    copied |= {"engine": engine.engine, "step": engine.step, "dt": engine.dt, "origin": zero}
    copied |= {"substeps": engine.given.get("substeps"), "project_drag": engine.project_drag}
    with suppress(ValueError):
        copy = physics_of(copied)
        other = _landing(copy, velocity) if landing else None
        times = (landing, other) if landing and other else (duration, duration * units.time)
        ends = [
            predict(each, zero, velocity, 0).position_at(time)
            for each, time in zip((old, copy), times, strict=True)
        ]
        return math.dist(*ends)
    return None


def _summary(
    old: Physics, new: Physics, is_exact: bool, error: float, miss: float | None, reach: float
) -> str:
    fit = f"Exactly the same flight in {new.name}."
    if not is_exact:
        gap = distance(error, old)
        fit = f"No exact port to {new.name} was found: the best fit is off by up to {gap}."
    if miss is None:
        return f"{fit} It does not take the old numbers unchanged."
    if miss <= _EXACT * reach:
        return f"{fit} The old numbers would do as they are."
    share = f", {to_digits(100 * miss / reach, 2):g}% of the range" if reach > 1e-9 * miss else ""
    return f"{fit} The old numbers, unchanged, would miss by {distance(miss, old)}{share}."
