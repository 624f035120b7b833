"""What can be said of a log that nothing explains: the pattern of its error."""

from bisect import bisect_left

import numpy as np

from sandbox.diagnosis.changes import NO_CHANGE
from sandbox.diagnosis.fitting.trial import Trial
from sandbox.diagnosis.guess import Guess
from sandbox.diagnosis.logs.log import FEWEST_ROWS, Log
from sandbox.diagnosis.words.phrases import distance
from sandbox.numeric import TINY, Array

_LONGEST = 1500  # Rows that are searched for where the flight leaves the line.
_SCATTER = 3  # Times the rounding.


def pattern_of(trial: Trial, log: Log) -> tuple[Guess, str, str]:
    """The belief with its likeliest launch, how the log differs from that, and what to look for."""
    track, physics = trial.track, trial.physics

    if track.has_velocities and (found := trial.first(len(track), track.size).finding(NO_CHANGE)):
        advice = "Log both at the same moment, after the step, or leave the velocity out."
        return found.guess, "the positions are on the line, but the velocities are not", advice

    counts = range(FEWEST_ROWS, min(len(track), _LONGEST) + 1)
    fitting = bisect_left(counts, True, key=lambda rows: not trial.first(rows).finding(NO_CHANGE))
    # With the launch to turn, a short stretch fits anything.
    held = counts[fitting - 1] if fitting > len(counts) / 6 else 0
    guess = trial.first(held or len(track)).nearest(NO_CHANGE)
    rows = trial.flier.rows(guess)
    errors = track.positions - rows[:, : track.size]
    sizes = np.linalg.norm(errors, axis=1)
    way = _direction(errors, rows[:, track.size :], np.array(physics.up[: track.size]))
    worst = f"{distance(sizes.max(), physics)} at {log.place(track.rows[sizes.argmax()])}"

    jolts = np.abs(np.diff(errors, 4, axis=0)) / 8 / track.allowed[4:, : track.size]
    if np.median(jolts.max(axis=1)) > _SCATTER / 3 and track.is_at_steps(physics.dt):
        advice = "Log once in each physics step, and from the body, not from what is drawn."
        return guess, f"the rows scatter, and are off the line by up to {worst}", advice
    pattern = f"the error {_growth(sizes[max(held - 1, 0) :])}, mostly {way}, to {worst}"
    if held:
        left = log.place(track.rows[held - 1])
        pattern = f"it keeps to the line until about {left}, then {pattern}"
    return guess, pattern, "Look for a script, a force or a field that acts on the body in flight."


def _direction(errors: Array, velocities: Array, up: Array) -> str:
    along = velocities / (np.linalg.norm(velocities, axis=1, keepdims=True) + TINY)
    ahead, above = (errors * along).sum(axis=1), errors @ up
    level = np.linalg.norm(errors - above[:, None] * up, axis=1)
    ways = {
        "above the line" if above.sum() > 0 else "below the line": above,
        "ahead along the path" if ahead.sum() > 0 else "behind along the path": ahead,
        "sideways": level,
    }
    return max(ways, key=lambda way: float(ways[way] @ ways[way]))


def _growth(sizes: Array) -> str:
    top = sizes.max()
    if len(sizes) < 4 or sizes[-1] < 0.9 * top or (np.diff(sizes) < -0.02 * top).any():
        return "comes and goes"
    power = round(float(np.log2(sizes[-1] / (sizes[len(sizes) // 2] + TINY) + TINY)))
    named = {
        0: "stays level",
        1: "grows steadily, as after a push",
        2: "grows as under a steady force",
    }
    return named.get(max(power, 0), "grows ever faster")
