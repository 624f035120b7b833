"""`aim`: the shots that hit a target, or what it would take."""

import argparse
from typing import Any

from sandbox.aiming.shot import Shot
from sandbox.arguments import choice
from sandbox.ballistics.models import MODELS
from sandbox.cli.aim_report import Answer, Question, answer_to, shot_fields, time_unit
from sandbox.cli.options import (
    add_json,
    add_model,
    add_physics,
    angle_option,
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
    add("--target", type=vector_option, metavar="X,Y[,Z]", help="default: the scene's first")
    ways = parser.add_mutually_exclusive_group()
    for way, (letter, meaning) in _WAYS.items():
        kind = angle_option if way == "angle" else number_option
        ways.add_argument(f"--{way}", type=kind, metavar=letter, help=meaning)
    add("--origin", type=vector_option, metavar="X,Y[,Z]", help="default 0,0")
    for name, meaning in _MOTIONS.items():
        add(f"--{name.replace('_', '-')}", type=vector_option, metavar="X,Y[,Z]", help=meaning)
    add("--barrel", type=number_option, default=0.0, metavar="L", help="start this far out")
    add("--max-time", type=number_option, metavar="T", help="leave out later hits")
    add("--scene", metavar="FILE", help="the shots that get past this scene's obstacles")
    add("--bounces", type=int, metavar="N", help="in a scene, up to this many; default 3")
    add_model(parser)
    add_json(parser)
    add_physics(parser)


def run(options: argparse.Namespace) -> int:
    if None not in (options.time, options.max_time) and options.time > options.max_time:
        raise ValueError(f"--time {options.time:g} is later than --max-time {options.max_time:g}")
    given = {name: getattr(options, name) for name in (*_MOTIONS, "target", "barrel", "max_time")}
    given["model"] = model = choice("model", options.model, MODELS)
    if options.scene is None:
        physics, shots, lines, reasons = _in_the_open(options, given)
    else:
        from sandbox.cli.aim_scene import in_scene

        physics, shots, lines, reasons = in_scene(options, given)
    answer: dict[str, Any] = {"gravity": gravity_used(physics), "notes": notes(physics)}
    answer |= {"reachable": bool(shots), "solutions": list(map(shot_fields, shots)), **reasons}
    if options.json:
        print_json(answer)
    else:
        print(show_settings(physics, model), *lines, sep="\n")
        _print_shots(physics, shots, options)
    return 0 if shots else 1


def _in_the_open(options: argparse.Namespace, given: dict[str, Any]) -> Answer:
    way = next((way for way in _WAYS if getattr(options, way) is not None), None)
    if options.target is None or way is None:
        raise ValueError("give --target and one of --speed, --time, --apex or --angle; or --scene")
    if options.bounces is not None:
        raise ValueError("--bounces needs a --scene to bounce in")
    physics = Physics(**physics_given(options))
    origin = options.origin or (0.0,) * (physics.dimensions or len(options.target))
    physics = physics.sized(len(origin))
    question = Question(way, getattr(options, way), given | {"physics": physics, "origin": origin})
    return answer_to(question)


def _print_shots(physics: Physics, shots: list[Shot], options: argparse.Namespace) -> None:
    names = ["shot"] if len(shots) == 1 else ["low", *["extra"] * (len(shots) - 2), "high"]
    columns = (
        {"": names} if options.scene is None else {"bounces": [str(shot.bounces) for shot in shots]}
    )
    columns |= {
        "angle (deg)": [f"{shot.angle:.4f}" for shot in shots],
        "speed": [f"{shot.speed:.6g}" for shot in shots],
        f"time ({time_unit(physics)})": [f"{shot.time:.5f}" for shot in shots],
        "velocity": [show_vector(shot.velocity) for shot in shots],
    }
    if options.barrel:
        columns["start"] = [show_vector(shot.start) for shot in shots]
    if any(shot.miss for shot in shots):
        columns["off centre"] = [f"{shot.miss:.3g}" for shot in shots]
    if shots:
        print_table([list(columns), *zip(*columns.values(), strict=True)])
