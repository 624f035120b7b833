"""Each model's line for the present aim, and which of them are shown."""

from sandbox.play.cannon import Cannon
from sandbox.world.bounces import BounceLine, line_through, line_to_first_contact
from sandbox.world.world import World


class Lines:
    def __init__(self, world: World, cannon: Cannon, models: tuple[str, ...]) -> None:
        self._world, self._cannon = world, cannon
        self.models, self.model = models, models[0]
        self.overlay, self.bounces = False, 5.0
        self._lines_for: object = None
        self._lines_drift = 0.0
        self._lines: dict[str, BounceLine] = {}

    @property
    def shown(self) -> list[str]:
        """The selected one last, so that it is drawn on top."""
        return [model for model in self.models[::-1] if self.overlay and model != self.model] + [
            self.model
        ]

    def set_model(self, model: str) -> None:
        if model not in self.models:
            raise ValueError(f"This challenge keeps the {model} line hidden")
        self.model = model

    def of(self, model: str) -> BounceLine:
        """A model's line for the present aim."""
        world = self._world
        inputs = self._world.physics, self._cannon.velocity, self._cannon.spin, self.bounces
        if inputs != self._lines_for:
            self._lines_for, self._lines = inputs, {}
        if self._lines_drift != world.obstacles.loose_bodies.drift:  # Crates have moved.
            self._lines_drift = world.obstacles.loose_bodies.drift
            self._lines = {
                name: line
                for name, line in self._lines.items()
                if line.ending != "crate" and world.obstacles.is_clear_of_crates(line.points)
            }
        if model == "ode" and not self._world.physics.quadratic_drag:
            model = "continuous"  # The very same flight.
        if model not in self._lines:
            launch = (
                world.obstacles,
                self._world.physics,
                self._cannon.muzzle,
                self._cannon.velocity,
            )
            self._lines[model] = (
                line_through(*launch, self._cannon.spin, round(self.bounces))
                if model == "discrete"
                else line_to_first_contact(*launch, model)
            )
        return self._lines[model]
