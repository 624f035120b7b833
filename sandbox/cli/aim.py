"""`aim`: the shots that hit a target, or what it would take."""

import argparse
from typing import Any

import numpy as np

from sandbox.aiming.by_design import aim_by_angle, aim_by_apex, aim_by_time
from sandbox.aiming.by_speed import aim
from sandbox.aiming.problem import MAX_TIME, Shot
from sandbox.aiming.reach import least_speed, range_towards
from sandbox.arguments import choice
from sandbox.ballistics.models import MODELS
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


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--target", type=vector_option, required=True, metavar="X,Y[,Z]")
    way = parser.add_mutually_exclusive_group(required=True).add_argument
    way("--speed", type=number_option, metavar="V", help="every shot at this muzzle speed")
    way("--time", type=number_option, metavar="S", help="the shot with this flight time")
    way(
        "--apex",
        type=number_option,
        metavar="H",
        help="the shot that peaks this far above the muzzle",
    )
    way("--angle", type=number_option, metavar="DEG", help="the shot at this angle")
    add("--origin", type=vector_option, metavar="X,Y[,Z]", help="default 0,0")
    add("--target-velocity", type=vector_option, metavar="X,Y[,Z]")
    add("--shooter-velocity", type=vector_option, metavar="X,Y[,Z]", help="the shot inherits it")
    add(
        "--max-time",
        type=number_option,
        default=MAX_TIME,
        metavar="S",
        help=f"default {MAX_TIME:g}",
    )
    add_model(parser)
    add_json(parser)
    add_physics(parser)


def run(options: argparse.Namespace) -> int:
    physics, model = Physics(**physics_given(options)), choice("model", options.model, MODELS)
    origin = options.origin or (0.0,) * (physics.dimensions or len(options.target))
    physics = physics.sized(len(origin))
    problem = {
        "physics": physics,
        "origin": origin,
        "target": options.target,
        "target_velocity": options.target_velocity,
        "shooter_velocity": options.shooter_velocity,
        "model": model,
    }
    shots = _solve(options, problem)
    answer: dict[str, Any] = {
        "gravity": gravity_used(physics),
        "notes": notes(physics),
        "reachable": bool(shots),
        "solutions": [_fields(shot) for shot in shots],
    }
    lines = []
    if not shots:
        lines.append(
            f"Out of reach: no such shot hits within {options.time or options.max_time:g} s."
        )
    if not shots and options.speed is not None:
        slowest = least_speed(**problem, max_time=options.max_time)
        answer["least_speed"] = slowest and _fields(slowest)
        lines.append(
            f"The least speed that reaches it is {slowest.speed:.6g}, at {slowest.angle:.3f} deg."
            if slowest
            else "No speed was found that reaches it."
        )
        offset = np.subtract(options.target, origin)
        farthest = range_towards(physics, options.speed, offset, model)
        answer["greatest_range"] = farthest and {
            "distance": farthest.distance,
            "height": farthest.height,
            **_fields(farthest.shot),
        }
        if farthest:
            lines.append(
                f"From a standstill at speed {options.speed:g}, the greatest range is "
                f"{farthest.distance:.6g}, at {farthest.angle:.3f} deg, "
                f"landing at height {farthest.height:.6g} from the muzzle."
            )

    if options.json:
        print_json(answer)
    else:
        print(show_settings(physics, model), *lines, sep="\n")
        _print_shots(shots)
    return 0 if shots else 1


def _solve(options: argparse.Namespace, problem: dict[str, Any]) -> list[Shot]:
    if options.speed is not None:
        return aim(**problem, speed=options.speed, max_time=options.max_time)
    if options.time is not None:
        shot = aim_by_time(**problem, time=options.time)
    elif options.apex is not None:
        shot = aim_by_apex(**problem, height=options.apex, max_time=options.max_time)
    else:
        shot = aim_by_angle(**problem, angle=options.angle, max_time=options.max_time)
    return [shot] if shot else []


def _fields(shot: Shot) -> dict[str, Any]:
    return {"angle": shot.angle, "speed": shot.speed, "time": shot.time, "velocity": shot.velocity}


def _print_shots(shots: list[Shot]) -> None:
    names = ["shot"] if len(shots) == 1 else ["low", *["extra"] * (len(shots) - 2), "high"]
    rows = [
        (
            name,
            f"{shot.angle:.4f}",
            f"{shot.speed:.6g}",
            f"{shot.time:.5f}",
            show_vector(shot.velocity),
        )
        for name, shot in zip(names, shots, strict=False)
    ]
    if rows:
        print_table([("", "angle (deg)", "speed", "time (s)", "velocity"), *rows])
