"""An engine as a value: its step, its contact rule, its defaults and units, and how we know."""

import math
from dataclasses import dataclass, replace

from sandbox.engines.contacts.rule import ContactRule
from sandbox.engines.drag_units import AS_TYPED, RATE, DragUnit
from sandbox.engines.rules.step import read_step
from sandbox.numeric import Triple

EARTH: Triple = (0.0, -9.81, 0.0)


@dataclass(frozen=True)
class Engine:
    title: str
    group: str
    step: str  # As `steps` writes them.
    drag_name: str
    versions: str  # Those that the preset is known to hold for.
    traces: tuple[str, ...] = ()  # Recordings in assets/traces that this preset must match.
    not_run: str = ""  # What the preset rests on, if the engine itself was never recorded.
    caution: str = ""  # Shown with every answer, where another preset is easily meant.
    contact: ContactRule | None = None  # Where none is known, the exact one stands in.

    length_unit: str = "metre"  # The usual one, in 2D if that differs.
    tick: float = 1.0  # Seconds in the engine's unit of time.
    dt: float = 1 / 60
    gravity: Triple = EARTH
    gravity_3d: Triple | None = None  # If it differs.
    gravity_scale: float = 1.0  # The acceleration from a gravity of 1,
    force_scale: float = 1.0  # and from a force of 1 on a mass of 1.

    drag: float = 0.0
    drag_unit: DragUnit = RATE
    drag_note: str = ""
    project_drag: float | None = None  # Added to the body's own, in engines that do so.
    substeps: int = 1

    max_speed: float = math.inf
    max_travel: float = math.inf  # A limit on the distance covered in one step.
    limits_launch: bool = False
    limits_each_axis: bool = False

    @property
    def drag_meaning(self) -> str:
        note = f" ({self.drag_note})" if self.drag_note else ""
        return f"{self.drag_name}, {self.drag_unit.meaning}{note}"

    @property
    def evidence(self) -> str:
        traces = f" ({', '.join(self.traces)})" if self.traces else ""
        return f"not run; {self.not_run}{traces}" if self.not_run else f"recorded{traces}"

    def with_step(self, step: str) -> "Engine":
        """A game that keeps this engine's units and gravity, and moves the body itself."""
        typed = Engine("Your own step", self.group, step, "drag", "", not_run="it is as typed")
        return replace(
            typed,
            length_unit=self.length_unit,
            tick=self.tick,
            # A step that never reads dt counts in frames.
            dt=self.dt if "dt" in read_step(step).mentions else 1.0,
            gravity=self.gravity,
            gravity_3d=self.gravity_3d,
            gravity_scale=self.gravity_scale,
            force_scale=self.force_scale,
            drag_unit=AS_TYPED,
        )
