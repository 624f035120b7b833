"""From a log to a track: the belief's axes, the rows that move, and each one's allowance."""

from dataclasses import replace

import numpy as np

from sandbox.diagnosis.linear import is_exact_at_any_timestep
from sandbox.diagnosis.logs.log import FEWEST_ROWS, Log
from sandbox.diagnosis.rounding import FLOAT32, could_be_float32, rounding_of_vectors
from sandbox.diagnosis.tracks.collision import rows_before_collision
from sandbox.diagnosis.tracks.timing import Timing, time_unit, timing_by_clock, timing_of
from sandbox.diagnosis.tracks.track import Track
from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, Array

_OTHER_UNIT = 8  # Velocities this many times off the moves between rows are in some other unit.


def axes_for(log: Log, physics: Physics, size: int, notes: list[str]) -> Array:
    """The matrix that takes the log's vectors to the belief's 2D or 3D."""
    positions, units = log.positions, np.eye(3)
    if positions.shape[1] == size:
        return np.eye(size)
    if size == 3:
        up = physics.sized(3).vertical
        notes.append(f"the log is 2D, and was taken as x and {'xyz'[up]}")
        return units[[0, up]]
    opening = positions[: max(len(positions) // 4, FEWEST_ROWS)]
    if not np.ptp(opening[:, 2]):
        return units[:, :2]
    up = Physics(physics.engine).sized(3).vertical if np.ptp(opening[:, 1]) else 2
    heading = (opening[-1] - opening[0]) * (1 - units[up])
    heading = heading * np.sign(heading[0] or heading.sum()) if heading.any() else units[0]
    notes.append("the log is 3D, and was turned into the plane of its flight")
    return np.column_stack([heading / np.linalg.norm(heading), units[up]])


def track_of(log: Log, physics: Physics, axes: Array, notes: list[str]) -> tuple[Track, int]:
    """Every row that shows a move, and how many of them are surely free flight."""
    printed = rounding_of_vectors(log.positions)
    rows, waited = _moving_rows(log, printed.max(axis=1), notes)
    positions, rounding = log.positions[rows] @ axes, printed[rows] @ np.abs(axes) + TINY
    reach = np.maximum.accumulate(np.abs(positions))
    if not could_be_float32(log.positions, printed):  # Doubles, or float32 scaled to pixels.
        reach = np.minimum(reach, 10 * np.ptp(positions, axis=0).max())
    jitter = 4 * FLOAT32 * physics.substeps * reach
    blur = float(np.median(np.linalg.norm(rounding + jitter, axis=1)))
    timing = _timing(log, rows, positions, blur, physics, notes)
    times = timing.times(physics.dt)
    moves = np.abs(np.diff(positions, axis=0, prepend=positions[:1]))
    speeds = moves / np.maximum(np.diff(times, prepend=-1.0), TINY)[:, None]
    if timing.rounding is not None:
        rounding += timing.rounding[:, None] * np.maximum(speeds, np.roll(speeds, -1, axis=0))

    # Each float32 operation on a position may be off by a share of its distance from the world's
    # zero. One on a velocity is off by a share of that, and the slip then adds up along the path.
    path = np.cumsum(np.linalg.norm(moves, axis=1))[:, None]
    # The ten are for steps before the first row.
    slips = FLOAT32 * physics.substeps * (times / physics.dt + 10)[:, None]
    drift = slips * (reach + path)
    if timing.rounding is not None and is_exact_at_any_timestep(physics):
        drift += np.abs(physics.acceleration[: len(axes.T)]) * physics.dt**2 / 8  # Arc, not chord.
    track = Track(rows, timing, len(axes.T), positions, rounding, drift, waited)

    if not track.is_at_steps(physics.dt):
        notes.append("the rows are not at steps of your dt, so they were taken as drawn frames")
    elif timing.beat and timing.beat > 1.5 * physics.dt:
        notes.append(f"the rows are {timing.beat / physics.dt:.0f} steps of your dt apart")
    chord = 0.0 if track.is_at_steps(physics.dt) else 2 * physics.dt
    free = rows_before_collision(times, positions, np.linalg.norm(rounding + jitter, axis=1), chord)
    if free < FEWEST_ROWS:
        raise ValueError(_too_short(log, int(rows[free + 1])))
    if log.velocities is None or timing.rounding is not None:
        return track, free
    velocities = log.velocities[rows] @ axes
    ratio = speeds[1:free].sum() / (np.abs(velocities[1:free]).sum() + TINY)
    if not 1 / _OTHER_UNIT < ratio < _OTHER_UNIT:
        notes.append("the velocities are not in the positions' units, and were left out")
        return track, free
    rounding = rounding_of_vectors(log.velocities)[rows] @ np.abs(axes) + TINY
    return _with_velocities(track, velocities, rounding, slips), free


def _with_velocities(track: Track, velocities: Array, rounding: Array, slips: Array) -> Track:
    if not velocities[0].any():  # An impulse shows only after the step that applies it.
        rounding[0] = 1 / TINY
    fastest = np.maximum.accumulate(np.linalg.norm(velocities, axis=1))[:, None]
    return replace(
        track,
        values=np.hstack([track.values, velocities]),
        rounding=np.hstack([track.rounding, rounding]),
        drift=np.hstack([track.drift, np.broadcast_to(2 * slips * fastest, rounding.shape)]),
    )


def _moving_rows(log: Log, rounding: Array, notes: list[str]) -> tuple[Array, int]:
    """The rows that do not repeat a position, and how many came before the body set off."""
    end = len(log.positions)
    for clock in (log.times, log.steps):
        if clock is not None and (is_back := np.diff(clock[:end]) < 0).any():
            end = int(is_back.argmax()) + 1
            if end < FEWEST_ROWS:
                raise ValueError(f"time runs backwards at {log.place(end)}: log a flight in order")
            notes.append(f"time starts again at {log.place(end)}, so the rest was left out")
    moves = np.abs(np.diff(log.positions[:end], axis=0)).max(axis=1)
    moved = np.flatnonzero(moves) + 1
    if len(moved) < FEWEST_ROWS - 1:
        raise ValueError(
            f"the body moves in only {len(moved)} rows: log it in flight, with more decimals"
        )
    # Before a move of a digit or two, a repeat is the rounding of a slow move.
    rows = np.arange(moved[-1] + 1)
    is_slow = (moves[moved - 1] <= 5 * rounding[moved])[np.searchsorted(moved, rows)]
    is_kept = is_slow | np.isin(rows, moved)
    is_kept[: moved[0]] = False
    is_kept[moved[0] - 1] = True
    return rows[is_kept], int(moved[0]) - 1


def _timing(
    log: Log, rows: Array, positions: Array, blur: float, physics: Physics, notes: list[str]
) -> Timing:
    first, second = np.linalg.norm(np.diff(positions[:3], axis=0), axis=1)
    if first > 1.01 * physics.speed_limit * physics.dt > second:
        # Unreal's first move from a launch over the limit is long, and would count as several.
        positions = np.vstack([2 * positions[1] - positions[2], positions[1:]])
    counter = None if log.steps is None else log.steps[rows]
    if log.times is not None and np.ptp(log.times[rows]):
        unit, name = time_unit(log.times, physics)
        if name:
            notes.append(f"the times were read as {name}")
        if unit is not None:
            return timing_by_clock(rows, positions, blur, log.times[rows], unit, physics)
        counter = log.times[rows] if name == "steps" else counter
    return timing_of(positions, blur, counter)


def _too_short(log: Log, row: int) -> str:
    cure = "log the time as well" if log.times is None else "log the time that the game steps by"
    return (
        f"the path breaks by {log.place(row)}, which leaves under {FEWEST_ROWS} rows of free "
        f"flight: start the log at the launch, of one body; if its rows are drawn frames, {cure}"
    )
