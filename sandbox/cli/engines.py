"""`engines`: the presets, each with its rule, defaults, limit and evidence."""

import argparse
import math
from typing import Any

from sandbox.cli.options import add_json
from sandbox.cli.output import gravity_used, notes, print_json, show_vector
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES


def add_options(parser: argparse.ArgumentParser) -> None:
    add_json(parser)


def run(options: argparse.Namespace) -> int:
    presets = {name: _describe(Physics(name)) for name in ENGINES}
    if options.json:
        print_json(presets)
        return 0
    for name, preset in presets.items():
        is_same = (*preset["gravity"], 0) == preset["gravity_3d"]
        in_3d = "" if is_same else f", in 3D {show_vector(preset['gravity_3d'])}"
        print(
            f"{name}: {preset['title']}\n"
            f"  step      {preset['rule']}\n"
            f"  drag      {preset['drag_means']}\n"
            f"  defaults  dt {preset['dt']:.4g}, drag {preset['drag']:g}, "
            f"gravity {show_vector(preset['gravity'])}{in_3d}\n"
            f"  unit      {preset['length_unit']}\n"
            f"  limit     {preset['speed_limit']}\n"
            f"  contacts  {preset['contacts']}\n"
            f"  versions  {preset['versions']}\n"
            f"  evidence  {preset['evidence']}",
            *(f"  note      {note}" for note in preset["notes"]),
            sep="\n",
            end="\n\n",
        )
    return 0


def _limit(physics: Physics) -> str:
    if (travel := physics.preset.max_travel) < math.inf:
        return f"{travel:g} units a step"
    return f"{physics.speed_limit:g} units/s" if physics.speed_limit < math.inf else "none"


def _contacts(physics: Physics) -> str:
    defaults = physics.contact_rule.defaults
    settings = "".join(f", {name} {value:.4g}" for name, value in defaults.items())
    return physics.stand_in or f"its own rule{settings}"


def _describe(physics: Physics) -> dict[str, Any]:
    preset = physics.preset
    return {
        "title": preset.title,
        "rule": physics.step_text,
        "drag_means": preset.drag_meaning,
        "dt": preset.dt,
        "drag": preset.drag,
        "gravity": gravity_used(physics),
        "gravity_3d": gravity_used(physics.sized(3)),
        "length_unit": preset.length_unit,
        "versions": preset.versions,
        "notes": notes(physics),
        "substeps": preset.substeps,
        "speed_limit": _limit(physics),
        "contacts": _contacts(physics),
        "recorded": not preset.not_run,
        "evidence": preset.evidence,
    }
