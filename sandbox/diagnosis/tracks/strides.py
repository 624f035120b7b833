"""Counts the steps between rows by how far the body went, where the log's clock does not.

That is so for a wall clock, for frames drawn with no interpolation, and for rows that were lost.
"""

import numpy as np

from sandbox.diagnosis.logs.log import FEWEST_ROWS
from sandbox.numeric import TINY, Array

_MOST_SKIPPED = 8  # Steps from one row to the next.
_OPENING = 24  # Rows that show how a log was taken.
_ROUGH = 0.01  # As a share of the speed: no free flight's changes so unevenly.
_BREAK = 0.1  # As much as this, and the count has gone wrong.
_SHARP = 0.95  # The cosine between two moves.


def steps_by_distance(positions: Array, blur: float, clock: Array) -> tuple[Array, int] | None:
    """The steps up to each row, and how many rows they surely hold for.

    None if the flight is smooth by `clock`, or whole steps make it no smoother.
    """
    end = _rows_before_turn(positions, blur)
    flight = positions[:end]
    opening = flight[:_OPENING]

    def roughness(first: int) -> float:
        # With fine enough steps any move is a whole number of them, so the fewest must win.
        return float(_jolts(opening, _counted(opening, first, blur), blur).sum()) + _ROUGH * first

    first = min(range(1, _MOST_SKIPPED + 1), key=roughness)
    steps = _counted(positions, first, blur)
    by_steps, by_clock = (_jolts(flight, when[:end], blur) for when in (steps, clock))
    # A lost row stands out of the rounding. A clock's jitter may show only in the sum of all jolts.
    bare, bare_clock = (_jolts(flight, when[:end], 0.0).sum() for when in (steps, clock))
    is_mended = by_clock.max() > _ROUGH and by_steps.sum() < by_clock.sum() / 4
    is_better = bare < bare_clock * (1 if is_mended else 0.6) and bare_clock > _ROUGH
    is_smooth = np.median(by_steps) < _ROUGH and by_steps[:FEWEST_ROWS].max() < _BREAK
    breaks = np.flatnonzero(by_steps[FEWEST_ROWS:] > _BREAK) + FEWEST_ROWS
    return (steps, int(min(breaks, default=end))) if is_smooth and is_better else None


def _rows_before_turn(positions: Array, blur: float) -> int:
    """A first sight of a collision, which needs no times. The move into one is often cut short."""
    moves = np.diff(positions, axis=0)
    lengths = np.linalg.norm(moves, axis=1)
    shortest = np.minimum(lengths[1:], lengths[:-1]) + TINY
    cosines = (moves[1:] * moves[:-1]).sum(axis=1) / (lengths[1:] * lengths[:-1] + TINY)
    # Near the top of a steep shot the path turns sharply too, but there the moves are short.
    is_turn = (cosines < _SHARP - (4 * blur / shortest) ** 2) & (shortest > lengths[0] / 20)
    return max(int(is_turn.argmax()) - 1, FEWEST_ROWS) if is_turn.any() else len(positions)


def _jolts(positions: Array, clock: Array, blur: float) -> Array:
    """How unevenly the velocity changes, beyond what rounding does, as shares of the speed."""
    gaps = np.maximum(np.diff(clock), TINY)
    velocities = np.diff(positions, axis=0) / gaps[:, None]
    middles = clock[:-1] + gaps / 2
    share = ((middles[1:-1] - middles[:-2]) / (middles[2:] - middles[:-2] + TINY))[:, None]
    expected = velocities[:-2] + share * (velocities[2:] - velocities[:-2])
    noise = 4 * blur / np.minimum(np.minimum(gaps[:-2], gaps[2:]), gaps[1:-1])
    jolts = np.maximum(np.linalg.norm(velocities[1:-1] - expected, axis=1) - noise, 0.0)
    shares: Array = jolts / (np.median(np.linalg.norm(velocities, axis=1)) + TINY)
    return shares


def _counted(positions: Array, first: int, blur: float) -> Array:
    """The steps up to each row, if the first move took `first` and strides change slowly."""
    moves = np.diff(positions, axis=0)
    ahead = (moves[1:] * moves[:-1]).sum(axis=1)
    squares = (moves[:-1] ** 2).sum(axis=1)
    steps = [first]
    for ratio in np.where(squares > (3 * blur) ** 2, ahead / (squares + TINY), 0.0).tolist():
        steps.append(min(max(round(steps[-1] * ratio), 1), 8 * _MOST_SKIPPED))
    return np.append(0.0, np.cumsum(steps))
