"""The four models. Each is computed by a closed form where one exists, else by a stepper."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache

from sandbox.arguments import Vector, choice, sized_vector
from sandbox.ballistics.closed_form import ClosedForm, EngineForm, TextbookForm
from sandbox.ballistics.frames import Frame
from sandbox.ballistics.ode import OdeStepper
from sandbox.engines.physics import Physics, checked
from sandbox.engines.rules.syntax import Repeat, statements_in
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import NUMBERS, ZERO, Ops, Triple, Vector3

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

    def __reduce__(self) -> tuple[Callable[..., "Model"], tuple[Physics, str, int | None]]:
        return model_for, (self.physics, self.name, self.physics.dimensions)

    @cached_property
    def undamped(self) -> ClosedForm:
        """How this model moves a body that feels no drag and has no speed limit."""
        if not self.is_discrete:
            return TextbookForm(0.0)
        dt = self.physics.dt
        return EngineForm(dt, 1.0, dt, dt, _lead(self.physics) * dt * dt)

    def stepper(self, frame: Frame, ops: Ops = NUMBERS) -> EngineStepper | OdeStepper:
        kind = EngineStepper if self.is_discrete else OdeStepper
        return kind(self.physics, frame.flatten(self.physics.acceleration), ops)


def _lead(physics: Physics) -> float:
    """The share of a step's gain in velocity that already moves the body in that step: 1 where
    the velocity changes first, 0 where the position does, and (n + 1)/2n with n substeps."""
    if physics.step is None:
        no_drag = physics.preset.drag_unit.from_rate(0.0)
        project_drag = physics.preset.project_drag and 0.0
        bare = replace(physics, drag=no_drag, project_drag=project_drag, quadratic_drag=0.0)
        return bare.linear_step.d / physics.dt**2 if bare.linear_step else 1.0
    # A typed step's damping cannot be switched off. Drop a body, and round the damping away.
    still = Vector3(*ZERO)
    try:
        x, v = EngineStepper(physics, Vector3(*physics.acceleration)).step(still, still)
    except ValueError:  # It divides by the speed.
        return 1.0
    lines = statements_in(physics.rule.functions[-1].body)
    halves = 2 * max((line.times for line in lines if isinstance(line, Repeat)), default=1)
    return round(float(abs(x) / abs(v) / physics.dt) * halves) / halves if abs(v) else 1.0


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
