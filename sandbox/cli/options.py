"""The options that several commands share."""

import argparse
import math
import re
from dataclasses import fields
from typing import Any

from sandbox.arguments import number, typed_number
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


_PHYSICS = (
    ("engine", str, "NAME", f"{', '.join(ENGINES)} (default unity)"),
    ("step", str, "CODE", 'your own update, such as "v += g*dt; v *= 0.99; x += v*dt"'),
    ("dt", number_option, "S", "the fixed timestep, such as 0.02 or 1/60"),
    ("gravity", vector_option, "X,Y[,Z]", "in the engine's own units and axes"),
    ("drag", _drag, "K", "as you would type it into the engine; X,Y in Phaser"),
    ("quadratic-drag", number_option, "Q", "adds the acceleration -Q*|u|*u, with u = v - wind"),
    ("force", vector_option, "X,Y[,Z]", "a constant force"),
    ("wind", vector_option, "X,Y[,Z]", "the air's velocity, for quadratic drag"),
    ("mass", number_option, "M", "matters only with a force"),
    ("substeps", int, "N", "box2d3, rapier and havok only"),
    ("max-speed", number_option, "V", "replaces the engine's speed limit"),
    ("project-drag", number_option, "K", "godot only: the project's damping"),
)
_CONTACTS = (
    ("contacts", str, "KIND", "engine (the default), or exact for an ideal bounce"),
    ("bounce-threshold", number_option, "V", "a slower ball does not bounce"),
    ("contact-offset", number_option, "D", "how far ahead of a surface a contact is made"),
    ("slop", number_option, "D", "the overlap that the engine allows"),
    ("angular-drag", number_option, "K", "the damping of the ball's spin"),
    ("max-spin", number_option, "W", "the limit on its spin, in rad/s"),
)


def add_physics(parser: argparse.ArgumentParser) -> None:
    for group, options in (
        (parser.add_argument_group("physics", "Omitted: the engine's default."), _PHYSICS),
        (parser.add_argument_group("contacts", "In the engine's own unit."), _CONTACTS),
    ):
        for name, read, placeholder, meaning in options:
            group.add_argument(f"--{name}", type=read, metavar=placeholder, help=meaning)


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", default="discrete", help=f"{', '.join(MODELS)} (default discrete)"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_launch(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--speed", type=number_option, metavar="V", help="with --angle")
    add("--angle", type=angle_option, metavar="DEG", help="from +x towards +y, or +z if that is up")
    add("--velocity", type=vector_option, metavar="X,Y[,Z]", help="instead of --speed and --angle")
    add("--origin", type=vector_option, metavar="X,Y[,Z]", help="default 0,0")


def launch_given(
    options: argparse.Namespace, physics: Physics
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The origin and the velocity."""
    velocity = _velocity(options, physics)
    return options.origin or (0.0,) * (physics.dimensions or len(velocity)), velocity


def _velocity(options: argparse.Namespace, physics: Physics) -> tuple[float, ...]:
    polar = options.speed, options.angle
    if options.velocity and polar == (None, None):
        return tuple(options.velocity)
    if options.velocity or None in polar:
        raise ValueError("give either --speed and --angle, or --velocity")
    speed, angle = number("speed", options.speed, 0.0), math.radians(number("angle", options.angle))
    velocity = [speed * math.cos(angle), 0.0, 0.0]
    size = physics.dimensions or len(options.origin or (0, 0))
    velocity[physics.sized(size).vertical] = speed * math.sin(angle)
    return tuple(velocity[:size])
