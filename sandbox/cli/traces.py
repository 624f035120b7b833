"""Compares the presets with flights recorded from the real engines, in assets/traces."""

import json
import math
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from sandbox.ballistics.flight import Flight, predict
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES
from sandbox.numeric import Array
from sandbox.resources import ASSETS
from sandbox.world.projectile import simulate

# As a share of the flight's size. A float32 engine strays from its own rule by rounding.
TOLERANCES = {"float32": 2e-4, "float64": 1e-10}


class Recording(NamedTuple):
    name: str
    physics: Physics
    origin: list[float]
    velocity: list[float]
    steps: list[int]
    positions: Array
    velocities: Array
    limited: bool

    def error(self, flight: Flight) -> float:
        return max(
            relative_error(flight.positions[self.steps], self.positions),
            relative_error(flight.velocities[self.steps], self.velocities),
        )


class Comparison(NamedTuple):
    trace: str
    cases: int
    worst_error: float
    tolerance: float


def relative_error(found: Array, recorded: Array) -> float:
    size = max(1.0, np.linalg.norm(recorded, axis=1).max())
    return float(np.linalg.norm(found - recorded, axis=1).max() / size)


def recordings(trace: str, engine: str) -> Iterator[Recording]:
    """A trace's flights, each with the settings that a user of `engine` would type for it."""
    document = _read(trace)
    for case in document["cases"]:
        drag = case["drag"]
        if engine == "pymunk":
            drag = math.exp(-drag)
        elif engine == "matter":
            if drag * case["dt"] > 1:  # Matter.js reverses the motion here, and we refuse to.
                continue
            drag /= 60
        substeps = document["settings"]["substeps"] if ENGINES[engine].substeps > 1 else 1
        physics = Physics(
            engine, case["dt"], case["gravity"], drag, 0.0, case["force"], case["mass"], substeps
        )
        yield Recording(
            case["name"],
            physics,
            case["origin"],
            case["velocity"],
            case["steps"],
            np.array(case["positions"], float),
            np.array(case["velocities"], float),
            case.get("clamped", False),
        )


def compare(trace: str, engine: str) -> Comparison:
    """The worst that `predict` and `simulate` do against one trace."""
    flights = list(recordings(trace, engine))
    errors = [
        flight.error(fly(flight.physics, flight.origin, flight.velocity, flight.steps[-1]))
        for flight in flights
        for fly in (predict, simulate)
    ]
    return Comparison(
        trace, len(flights), float(np.max(errors)), TOLERANCES[_read(trace)["precision"]]
    )


@cache
def _read(trace: str) -> Any:
    return json.loads((ASSETS / "traces" / f"{trace}.json").read_bytes())
