"""The arithmetic of a port, which port.py derives: exact where it can be, else the best fit."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from sandbox.arguments import SMALLEST
from sandbox.ballistics.closed_form import EngineForm, TextbookForm
from sandbox.ballistics.flight import predict
from sandbox.diagnosis.changes import drag_changes
from sandbox.diagnosis.fitting import least_squares
from sandbox.diagnosis.guess import (
    Guess,
    bounds_of,
    number_knob,
    part_knobs,
    physics_of,
    seeds_of,
    turned,
)
from sandbox.diagnosis.linear import form_of, form_without_air
from sandbox.diagnosis.phrases import NO_LIMIT, fields_of
from sandbox.diagnosis.rounding import to_digits
from sandbox.diagnosis.units import Conversion
from sandbox.engines.contacts.rule import TUNABLE
from sandbox.engines.physics import Physics
from sandbox.numeric import Array

_OF_THE_ENGINE = ("engine", "step", "dt", "substeps", "project_drag")
_LEAST_KEPT = 1e-6  # Of the velocity, in a step. A step that keeps less stops the body dead.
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
    rate = _rate(old_form) if old_form else old.drag_rate
    if old_form or rate or old.rule != engine.rule:
        guess |= _drag_for(rate / units.time, physics_of(guess | {"drag": None}))
    if guess.get("project_drag") != engine.project_drag:
        notes.append("the project's damping alone is too much: set linear_damp_mode to Replace")
    new = physics_of(guess)
    forms = old_form, form_without_air(new)
    if forms[0] and forms[1] and all(form and form.a > _LEAST_KEPT and form.b for form in forms):
        guess |= _on_the_same_curve(forms[0], forms[1], guess, units.time)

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
    guess: Guess = {
        name: value for name, value in fields_of(old).items() if name not in _OF_THE_ENGINE
    }
    guess |= {name: value for name, value in fields_of(engine).items() if name in _OF_THE_ENGINE}
    guess |= {"dt": engine.dt, "origin": (0.0,) * size, "velocity": units.of(velocity, 1)}
    gravity = np.multiply(
        old.gravity_or_default[:size], old.preset.gravity_scale / preset.gravity_scale
    )
    guess["gravity"] = units.of(gravity, 2)
    if old.force:
        guess["force"] = units.of(
            np.multiply(old.force, old.preset.force_scale / preset.force_scale), 2
        )
    if old.wind:
        guess["wind"] = units.of(old.wind, 1)
    if old.quadratic_drag:
        guess["quadratic_drag"] = old.quadratic_drag / units.length
    if old.max_speed is not None or predict(old, guess["origin"], velocity).limited_at is not None:
        guess["max_speed"] = min(old.speed_limit * units.length / units.time, NO_LIMIT)
    if "g" not in engine.rule.mentions:  # Its gravity, if any, is a number in the step.
        return {name: value for name, value in guess.items() if name not in _THROUGH_G}
    return guess


def _rate(form: EngineForm) -> float:
    return -math.log(max(form.a, _LEAST_KEPT)) / form.dt + 0.0


def _drag_for(rate: float, physics: Physics) -> Guess:
    """The setting under which the velocity decays at `rate`, by the secant method on the step."""
    unit = physics.preset.drag_unit
    if "drag" not in physics.rule.mentions:
        return {"drag": None}
    sets: Guess = {}
    bare = form_without_air(physics := replace(physics, drag=unit.from_rate(0.0)))
    if physics.added_drag and bare and _rate(bare) > rate * (1 + 1e-12):
        sets["project_drag"] = 0.0
        physics = replace(physics, project_drag=0.0)

    def excess(drag: float) -> float:
        form = form_without_air(replace(physics, drag=drag))
        return form.a - math.exp(-rate * physics.dt) if form else 0.0

    # Just under the rate, so that a step which keeps 1 − rate·dt does not start at its floor.
    near = -math.expm1(-rate * physics.dt) / physics.dt
    tries = [unit.from_rate(max(share * near - physics.added_drag, 0.0)) for share in (0.5, 1)]
    if tries[0] == tries[1]:
        tries[0] = unit.from_rate(0.01 / physics.dt)
    with suppress(ValueError):
        misses = [excess(drag) for drag in tries]
        while abs(misses[-1]) > 2e-16 and misses[-1] != misses[-2] and len(tries) < 60:
            slope = (tries[-1] - tries[-2]) / (misses[-1] - misses[-2])
            drag = tries[-1] - misses[-1] * slope
            drag = (
                tries[-1] / 10
                if drag < 0
                else (tries[-1] + unit.most) / 2
                if drag > unit.most
                else drag
            )
            misses.append(excess(drag))
            tries.append(drag)
    return sets | {"drag": tries[-1]}


def _shares(form: EngineForm) -> tuple[float, float, float]:
    """p, r and s, from the first two steps."""
    textbook = TextbookForm(_rate(form))
    (p1, q1, _, _), (_, q2, _, _) = textbook.at(form.dt), textbook.at(2 * form.dt)
    # P(2·dt) = (1 + a)·P(dt), so this difference leaves r out.
    s = (form.c * form.b + (1 - form.a) * form.d) / (q2 - (1 + form.a) * q1)
    return form.c / p1, (form.d - s * q1) / p1, s


def _on_the_same_curve(old: EngineForm, new: EngineForm, guess: Guess, time_scale: float) -> Guess:
    (p, r, s), (new_p, new_r, new_s) = _shares(old), _shares(new)
    velocity = np.array(guess["velocity"])
    g = np.array(physics_of(guess).acceleration[: len(velocity)])
    launch = p / new_p * velocity + (r * time_scale - new_r * s / new_s) / new_p * g
    pushes = {
        name: np.multiply(guess[name], s / new_s) for name in ("gravity", "force") if name in guess
    }
    return {
        name: tuple((value + 0.0).tolist())
        for name, value in (pushes | {"velocity": launch}).items()
    }


def _path(
    old: Physics, velocity: tuple[float, ...], units: Conversion, dt: float, steps: int
) -> Array:
    """The smooth curve through the old steps, at each new one, in the new units."""
    size, counts = len(velocity), np.arange(steps + 1) * (dt / units.time / old.dt)
    flight, form = predict(old, (0.0,) * size, velocity, int(counts[-1]) + 3), form_of(old)
    if form and form.a > _LEAST_KEPT and flight.limited_at is None:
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
    drag = [change for change in drag_changes(physics) if change.knobs][-1:]
    knobs = part_knobs("velocity", guess["velocity"]) + sum((each.knobs for each in drag), ())
    guess = guess | (drag[0].sets if drag else {})
    if "gravity" in guess:
        knobs += part_knobs("gravity", guess["gravity"])
    if physics.quadratic_drag:
        knobs += (
            number_knob(
                "quadratic_drag", physics.quadratic_drag, typical=physics.quadratic_drag, least=0.0
            ),
        )
    if _bites(guess, steps):
        knobs += (number_knob("max_speed", physics.speed_limit, least=SMALLEST),)

    def misses_at(values: Array) -> Array:
        misses: Array = (_flown(turned(guess, knobs, values), steps) - path).ravel() / size
        return misses

    return turned(
        guess,
        knobs,
        least_squares(misses_at, seeds_of(knobs), bounds_of(knobs), _CLOSE / 100).values,
    )
