"""Which of a log's columns are the position, the velocity and the time."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sandbox.diagnosis.rounding import rounding_of
from sandbox.numeric import TINY, Array

AXES = "xyz"
_VELOCITY_WORDS = {"v", "vel", "velocity", "linvel", "speed", "motion"}
_OTHER_VECTORS = re.compile(
    r"\b(a|f|g|w|d|q|r|acc\w*|ang\w*|rot\w*|force|grav\w*|scale|size|target|dir\w*|normal|pred\w*)\b"
)
_TIME_WORDS = {"t", "ts", "time", "timestamp", "elapsed", "sec", "secs", "seconds", "ms", "msec"}
_STEP_WORDS = {"n", "i", "step", "steps", "frame", "frames", "tick", "ticks"}
_LONGEST_FRAME = 0.25  # Seconds.
_HEADER_HINT = "put a header such as t,x,y or x,y,z,vx,vy,vz above the rows"


class Table(NamedTuple):
    names: list[str]  # Empty where the log gives none.
    numbers: Array  # (rows, columns). NaN where a cell holds no number.
    lines: Array  # Where each row stands in the file, from 1.


@lru_cache(maxsize=1024)
def role_of(name: str) -> str:
    """One of x, y, z, vx, vy, vz, t and step; or nothing, for a column of no use here."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"[(\[].*", "", name)).lower()
    spaced = re.sub(r"\b(v|p|a|f|d|pos|vel)([xyz])\b|\b([xyz])(v|pos|vel)\b", r"\1\3 \2\4", spaced)
    words = re.findall(r"[a-z]+", spaced)
    axes = [word for word in words if word in ("x", "y", "z")]
    if axes:
        if _OTHER_VECTORS.search(" ".join(words)):
            return ""
        return f"v{axes[-1]}" if _VELOCITY_WORDS & {*words} else axes[-1]
    if {"delta", "dt", "scale"} & {*words} or {"time", "step"} <= {*words}:
        return ""
    return "t" if _TIME_WORDS & {*words} else "step" if _STEP_WORDS & {*words} else ""


def has_position(names: list[str]) -> bool:
    return len({*map(role_of, names)} & {*AXES}) >= 2


def roles(table: Table, z_is_up: bool) -> dict[str, int]:
    """The column that plays each role."""
    if not has_position(table.names):
        return _by_shape(table.numbers, z_is_up)
    found: dict[str, int] = {}
    # Of two vectors, the one that is called a position; else the first.
    is_called = [any(word in name.lower() for word in ("pos", "loc")) for name in table.names]
    for column in sorted(range(len(is_called)), key=lambda column: not is_called[column]):
        found.setdefault(role_of(table.names[column]), column)
    for role in ("t", "step"):  # A date, or a constant, is no clock.
        if role in found and not np.nan_to_num(np.diff(table.numbers[:, found[role]])).any():
            del found[role]
    first = min(found[axis] for axis in AXES if axis in found)
    for column in range(first):
        if not role_of(table.names[column]) and _rises(table.numbers[:, column]):
            found.setdefault(_clock_role(table.numbers[:, column]), column)
    found.pop("", None)
    return found


def _by_shape(numbers: Array, z_is_up: bool) -> dict[str, int]:
    """With no names: any clocks, then the position, then perhaps the velocity."""
    columns = [column for column, values in enumerate(numbers.T) if not np.isnan(values).all()]
    numbers, count = numbers[:, columns], len(columns)
    for size, vectors in ((2, 2), (3, 2), (2, 1), (3, 1)):
        clocks = count - size * vectors
        if not 0 <= clocks <= 2 or not all(map(_rises, numbers.T[:clocks])):
            continue
        names = [*map(_clock_role, numbers.T[:clocks]), *AXES[:size]]
        if len({*names}) < len(names):
            continue
        if vectors == 2:
            names += [f"v{axis}" for axis in AXES[:size]]
            fits = _is_rate_of(numbers[:, -size:], numbers[:, clocks:-size])
        else:
            fits = not clocks or size == 3 or _starts_with_clock(numbers[:, -3:], z_is_up)
        if fits:
            return dict(zip(names, columns, strict=True))
    raise ValueError(f"cannot tell what the log's {count} columns are: {_HEADER_HINT}")


def _rises(values: Array) -> bool:
    return bool((np.diff(values) >= 0).all() and values[-1] > values[0])


def _clock_role(values: Array) -> str:
    return "step" if (np.diff(values) == 1).all() else "t"


def _is_rate_of(velocities: Array, positions: Array) -> bool:
    """Over the first half, where each stretch of the path must run along its mean velocity."""
    ends = np.unique(np.linspace(1, min(len(positions) // 2, 60), 5).astype(int))
    moves = np.diff(positions[ends], axis=0)
    rates = np.add.reduceat(velocities[: ends[-1]], ends[:-1])
    step = (moves * rates).sum() / ((rates * rates).sum() + TINY)
    misses = np.linalg.norm(moves - step * rates, axis=1) / (np.linalg.norm(moves, axis=1) + TINY)
    return bool(step > 0 and np.median(misses) < 0.15)


def _starts_with_clock(numbers: Array, z_is_up: bool) -> bool:
    """Three columns are t, x, y or x, y, z. A flight's x can rise as steadily as a clock."""
    first, _, last = numbers.T
    gaps = np.diff(first)
    gap = np.median(gaps)
    # In x, y, z the ground track is straight. In t, x, y gravity bends the last column.
    if _is_in_line(first, last):
        return False
    if not _is_in_line(first, numbers[:, 1]):
        return True
    is_slowing = abs(gaps[: len(gaps) // 2].mean() / gaps[len(gaps) // 2 :].mean() - 1) > 0.002
    is_jittery = np.median(abs(np.diff(gaps))) > 0.02 * gap
    is_clock = (gap <= _LONGEST_FRAME or gap == 1) and (is_jittery or not is_slowing)
    if is_clock and z_is_up and numbers[:, 1].std() > 0:
        raise ValueError(f"the log's three columns may be t,x,y or x,y,z: {_HEADER_HINT}")
    return bool(is_clock and not z_is_up)


def _is_in_line(a: Array, b: Array) -> bool:
    """Over the first half, which seldom holds a bounce, and against the bend that a fall has."""
    a, b = (values[: max(len(values) // 2, 3)] for values in (a, b))
    rounding = rounding_of(np.nan_to_num([a, b])).max()
    a, b = a - a.mean(), b - b.mean()
    slope = (a @ b) / (a @ a or 1.0)
    return bool(np.abs(b - slope * a).max() <= 0.005 * np.ptp(b) + rounding * (1 + abs(slope)))
