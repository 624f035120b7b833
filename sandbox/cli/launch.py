"""The options that give one launch."""

import argparse
import math

from sandbox.arguments import number
from sandbox.cli.options import angle_option, number_option, vector_option
from sandbox.engines.physics import Physics


def add_launch(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--speed", type=number_option, metavar="V", help="with --angle")
    add(
        "--angle",
        type=angle_option,
        metavar="DEG",
        help="from +x towards +y (or +z, if that is up)",
    )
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
