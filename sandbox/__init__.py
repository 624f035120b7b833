"""Prediction lines and firing solutions that match a game engine's own steps.

docs/library.md is the reference.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from sandbox.aiming.by_angle import aim_by_angle
from sandbox.aiming.by_apex import aim_by_apex
from sandbox.aiming.by_speed import aim
from sandbox.aiming.by_time import aim_by_time
from sandbox.aiming.iterative import Try, aim_iteratively
from sandbox.aiming.least_speed import least_speed
from sandbox.aiming.reach import Range, greatest_range
from sandbox.aiming.shot import Shot
from sandbox.aiming.volley import Volley, aim_many
from sandbox.ballistics.flight import Flight, Moment, predict
from sandbox.ballistics.heights import times_at_height
from sandbox.ballistics.models import MODELS
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES

if TYPE_CHECKING:
    from sandbox.diagnosis.diagnose import diagnose
    from sandbox.diagnosis.logs.log import Log, load_log, read_log
    from sandbox.diagnosis.port import Port, port
    from sandbox.diagnosis.result import Diagnosis, Explanation
    from sandbox.scenes.scene import Scene
    from sandbox.world.bounce_line import BounceLine
    from sandbox.world.bounces import predict_bounces
    from sandbox.world.loading import load_scene
    from sandbox.world.projectile import simulate
    from sandbox.world.scene_aim import aim_in_scene

__all__ = [
    "ENGINES",
    "MODELS",
    "BounceLine",
    "Diagnosis",
    "Explanation",
    "Flight",
    "Log",
    "Moment",
    "Physics",
    "Port",
    "Range",
    "Scene",
    "Shot",
    "Try",
    "Volley",
    "aim",
    "aim_by_angle",
    "aim_by_apex",
    "aim_by_time",
    "aim_in_scene",
    "aim_iteratively",
    "aim_many",
    "diagnose",
    "greatest_range",
    "least_speed",
    "load_log",
    "load_scene",
    "port",
    "predict",
    "predict_bounces",
    "read_log",
    "simulate",
    "times_at_height",
]

# These load on first use, so that programs which only predict and aim never wait for them.
_LAZY = {
    "BounceLine": "world.bounce_line",
    "Diagnosis": "diagnosis.result",
    "Explanation": "diagnosis.result",
    "Log": "diagnosis.logs.log",
    "Port": "diagnosis.port",
    "Scene": "scenes.scene",
    "aim_in_scene": "world.scene_aim",
    "diagnose": "diagnosis.diagnose",
    "load_log": "diagnosis.logs.log",
    "load_scene": "world.loading",
    "port": "diagnosis.port",
    "predict_bounces": "world.bounces",
    "read_log": "diagnosis.logs.log",
    "simulate": "world.projectile",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'sandbox' has no attribute {name!r}")
    return getattr(import_module(f"sandbox.{_LAZY[name]}"), name)
