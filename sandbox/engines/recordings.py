"""Free flights recorded from the real engines, in assets/traces."""

import json
import math
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES
from sandbox.numeric import Array
from sandbox.resources import ASSETS


class Recording(NamedTuple):
    name: str
    physics: Physics
    origin: list[float]
    velocity: list[float]
    steps: list[int]
    positions: Array
    velocities: Array
    limited: bool


def recordings(trace: str, engine: str) -> Iterator[Recording]:
    """A trace's flights, each in the numbers that a user of `engine` would type for it."""
    preset, document = ENGINES[engine], _read(trace)
    tick = preset.tick
    for case in document["cases"]:
        if _is_left_out(engine, case):
            continue
        drag = case["drag"]
        if engine == "pymunk":
            drag = math.exp(-drag)
        elif trace == "matter-js":
            drag /= 60
        physics = Physics(
            engine,
            case["dt"] / tick,
            np.multiply(case["gravity"], tick**2 / preset.gravity_scale),
            drag,
            force=np.multiply(case.get("force", (0, 0)), tick**2 / preset.force_scale),
            mass=case.get("mass", 1.0),
            substeps=document["settings"]["substeps"] if preset.substeps > 1 else 1,
            # Unity's own limit is higher than that of the Box2D that stands in for it.
            max_speed=2 / case["dt"] if engine == "unity2d" else None,
        )
        yield Recording(
            case["name"],
            physics,
            case["origin"],
            [part * tick for part in case["velocity"]],
            case["steps"],
            np.array(case["positions"], float),
            np.array(case["velocities"], float) * tick,
            case.get("clamped", False),
        )


def precision(trace: str) -> str:
    """Of the recorded engine's arithmetic: "float32" or "float64"."""
    return str(_read(trace)["precision"])


def _is_left_out(engine: str, case: dict[str, Any]) -> bool:
    if "use_damping" in case:  # Both Phaser presets share one file.
        return bool(case["use_damping"] != (engine == "phaser-damping"))
    # There Matter reverses the motion, which we refuse to, and Havok is 1.3 cm off its own rule.
    return case["name"] == "drag-dt-above-1" and engine in ("matter", "matter-units", "havok")


@cache
def _read(trace: str) -> Any:
    return json.loads((ASSETS / "traces" / f"{trace}.json").read_bytes())
