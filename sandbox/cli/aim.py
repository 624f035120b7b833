"""`aim`: the shots that hit a target, or what it would take."""

import argparse
import re
from typing import Any

from sandbox.aiming.problem import Shot
from sandbox.arguments import choice
from sandbox.ballistics.models import MODELS
from sandbox.cli.aim_report import Question, out_of_reach, shot_fields, time_unit
from sandbox.cli.options import (
    add_json,
    add_model,
    add_physics,
    number_option,
    physics_given,
    vector_option,
)
from sandbox.cli.output import (
    gravity_used,
    notes,
    print_json,
    print_table,
    show_settings,
    show_vector,
)
from sandbox.engines.physics import Physics

_WAYS = {
    "speed": ("V", "every shot at this muzzle speed"),
    "time": ("T", "the shot with this flight time"),
    "apex": ("H", "the shot that peaks this far above the origin"),
    "angle": ("DEG", "the shot at this angle"),
}
_MOTIONS = {
    "target_velocity": "",
    "target_acceleration": "as gravity is typed; for a falling target, the same",
    "shooter_velocity": "the shot inherits it",
}


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--target", type=vector_option, required=True, metavar="X,Y[,Z]")
    ways = parser.add_mutually_exclusive_group(required=True)
    for way, (letter, meaning) in _WAYS.items():
        kind = _degrees if way == "angle" else number_option
        ways.add_argument(f"--{way}", type=kind, metavar=letter, help=meaning)
    add("--origin", type=vector_option, metavar="X,Y[,Z]", help="default 0,0")
    for name, meaning in _MOTIONS.items():
        add(f"--{name.replace('_', '-')}", type=vector_option, metavar="X,Y[,Z]", help=meaning)
    add("--barrel", type=number_option, default=0.0, metavar="L", help="start this far out")
    add("--max-time", type=number_option, metavar="T", help="leave out later hits")
    add_model(parser)
    add_json(parser)
    add_physics(parser)


def _degrees(text: str) -> float:
    return number_option(re.sub(r"(?i)(°|º|deg(rees?)?)\s*$", "", text))


def run(options: argparse.Namespace) -> int:
    if None not in (options.time, options.max_time) and options.time > options.max_time:
        raise ValueError(f"--time {options.time:g} is later than --max-time {options.max_time:g}")
    physics, model = Physics(**physics_given(options)), choice("model", options.model, MODELS)
    origin = options.origin or (0.0,) * (physics.dimensions or len(options.target))
    physics = physics.sized(len(origin))
    way = next(way for way in _WAYS if getattr(options, way) is not None)
    given = {name: getattr(options, name) for name in (*_MOTIONS, "target", "barrel", "max_time")}
    given |= {"physics": physics, "origin": origin, "model": model}
    question = Question(way, getattr(options, way), given)

    shots = question.shots()
    lines, reasons = ([], {}) if shots else out_of_reach(question)
    answer: dict[str, Any] = {"gravity": gravity_used(physics), "notes": notes(physics)}
    answer |= {"reachable": bool(shots), "solutions": list(map(shot_fields, shots)), **reasons}
    if options.json:
        print_json(answer)
    else:
        print(show_settings(physics, model), *lines, sep="\n")
        _print_shots(physics, shots, shows_start=options.barrel > 0)
    return 0 if shots else 1


def _print_shots(physics: Physics, shots: list[Shot], shows_start: bool) -> None:
    names = ["shot"] if len(shots) == 1 else ["low", *["extra"] * (len(shots) - 2), "high"]
    rows = [["", "angle (deg)", "speed", f"time ({time_unit(physics)})", "velocity", "start"]]
    for name, shot in zip(names, shots, strict=False):
        figures = f"{shot.angle:.4f}", f"{shot.speed:.6g}", f"{shot.time:.5f}"
        rows.append([name, *figures, show_vector(shot.velocity), show_vector(shot.start)])
    if shots:
        print_table([row if shows_start else row[:-1] for row in rows])
