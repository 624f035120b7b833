"""The arithmetic of an exact port.

Every linear step puts its positions on a curve of the textbook's own family:

    x(t) = x0 + P(t)·u + Q(t)·G        with u = p·v + r·g and G = s·g

P and Q are the textbook's weights for the rate λ at which a = e^(−λ·dt), and p, r and s belong to
the step. So the drag is chosen to match λ, then gravity to match G, then the launch to match u.
"""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from sandbox.ballistics.closed_form import EngineForm, TextbookForm
from sandbox.diagnosis.guess import Guess, physics_of
from sandbox.diagnosis.linear import form_without_air
from sandbox.engines.physics import Physics

LEAST_KEPT = 1e-6  # Of the velocity, in a step. A step that keeps less stops the body dead.


def decay_rate(form: EngineForm) -> float:
    return -math.log(max(form.a, LEAST_KEPT)) / form.dt + 0.0


def drag_for(rate: float, physics: Physics) -> Guess:
    """The setting under which the velocity decays at `rate`, by the secant method on the step."""
    unit = physics.preset.drag_unit
    if "drag" not in physics.rule.mentions:
        return {"drag": None}
    sets: Guess = {}
    bare = form_without_air(physics := replace(physics, drag=unit.from_rate(0.0)))
    if physics.added_drag and bare and decay_rate(bare) > rate * (1 + 1e-12):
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
            if not 0 <= drag <= unit.most:  # Go part of the way to that bound instead.
                drag = tries[-1] / 10 if drag < 0 else (tries[-1] + unit.most) / 2
            misses.append(excess(drag))
            tries.append(drag)
    return sets | {"drag": tries[-1]}


def _shares(form: EngineForm) -> tuple[float, float, float]:
    """p, r and s, from the first two steps."""
    textbook = TextbookForm(decay_rate(form))
    (p1, q1, _, _), (_, q2, _, _) = textbook.at(form.dt), textbook.at(2 * form.dt)
    # P(2·dt) = (1 + a)·P(dt), so this difference leaves r out.
    s = (form.c * form.b + (1 - form.a) * form.d) / (q2 - (1 + form.a) * q1)
    return form.c / p1, (form.d - s * q1) / p1, s


def on_the_same_curve(old: EngineForm, new: EngineForm, guess: Guess, time_scale: float) -> Guess:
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
