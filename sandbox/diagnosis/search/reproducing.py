"""From a guess that fits to the settings and launch that fly it again, and where it ends."""

import math
from typing import NamedTuple

import numpy as np

from sandbox.ballistics.flight import predict
from sandbox.diagnosis.changes import Finding
from sandbox.diagnosis.fitting.flier import Flier
from sandbox.diagnosis.guess import Guess, physics_of
from sandbox.diagnosis.rounding import to_digits
from sandbox.diagnosis.tracks.track import Track

_OFF = 2  # Times what is allowed. The flight is carried past the rows that it was fitted to.
_LOOK_AHEAD = 400  # Rows. A collision is found within this many of the surely free ones.


class Reproduction(NamedTuple):
    guess: Guess  # After a delay, launched anew from the first row.
    steps: int
    error: float
    contact_row: int | None


def reproduction(found: Finding, whole: Track, free: int) -> Reproduction:
    """`whole` runs on past a collision, and its first `free` rows are surely before it."""
    guess, track = found.guess, whole.first(free + _LOOK_AHEAD)
    flier = Flier(track)
    columns = track.columns_at(physics_of(guess).dt)
    misses = np.abs(flier.rows(guess)[:, :columns] - track.values[:, :columns])
    is_off = (misses > _OFF * track.allowed[:, :columns])[free:].any(axis=1)
    end = free + int(is_off.argmax()) if is_off.any() else len(track)

    guess = {name: _clean(value) for name, value in guess.items()}
    if guess["by_frame"]:  # A fixed step of the usual length is the nearest that a line comes.
        frames = np.diff(track.timing.counts[:end])
        guess |= {"by_frame": False, "dt": to_digits(frames @ frames / frames.sum(), 3)}
    if "delay" in found.change.causes and (late := math.floor(guess["delay"])):
        flight = predict(physics_of(guess), guess["origin"], guess["velocity"], late)
        state = {"origin": flight.positions[-1], "velocity": flight.velocities[-1]}
        guess |= {name: tuple(to_digits(part, 10) for part in row) for name, row in state.items()}
        guess["delay"] -= late
    errors = flier.rows(guess)[:end, : track.size] - track.positions[:end]
    return Reproduction(
        guess,
        math.ceil(flier.steps(guess)[end - 1] - 1e-6),
        float(np.linalg.norm(errors, axis=1).max()),
        int(whole.rows[end]) if end < len(whole) else None,
    )


def _clean(value: object) -> object:
    """9.81 × 0.3 is 2.9429999999999996."""
    return tuple(to_digits(part, 14) for part in value) if isinstance(value, tuple) else value
