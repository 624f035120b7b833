"""The line of each model for the present aim, and of each pinned shot."""

from copy import copy
from dataclasses import replace

from sandbox.ballistics.models import MODELS
from sandbox.play.session.cannon import Cannon
from sandbox.play.session.display import Display
from sandbox.scenes.scene import Pin
from sandbox.world.bounce_line import BounceLine
from sandbox.world.bounces import line_through
from sandbox.world.events import Fault
from sandbox.world.model_lines import line_to_first_contact
from sandbox.world.world import World

_PINNED_BOUNCES = 1  # Enough to compare how engines bounce, without a tangle.
_ROUNDING = 1e-9


class Lines:
    def __init__(self, world: World, cannon: Cannon, display: Display, is_building: bool) -> None:
        self._world, self._cannon, self._display = world, cannon, display
        challenge = world.scene.challenge
        self.models = challenge.models if challenge else tuple(MODELS)
        self.cut_at = challenge.line if challenge and not is_building else None  # A time of flight.
        if display.model not in self.models:
            display.model = self.models[0]
        self._inputs: object = None
        self._crates = 0.0, True
        self._aimed: dict[str, BounceLine] = {}
        self._cut: dict[BounceLine, BounceLine] = {}
        self._pinned: dict[Pin, BounceLine] = {}

    @property
    def model(self) -> str:
        return self._display.model

    @property
    def shown(self) -> list[str]:
        """The selected one last, so that it is drawn on top."""
        beside = set(self._display.beside) - {self.model}
        return [*(model for model in self.models[::-1] if model in beside), self.model]

    @property
    def overlay(self) -> bool:
        return len(self._display.beside) == len(MODELS)

    def toggle_overlay(self) -> None:
        self._display.beside = () if self.overlay else tuple(MODELS)

    def set_model(self, model: str) -> None:
        if model not in self.models:
            raise ValueError(f"This challenge keeps the {model} line hidden")
        self._display.model = model

    def shot(self, model: str) -> Pin:
        """The present aim, as it would be pinned."""
        cannon = self._cannon
        return Pin(
            self._world.physics, cannon.muzzle, cannon.speed, cannon.angle, cannon.spin, model
        )

    def of(self, model: str) -> BounceLine:
        """As much as the player may see."""
        line = self.whole(model)
        if self.cut_at is None:
            return line
        if line not in self._cut:
            self._cut[line] = _up_to(line, self.cut_at)
        return self._cut[line]

    def whole(self, model: str) -> BounceLine:
        physics, cannon, bounces = self._world.physics, self._cannon, self._display.bounces
        inputs = physics, cannon.muzzle, cannon.speed, cannon.angle, cannon.spin, bounces
        if inputs != self._inputs:
            self._inputs, self._aimed, self._cut = inputs, {}, {}
        self._forget_stale()
        if model == "ode" and not physics.quadratic_drag:
            model = "continuous"  # The very same flight.
        if model not in self._aimed:
            self._aimed[model] = self._line(self.shot(model), bounces)
        return self._aimed[model]

    def pinned(self, pins: tuple[Pin, ...]) -> list[BounceLine]:
        self._forget_stale()
        known = self._pinned
        self._pinned = {pin: known.get(pin) or self._line(pin, _PINNED_BOUNCES) for pin in pins}
        return [self._pinned[pin] for pin in pins]

    def _line(self, shot: Pin, bounces: int) -> BounceLine:
        launch = self._world.obstacles, shot.physics, shot.muzzle, shot.velocity
        if shot.model == "discrete":
            return line_through(*launch, shot.spin, bounces)
        return line_to_first_contact(*launch, shot.model)

    def _forget_stale(self) -> None:
        """Drops lines that crates have moved into or out of, and sees how far the rest are sure."""
        obstacles = self._world.obstacles
        crates = obstacles.loose_bodies.drift, obstacles.loose_bodies.crates_are_still
        if crates == self._crates:
            return
        self._crates, self._cut = crates, {}

        def meets_none(line: BounceLine) -> bool:
            return line.ending != "crate" and obstacles.is_clear_of_crates(line.points)

        def rechecked(line: BounceLine) -> BounceLine:
            line = copy(line)  # A fired shot keeps the one that was drawn for it.
            line.certain_steps = obstacles.loose_bodies.steps_out_of_reach(line.points, line.times)
            return line

        aimed = self._aimed.items()
        self._aimed = {model: rechecked(line) for model, line in aimed if meets_none(line)}
        self._pinned = {pin: line for pin, line in self._pinned.items() if meets_none(line)}


def _up_to(line: BounceLine, time: float) -> BounceLine:
    rows = int(line.times.searchsorted(time * (1 + _ROUNDING), "right"))
    if rows == len(line.times):
        return line
    return replace(
        line,
        times=line.times[:rows],
        positions=line.positions[:rows],
        velocities=line.velocities[:rows],
        ending="time",
        free_steps=min(line.free_steps, rows - 1),
        certain_steps=min(line.certain_steps, rows - 1),
        contacts=[contact for contact in line.contacts if contact.step < rows],
        faults=[fault for fault in line.faults if fault.step < rows],
        corners=[corner for corner in line.corners if corner[0] < line.times[rows - 1]],
    )


def first_landing(line: BounceLine) -> complex:
    """Where the ball's centre is when it first meets something, or else where the line ends."""
    return complex(*line.contacts[0].position) if line.contacts else complex(line.points[-1])


def worst_fault(line: BounceLine) -> Fault | None:
    return max(line.faults, key=lambda fault: (fault.kind == "tunnels", fault.depth), default=None)
