"""The four models. Each is computed by a closed form where one exists, else by a stepper."""

from functools import lru_cache

from sandbox.arguments import Vector, choice, sized_vector
from sandbox.ballistics.closed_form import ClosedForm, EngineForm, TextbookForm
from sandbox.ballistics.frames import Frame
from sandbox.ballistics.ode import OdeStepper
from sandbox.engines.physics import Physics, checked
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import NUMBERS, Ops, Triple

MODELS = {
    "discrete": "the engine's own steps",
    "continuous": "textbook linear drag",
    "parabola": "textbook, no drag",
    "ode": "equation with both drags",
}


class Model:
    """One model under one set of settings, in 2D or in 3D."""

    def __init__(self, physics: Physics, name: str) -> None:
        self.physics, self.name = physics, name
        self.is_discrete = name == "discrete"
        self.closed_form: ClosedForm | None = None
        if self.is_discrete:
            if physics.linear_step:
                self.closed_form = EngineForm(physics.dt, *physics.linear_step)
        elif not (name == "ode" and physics.quadratic_drag):
            self.closed_form = TextbookForm(0.0 if name == "parabola" else physics.drag_rate)

    def stepper(self, ops: Ops = NUMBERS, frame: Frame | None = None) -> EngineStepper | OdeStepper:
        """Steps in `frame`, or else in a flight's own plane, where g points straight down."""
        physics, kind = self.physics, EngineStepper if self.is_discrete else OdeStepper
        return kind(
            physics, frame.flatten(physics.acceleration) if frame else -1j * physics.pull, ops
        )


def model_for(physics: Physics, name: str, size: int) -> Model:
    """The same object for the same settings, so that tables worked out for it are found again."""
    known = type(name) is str and name in MODELS
    return _cached_model(physics, name if known else choice("model", name, MODELS), size)


def setting_out(physics: Physics, name: str, origin: Vector) -> tuple[Model, Triple, int]:
    """From a caller's arguments: the model, the origin, and the size of every other vector."""
    start, size = sized_vector("origin", origin, checked(physics).dimensions)
    return model_for(physics, name, size), start, size


@lru_cache(maxsize=64)
def _cached_model(physics: Physics, name: str, size: int) -> Model:
    return Model(physics.sized(size), name)
