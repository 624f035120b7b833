"""The closed form of a flight, for as long as no speed limit bites."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from sandbox.ballistics.closed_form import EngineForm, Weights
from sandbox.engines.drag_units import KEPT_ON_EACH_AXIS
from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, Array


@lru_cache(maxsize=256)
def form_of(physics: Physics) -> EngineForm | None:
    """None where the step is not linear."""
    shares, (drag, drag_y) = physics.linear_step, physics.drags
    is_alike = physics.preset.drag_unit is KEPT_ON_EACH_AXIS and drag == drag_y
    if not shares and is_alike and physics.dimensions == 2 and not physics.quadratic_drag:
        # Phaser damps x and y each by itself. With one drag for both, that is the snowball's step.
        shares = Physics("minecraft-thrown", physics.dt, drag=drag).linear_step
    return EngineForm(physics.dt, *shares) if shares else None


def form_without_air(physics: Physics) -> EngineForm | None:
    """Quadratic drag comes in through g, so these shares make the step with it too."""
    return form_of(replace(physics, quadratic_drag=0.0) if physics.quadratic_drag else physics)


def is_exact_at_any_timestep(physics: Physics) -> bool:
    """Whether every step lands on the textbook's parabola."""
    form = form_of(physics)
    return (
        form is not None and form.a == 1 and abs(2 * form.d / (form.b * form.c + TINY) - 1) < 1e-12
    )


def weights_by_frame(physics: Physics, frames: Array) -> Weights:
    """The closed form's P, Q, A and B after each step, where step i lasts `frames[i]`."""
    # A step's shares change smoothly with its length, so four lengths give those of all.
    lengths = np.linspace(0.25, 1, 4)
    steps = (replace(physics, dt=float(share * frames.max())) for share in lengths)
    forms = (form_of(step.sized(physics.dimensions or 2)) for step in steps)
    shares = [(form.a, form.b, form.c, form.d) for form in forms if form]
    a, b, c, d = (np.vander(frames / frames.max(), 4) @ np.polyfit(lengths, shares, 3)).T
    kept = np.maximum(np.append(1.0, np.cumprod(a)), TINY)
    gained = kept * np.append(0.0, np.cumsum(b / kept[1:]))
    p, q = (np.append(0.0, np.cumsum(move)) for move in (c * kept[:-1], c * gained[:-1] + d))
    return p, q, kept, gained
