"""The four models. Each is computed by a closed form where one exists, else by a stepper."""

from functools import lru_cache

from sandbox.arguments import choice
from sandbox.ballistics.closed_form import ClosedForm, EngineForm, TextbookForm
from sandbox.ballistics.ode import OdeStepper
from sandbox.engines.physics import Physics, checked
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import NUMBERS, Ops

MODELS = {
    "discrete": "the engine's own steps",
    "continuous": "textbook linear drag",
    "parabola": "textbook, no drag",
    "ode": "equation with both drags",
}


class Model:
    """One model under one set of settings."""

    def __init__(self, physics: Physics, name: str) -> None:
        self.physics, self.name = physics, name
        self.is_discrete = name == "discrete"
        self.closed_form: ClosedForm | None
        is_held_still = self.is_discrete and not any(physics.coefficients)
        if name in ("discrete", "ode") and physics.quadratic_drag and not is_held_still:
            self.closed_form = None
        elif self.is_discrete:
            self.closed_form = EngineForm(physics.dt, *physics.coefficients)
        else:
            self.closed_form = TextbookForm(0.0 if name == "parabola" else physics.drag_rate)

    def stepper(self, ops: Ops = NUMBERS) -> EngineStepper | OdeStepper:
        """Steps in the flight's own plane, where g points straight down."""
        kind = EngineStepper if self.is_discrete else OdeStepper
        return kind(self.physics, -1j * self.physics.pull, ops)


def model_for(physics: Physics, name: str) -> Model:
    """The same object for the same settings, so that tables worked out for it are found again."""
    known = type(name) is str and name in MODELS
    return _cached_model(checked(physics), name if known else choice("model", name, MODELS))


_cached_model = lru_cache(maxsize=64)(Model)
