"""`export`: prints or saves drop-in code."""

import argparse
import sys
from pathlib import Path

from sandbox.cli.options import add_physics, physics_given
from sandbox.cli.output import show_settings
from sandbox.engines.physics import Physics
from sandbox.export.code import LANGUAGES, export
from sandbox.export.settings import as_exported
from sandbox.files import write_whole


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("language", metavar="LANGUAGE", help=", ".join(LANGUAGES))
    parser.add_argument("--output", metavar="FILE", help="write this file, in UTF-8")
    parser.add_argument(
        "--bounces", action="store_true", help="add the line that stops or bounces at colliders"
    )
    add_physics(parser)


def run(options: argparse.Namespace) -> int:
    physics = as_exported(Physics(**physics_given(options)))
    text = export(options.language, physics, options.bounces)
    if options.output is None:
        print(text, end="")
        if physics.preset.caution:  # The output is often redirected, and never read.
            print(f"Note: {physics.preset.caution}.", file=sys.stderr)
    else:
        write_whole(Path(options.output), text.encode())
        print(f"Wrote {options.output}: {show_settings(physics, 'discrete')}")
    return 0
