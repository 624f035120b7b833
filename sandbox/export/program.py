"""Chooses the arithmetic that one exported file needs, in no language yet."""

import textwrap
from dataclasses import dataclass
from functools import cached_property

from sandbox.arguments import LARGEST
from sandbox.ballistics.closed_form import EngineForm
from sandbox.ballistics.models import model_for
from sandbox.engines import steps
from sandbox.engines.physics import Physics
from sandbox.engines.rules.syntax import Function, Kind
from sandbox.export.bouncing import Bouncing
from sandbox.export.reading import Arithmetic
from sandbox.export.settings import Setting, max_travel, settings_of
from sandbox.export.stepping import engine_step, is_closed, step_function
from sandbox.export.templates import asset, filled
from sandbox.scenes.units import tick_of

_PROBLEM = (
    "origin: vector, target: vector, speed: number, barrel: number, max_time: number, "
    "target_velocity: vector, target_acceleration: vector, shooter_velocity: vector"
)


@dataclass(frozen=True)
class Program:
    physics: Physics  # Sized.
    has_single_precision: bool  # Whether the language's vectors hold float32.
    has_launch_force: bool
    bouncing: Bouncing | None

    @cached_property
    def settings(self) -> list[Setting]:
        return settings_of(self.physics)

    @cached_property
    def stored(self) -> dict[str, Kind]:
        """What is kept of the settings. The weights of one step stand for any drag."""
        if is_closed(self.physics):
            drag = {"drag": "number"} if self.bouncing and "drag" in self.bouncing.reads else {}
            return {"dt": "number", **drag, "gravity": "vector", "one_step": "Weights"}
        return {setting.name: setting.kind for setting in self.settings}

    @cached_property
    def values(self) -> dict[str, object]:
        """What the rules and the templates can ask about."""
        physics, preset = self.physics, self.physics.preset
        is_limited = "speed_limit()" in engine_step(physics).mentions
        most = preset.drag_unit.most
        bound = f"<= {most:g}" if most < LARGEST else "< INF"
        minute = 60 / tick_of(physics)
        return {setting.name: True for setting in self.settings} | {
            "closed": is_closed(physics),
            "flown": not is_closed(physics),
            "numbers": ", ".join(f"{name}: number" for name in self._numbers),
            "step_numbers": ", ".join(self._numbers),
            "problem": _PROBLEM,
            "more_operators": self.bouncing or not is_closed(physics),
            "typed": physics.step is not None,
            "air_drag": physics.quadratic_drag
            and textwrap.indent(textwrap.dedent(steps.QUADRATIC_DRAG_IN_WIND).strip(), "    "),
            "speed_limit": is_limited,
            "launch_limit": "speed_limit" if is_limited and preset.limits_launch else "",
            "limits_each_axis": preset.limits_each_axis,
            "max_travel": max_travel(physics),
            "has_project_drag": preset.project_drag is not None,
            "project_drag": physics.added_drag,
            "counts_frames": physics.name == "matter-units" and 0.05 < physics.dt < 8,
            "scales_gravity": preset.gravity_scale != 1,
            "gravity_scale": preset.gravity_scale,
            "per_force": "mass" if preset.force_scale == 1 else f"(mass / {preset.force_scale})",
            "launch_force": self.has_launch_force and preset.traces and physics.linear_step,
            "drag_bound": bound,
            "drag_range": f"from 0 to {most:g}" if most < LARGEST else "0 or more",
            "minute": minute,
            "nine_minutes": 9 * minute,
            "lead": self._lead(),
            "tolerance": 4e-6 if self.has_single_precision else 1e-11,
            "nudge": 1e-3 if self.has_single_precision else 1e-7,
            **(self.bouncing.values if self.bouncing else {}),
        }

    @cached_property
    def arithmetic(self) -> Arithmetic:
        known = Arithmetic(self.stored)
        known.read(filled(asset("rules/common.rule"), self.values))
        known.add(step_function(self.physics, self._numbers))
        start = filled(asset("rules/aim_start.rule"), self.values).rstrip()
        solver = asset(f"rules/{'closed' if self.values['closed'] else 'flown'}.rule")
        known.read(filled(solver, self.values | {"aim_start": start}))
        if self.bouncing:
            self.bouncing.add_to(known, self.values)
        return known

    @cached_property
    def _numbers(self) -> list[str]:
        return [setting.name for setting in self.settings if setting.kind == "number"]

    def _lead(self) -> str:
        """From rest, an undamped body covers a·t·(t + lead)/2, where a textbook has no lead."""
        physics = self.physics
        undamped = model_for(physics, "discrete", physics.dimensions or 2).undamped
        assert isinstance(undamped, EngineForm)
        lead = round(2 * undamped.d / physics.dt**2 - 1, 12)
        sums = {0.0: "", 1.0: " + dt", -1.0: " - dt"}
        return sums.get(lead, f" + {lead} * dt")


def helpers() -> list[Function]:
    known = Arithmetic({})
    known.read(asset("rules/helpers.rule"))
    return known.functions
