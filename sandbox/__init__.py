"""Prediction lines and firing solutions that match a game engine's own steps.

docs/library.md is the reference.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from sandbox.aiming.by_design import aim_by_angle, aim_by_apex, aim_by_time
from sandbox.aiming.by_speed import Volley, aim, aim_many
from sandbox.aiming.iterative import Try, aim_iteratively
from sandbox.aiming.problem import Shot
from sandbox.aiming.reach import Range, greatest_range, least_speed
from sandbox.ballistics.flight import Flight, Moment, predict
from sandbox.ballistics.heights import times_at_height
from sandbox.ballistics.models import MODELS
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES

if TYPE_CHECKING:
    from sandbox.scenes.scene import Scene
    from sandbox.world.bounces import BounceLine, predict_bounces
    from sandbox.world.loading import load_scene
    from sandbox.world.projectile import simulate

__all__ = [
    "ENGINES",
    "MODELS",
    "BounceLine",
    "Flight",
    "Moment",
    "Physics",
    "Range",
    "Scene",
    "Shot",
    "Try",
    "Volley",
    "aim",
    "aim_by_angle",
    "aim_by_apex",
    "aim_by_time",
    "aim_iteratively",
    "aim_many",
    "greatest_range",
    "least_speed",
    "load_scene",
    "predict",
    "predict_bounces",
    "simulate",
    "times_at_height",
]

# These load on first use, so that programs which only predict and aim never wait for pymunk.
_LAZY = {
    "BounceLine": "world.bounces",
    "Scene": "scenes.scene",
    "load_scene": "world.loading",
    "predict_bounces": "world.bounces",
    "simulate": "world.projectile",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'sandbox' has no attribute {name!r}")
    return getattr(import_module(f"sandbox.{_LAZY[name]}"), name)
