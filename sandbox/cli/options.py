"""The options that several commands share."""

import argparse
import re
from dataclasses import fields
from typing import Any

from sandbox.arguments import typed_number
from sandbox.ballistics.models import MODELS
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES


def physics_given(options: argparse.Namespace) -> dict[str, Any]:
    """The physics options that the user typed."""
    values = {field.name: getattr(options, field.name) for field in fields(Physics)}
    return {name: value for name, value in values.items() if value is not None}


def number_option(text: str) -> float:
    try:
        return typed_number(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def angle_option(text: str) -> float:
    return number_option(re.sub(r"(?i)(°|º|deg(rees?)?)\s*$", "", text))


def vector_option(text: str) -> tuple[float, ...]:
    parts = re.split(r"\s*,\s*|\s+", text.strip().strip("()[]").strip())
    if len(parts) not in (2, 3):
        raise argparse.ArgumentTypeError(f"expected X,Y or X,Y,Z, not {text!r}")
    return tuple(number_option(part) for part in parts)


def _drag(text: str) -> float | tuple[float, ...]:
    return vector_option(text) if "," in text else number_option(text)


def add_physics(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("physics", "Omitted: the engine's default.").add_argument
    add("--engine", metavar="NAME", help=f"{', '.join(ENGINES)} (default unity)")
    add("--step", metavar="CODE", help='your own update, such as "v += g*dt; v *= 0.99; x += v*dt"')
    add("--dt", type=number_option, metavar="S", help="the fixed timestep, such as 0.02 or 1/60")
    add(
        "--gravity",
        type=vector_option,
        metavar="X,Y[,Z]",
        help="in the engine's own units and axes",
    )
    add(
        "--drag",
        type=_drag,
        metavar="K",
        help="as you would type it into the engine; X,Y in Phaser",
    )
    add(
        "--quadratic-drag",
        type=number_option,
        metavar="Q",
        help="adds the acceleration -Q*|v|*v, with v relative to the wind",
    )
    add("--force", type=vector_option, metavar="X,Y[,Z]", help="a constant force")
    add(
        "--wind",
        type=vector_option,
        metavar="X,Y[,Z]",
        help="the air's velocity, for quadratic drag",
    )
    add("--mass", type=number_option, metavar="M", help="matters only with a force")
    add("--substeps", type=int, metavar="N", help="box2d3, rapier and havok only")
    add("--max-speed", type=number_option, metavar="V", help="replaces the engine's speed limit")
    add("--project-drag", type=number_option, metavar="K", help="godot only: the project's damping")

    add = parser.add_argument_group("contacts", "In the engine's own unit.").add_argument
    add("--contacts", metavar="KIND", help="engine (the default), or exact for an ideal bounce")
    for name, letter, meaning in (
        ("bounce-threshold", "V", "a slower ball does not bounce"),
        ("contact-offset", "D", "how far ahead of a surface a contact is made"),
        ("slop", "D", "the overlap that the engine allows"),
        ("angular-drag", "K", "the damping of the ball's spin"),
        ("max-spin", "W", "the limit on its spin, in rad/s"),
    ):
        add(f"--{name}", type=number_option, metavar=letter, help=meaning)


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", default="discrete", help=f"{', '.join(MODELS)} (default discrete)"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
