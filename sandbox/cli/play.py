"""`play`: opens the window."""

import argparse
import os
from functools import partial

from sandbox.cli.options import add_physics, number_option, physics_given

_MEND_PYGAME = "pip uninstall -y pygame pygame-ce, then pip install pygame-ce"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scene", metavar="FILE", help="play your own scene")
    parser.add_argument("--ui-scale", type=number_option, metavar="X", help="0.75 to 3")
    add_physics(parser)


def run(options: argparse.Namespace) -> int:
    check_pygame()
    from sandbox.play.starting import start
    from sandbox.window.app import play

    play(
        partial(start, path=options.scene, ui_scale=options.ui_scale, given=physics_given(options))
    )
    return 0


def check_pygame() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        import pygame
    except ImportError:
        raise ValueError(f"pygame-ce is missing or damaged: run {_MEND_PYGAME}") from None
    if not getattr(pygame, "IS_CE", False):
        raise ValueError(f"plain pygame has overwritten pygame-ce: run {_MEND_PYGAME}")
