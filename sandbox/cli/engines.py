"""`engines`: the presets, each with its rule, defaults, limit and evidence."""

import argparse

from sandbox.cli.options import (
    add_json,
)
from sandbox.cli.output import print_json
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES
from sandbox.engines.rule_text import one_line
from sandbox.export.code import describe_limit


def add_options(parser: argparse.ArgumentParser) -> None:
    add_json(parser)


def run(options: argparse.Namespace) -> int:
    presets = {name: _describe(Physics(name)) for name in ENGINES}
    if options.json:
        print_json(presets)
        return 0
    for name, preset in presets.items():
        print(
            f"{name}: {preset['title']}\n"
            f"  step      {preset['rule']}\n"
            f"  drag      {preset['drag_means']}\n"
            f"  defaults  dt {preset['dt']:.4g}, drag {preset['drag']:g}\n"
            f"  limit     {preset['speed_limit']}\n"
            f"  evidence  {preset['evidence']}\n"
        )
    return 0


def _describe(physics: Physics) -> dict[str, object]:
    preset = physics.preset
    return {
        "title": preset.title,
        "rule": one_line(physics),
        "drag_means": preset.drag_meaning,
        "dt": preset.dt,
        "drag": preset.drag,
        "substeps": preset.substeps,
        "speed_limit": describe_limit(physics),
        "recorded": not preset.not_run,
        "evidence": preset.evidence,
    }
