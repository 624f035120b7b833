"""Compares the line with throws that bounced in the real engines."""

import json
import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sandbox.engines.contacts.rule import TUNABLE
from sandbox.engines.physics import Physics
from sandbox.resources import ASSETS
from sandbox.scenes.scene import Fixture, Scene, box_corners, ground_at
from sandbox.scenes.units import Units, usual_units
from sandbox.world.bounces import MAX_BOUNCES, predict_bounces

WITHIN = 0.01  # Metres. A throw passes if the line is never farther from it.

# The share of throws that must pass. docs/bounces.md says what holds the lower ones back.
_LEAST_SHARE = 0.8
_LOWER_SHARES = {"bullet-ammo": 0.5, "bullet-ammo-planes": 0.7, "phaser-arcade": 0.7}


class Score(NamedTuple):
    recording: str
    cases: int
    share: float  # That pass.
    median_error: float  # Metres.
    least_share: float


def shipped(recording: str) -> Path:
    return ASSETS / "bounces" / f"{recording}.json"


def score(path: Path, engine: str) -> Score:
    document = json.loads(path.read_bytes())
    substeps = document["settings"]["substeps"]
    errors = np.array([error_of(case, engine, substeps) for case in document["cases"]])
    share, least = float(np.mean(errors < WITHIN)), _LOWER_SHARES.get(path.stem, _LEAST_SHARE)
    return Score(path.stem, len(errors), share, float(np.median(errors)), least)


def error_of(case: dict[str, Any], engine: str, substeps: int) -> float:
    """The greatest distance in metres. A line that ends early stays at its last point."""
    scene, steps = scene_of(case, engine, substeps), case["steps"]
    line = predict_bounces(
        scene.physics, scene, case["velocity"], bounces=MAX_BOUNCES, steps=steps[-1]
    )
    positions = line.positions.take(steps, axis=0, mode="clip")
    return float(np.linalg.norm(positions - case["positions"], axis=1).max()) * scene.units.metres


def scene_of(case: dict[str, Any], engine: str, substeps: int) -> Scene:
    """In the numbers that a user of `engine` would type."""
    # The Box2D that stands in for Unity's has no angular damping of its own.
    tuned: dict[str, Any] = {"angular_drag": 0.0} if engine == "unity2d" else {}
    tuned |= {name: case[name] for name in TUNABLE if name in case}
    physics = Physics(
        engine,
        case["dt"],
        case["gravity"],
        math.exp(-case["drag"]) if engine == "pymunk" else case["drag"],
        mass=case["mass"],
        substeps=substeps,
        **tuned,
    )
    units = Units(usual_units(physics.preset).length)
    surface = case["restitution"], case["friction"]
    return Scene(
        physics=physics,
        muzzle=complex(*case["origin"]),
        ball_radius=case["radius"],
        fixtures=tuple(_fixture(solid, units, *surface) for solid in case["solids"]),
        units=units,
    )


def _fixture(solid: dict[str, Any], units: Units, restitution: float, friction: float) -> Fixture:
    at = complex(*solid["at"])
    if "radius" in solid:
        return Fixture("bumper", (at,), solid["radius"], restitution, friction)
    size = complex(*solid["size"])
    if at.imag + size.imag / 2 == 0:
        return ground_at(0.0, units, restitution, friction)
    return Fixture("wall", tuple(box_corners(at, size, solid["angle"])), 0.0, restitution, friction)
