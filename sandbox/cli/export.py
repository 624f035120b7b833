"""`export`: prints drop-in code."""

import argparse

from sandbox.cli.options import (
    add_physics,
    physics_given,
)
from sandbox.engines.physics import Physics
from sandbox.export.code import export


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("language", metavar="LANGUAGE", help="csharp, gdscript or javascript")
    add_physics(parser)


def run(options: argparse.Namespace) -> int:
    print(export(options.language, Physics(**physics_given(options))), end="")
    return 0
