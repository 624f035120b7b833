"""`play`: opens the window."""

import argparse
import os
from dataclasses import replace

from sandbox.arguments import choice, number
from sandbox.cli.options import (
    add_physics,
    number_option,
    physics_given,
)
from sandbox.world.loading import load_scene, shipped_scenes

_MEND_PYGAME = "pip uninstall -y pygame pygame-ce, then pip install pygame-ce"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scene", metavar="FILE", help="play your own scene")
    parser.add_argument(
        "--ui-scale", type=number_option, default=1.0, metavar="X", help="0.75 to 3"
    )
    add_physics(parser)


def run(options: argparse.Namespace) -> int:
    _check_pygame()
    from sandbox.play.settings import WINDOW_ENGINES, check_in_range, with_engine
    from sandbox.window.app import play
    from sandbox.window.screen import UI_SCALES

    scenes = list(shipped_scenes())
    if options.scene is not None:
        scenes.append(load_scene(options.scene))
        try:
            check_in_range(scenes[-1].physics)
        except ValueError as error:
            raise ValueError(f"{options.scene}: physics.{error}") from None
    first = 0 if options.scene is None else len(scenes) - 1

    given, physics = physics_given(options), scenes[first].physics
    if "engine" in given:
        physics = with_engine(physics, choice("engine", given["engine"], WINDOW_ENGINES))
    scenes[first] = replace(scenes[first], physics=replace(physics, **given))
    check_in_range(scenes[first].physics)
    play(scenes, first, number("ui-scale", options.ui_scale, *UI_SCALES))
    return 0


def _check_pygame() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        import pygame
    except ImportError:
        raise ValueError(f"pygame-ce is missing or damaged: run {_MEND_PYGAME}") from None
    if not getattr(pygame, "IS_CE", False):
        raise ValueError(f"plain pygame has overwritten pygame-ce: run {_MEND_PYGAME}")
