"""Matches a flight in another engine: exactly where that can be, else by the best fit."""

import math

import numpy as np

from sandbox.arguments import SMALLEST
from sandbox.ballistics.flight import predict
from sandbox.diagnosis.changes.settings import drag_changes
from sandbox.diagnosis.fitting.least_squares import least_squares
from sandbox.diagnosis.guess import (
    NO_LIMIT,
    Guess,
    fields_of,
    number_knob,
    part_knobs,
    physics_of,
    scale_knob,
    turned,
)
from sandbox.diagnosis.linear import form_of, form_without_air
from sandbox.diagnosis.port.same_curve import LEAST_KEPT, decay_rate, drag_for, on_the_same_curve
from sandbox.diagnosis.port.units import Conversion
from sandbox.diagnosis.rounding import to_digits
from sandbox.engines.contacts.rule import TUNABLE
from sandbox.engines.physics import Physics
from sandbox.numeric import Array

_OF_THE_ENGINE = ("engine", "step", "dt", "substeps", "project_drag")
_THROUGH_G = ("gravity", "force", "quadratic_drag")
_CLOSE = 1e-12  # As a share of the flight's size. No fit could do better.


def matched(
    old: Physics, velocity: tuple[float, ...], engine: Physics, units: Conversion, steps: int
) -> tuple[Guess, list[str]]:
    """The new fields and velocity, for a flight from zero; and what to know about them."""
    guess, notes = _converted(old, velocity, engine, units), []
    tunable = engine.preset.contact.defaults if engine.preset.contact else {}
    for name in (name for name in TUNABLE if name in guess and name not in tunable):
        del guess[name]
        notes.append(f"{engine.name} has no {name}, so that is left out")
    old_form = form_without_air(old)
    rate = decay_rate(old_form) if old_form else old.drag_rate
    if old_form or rate or old.rule != engine.rule:
        guess |= drag_for(rate / units.time, physics_of(guess | {"drag": None}))
    if guess.get("project_drag") != engine.project_drag:
        notes.append("the project's damping alone is too much: set linear_damp_mode to Replace")
    new = physics_of(guess)
    forms = old_form, form_without_air(new)
    if forms[0] and forms[1] and all(form and form.a > LEAST_KEPT and form.b for form in forms):
        guess |= on_the_same_curve(forms[0], forms[1], guess, units.time)

    path = _path(old, velocity, units, new.dt, steps)
    top = float(np.linalg.norm(np.diff(path, axis=0), axis=1).max()) / new.dt
    if "max_speed" not in guess and _bites(guess, steps):
        guess["max_speed"] = to_digits(2 * max(top, math.hypot(*guess["velocity"])), 1)
        notes.append(f"{new.name}'s own speed limit of {new.speed_limit:g} must be raised")
    if np.abs(_flown(guess, steps) - path).max() > _CLOSE * np.abs(path).max():
        guess = _best_fit(guess, path)
    return guess, notes


def worst_gap(
    old: Physics, velocity: tuple[float, ...], guess: Guess, units: Conversion, steps: int
) -> float:
    path = _path(old, velocity, units, physics_of(guess).dt, steps)
    return float(np.linalg.norm(_flown(guess, steps) - path, axis=1).max()) / units.length


def _converted(
    old: Physics, velocity: tuple[float, ...], engine: Physics, units: Conversion
) -> Guess:
    """The old numbers in the new units. Fields that play no part in a flight pass through."""
    size, preset = len(velocity), engine.preset
    guess: Guess = {key: item for key, item in fields_of(old).items() if key not in _OF_THE_ENGINE}
    guess |= {key: item for key, item in fields_of(engine).items() if key in _OF_THE_ENGINE}
    guess |= {"dt": engine.dt, "origin": (0.0,) * size, "velocity": units.of(velocity, 1)}
    gravity = np.multiply(old.gravity_or_default[:size], old.preset.gravity_scale)
    guess["gravity"] = units.of(gravity / preset.gravity_scale, 2)
    if old.force:
        force = np.multiply(old.force, old.preset.force_scale)
        guess["force"] = units.of(force / preset.force_scale, 2)
    if old.wind:
        guess["wind"] = units.of(old.wind, 1)
    if old.quadratic_drag:
        guess["quadratic_drag"] = old.quadratic_drag / units.length
    if old.max_speed is not None or predict(old, guess["origin"], velocity).limited_at is not None:
        guess["max_speed"] = min(old.speed_limit * units.length / units.time, NO_LIMIT)
    if "g" not in engine.rule.mentions:  # Its gravity, if any, is a number in the step.
        return {name: value for name, value in guess.items() if name not in _THROUGH_G}
    return guess


def _path(
    old: Physics, velocity: tuple[float, ...], units: Conversion, dt: float, steps: int
) -> Array:
    """The smooth curve through the old steps, at each new one, in the new units."""
    size, counts = len(velocity), np.arange(steps + 1) * (dt / units.time / old.dt)
    flight, form = predict(old, (0.0,) * size, velocity, int(counts[-1]) + 3), form_of(old)
    if form and form.a > LEAST_KEPT and flight.limited_at is None:
        p, q, _, _ = form.at_step(counts)
        path = np.outer(p, velocity) + np.outer(q, old.acceleration[:size])
    else:  # A cubic through the four nearest.
        first = np.maximum(counts.astype(int) - 1, 0)
        weights = np.vander(counts - first, 4) @ np.linalg.inv(np.vander(np.arange(4.0)))
        path = np.einsum("rk,rka->ra", weights, flight.positions[first[:, None] + np.arange(4)])
    converted: Array = path @ units.axes.T * units.length
    return converted


def _flown(guess: Guess, steps: int) -> Array:
    return predict(physics_of(guess), guess["origin"], guess["velocity"], steps).positions


def _bites(guess: Guess, steps: int) -> bool:
    flight = predict(physics_of(guess), guess["origin"], guess["velocity"], steps)
    return flight.limited_at is not None


def _best_fit(guess: Guess, path: Array) -> Guess:
    physics, steps, size = physics_of(guess), len(path) - 1, np.abs(path).max() or 1.0
    knobs = part_knobs("velocity", guess["velocity"])
    for drag in drag_changes(physics)[-1:]:
        guess, knobs = guess | drag.sets, knobs + drag.knobs
    if any(guess.get("gravity", ())):  # A tilt might fit this shot, but would ruin every other.
        knobs += (scale_knob("gravity", guess["gravity"]),)
    if quadratic := physics.quadratic_drag:
        knobs += (number_knob("quadratic_drag", quadratic, typical=quadratic, least=0.0),)
    if _bites(guess, steps):
        knobs += (number_knob("max_speed", physics.speed_limit, least=SMALLEST),)

    def misses_of(tried: Guess) -> Array:
        misses: Array = (_flown(tried, steps) - path).ravel() / size
        return misses

    return turned(guess, knobs, least_squares(misses_of, guess, knobs, _CLOSE / 100).values)
