"""Compares the presets with flights recorded from the real engines."""

from typing import NamedTuple

import numpy as np

from sandbox.ballistics.flight import Flight, predict
from sandbox.engines.recordings import Recording, precision, recordings
from sandbox.numeric import Array
from sandbox.world.projectile import simulate

# As a share of the flight's size. A float32 engine strays from its own rule by rounding.
TOLERANCES = {"float32": 2e-4, "float64": 1e-10}


class Comparison(NamedTuple):
    trace: str
    cases: int
    worst_error: float
    tolerance: float


def relative_error(found: Array, recorded: Array) -> float:
    size = max(1.0, np.linalg.norm(recorded, axis=1).max())
    return float(np.linalg.norm(found - recorded, axis=1).max() / size)


def error_from(recording: Recording, flight: Flight) -> float:
    return max(
        relative_error(flight.positions[recording.steps], recording.positions),
        relative_error(flight.velocities[recording.steps], recording.velocities),
    )


def compare(trace: str, engine: str) -> Comparison:
    """The worst that `predict` and `simulate` do against one trace."""
    flights = list(recordings(trace, engine))
    errors = [
        error_from(flight, fly(flight.physics, flight.origin, flight.velocity, flight.steps[-1]))
        for flight in flights
        for fly in (predict, simulate)
    ]
    return Comparison(trace, len(flights), float(np.max(errors)), TOLERANCES[precision(trace)])
