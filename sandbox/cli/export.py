"""`export`: prints drop-in code."""

import argparse

from sandbox.cli.parser import physics_given
from sandbox.engines.physics import Physics
from sandbox.export.code import export


def run(options: argparse.Namespace) -> int:
    print(export(options.language, Physics(**physics_given(options))), end="")
    return 0
