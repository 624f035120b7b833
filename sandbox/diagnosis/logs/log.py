"""A logged flight, and the way from a file to it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from sandbox.arguments import LARGEST, refuse, vectors
from sandbox.diagnosis.logs.columns import AXES, Table, has_position, roles
from sandbox.diagnosis.logs.console import read_console
from sandbox.diagnosis.logs.spreadsheet import read_table
from sandbox.numeric import Array

MOST_BYTES = 16_000_000
MOST_LINES = 500_000
FEWEST_ROWS = 8  # With fewer, a launch can be found to suit almost any settings.
_LONGEST_LINE = 2_000
# As Node prints an object that is too long for one line.
_SPREAD_OBJECT = re.compile(r"\{\n(?: [^\n]*\n){1,40}\}")

# A log needs no letter beyond ASCII, and a typeset minus or space means the plain one.
_PLAIN = str.maketrans({"−": "-", "–": "-", "\xa0": " ", "\u202f": " "} | dict.fromkeys("\0\ufffd"))


@dataclass(frozen=True, eq=False, init=False)
class Log:
    """One body's rows. `times` may start anywhere; `steps` is a count of steps or of frames."""

    positions: Array  # (rows, 2 or 3)
    times: Array | None
    velocities: Array | None
    steps: Array | None
    lines: Array | None  # Where each row stands in its file, from 1.

    def __init__(
        self,
        positions: ArrayLike,
        times: ArrayLike | None = None,
        velocities: ArrayLike | None = None,
        steps: ArrayLike | None = None,
        lines: Array | None = None,
    ) -> None:
        size = 3 if np.asarray(positions, object).shape[-1:] == (3,) else 2
        rows = vectors("positions", positions, size)
        if not FEWEST_ROWS <= len(rows) <= MOST_LINES:
            raise ValueError(
                f"the log has {len(rows):,} rows, and must have {FEWEST_ROWS} to {MOST_LINES:,}: "
                "log one flight, at every step"
            )
        columns = {
            "times": None if times is None else _clock("times", times),
            "velocities": None if velocities is None else vectors("velocities", velocities, size),
            "steps": None if steps is None else _clock("steps", steps),
        }
        for name, column in columns.items():
            if column is not None and len(column) != len(rows):
                raise refuse(name, f"{len(rows)} long, like the positions", len(column))
        vars(self).update(columns, positions=rows, lines=lines)

    @property
    def columns(self) -> str:
        """What the log was read as, such as "t, x, y"."""
        axes = AXES[: self.positions.shape[1]]
        names = ["step"] * (self.steps is not None) + ["t"] * (self.times is not None) + [*axes]
        return ", ".join(names + [f"v{axis}" for axis in axes if self.velocities is not None])

    def place(self, row: int) -> str:
        return f"row {row}" + ("" if self.lines is None else f" (line {self.lines[row]})")


def load_log(path: str | PathLike[str], *, z_is_up: bool = False) -> Log:
    """`z_is_up` helps to read three columns that have no names."""
    if not isinstance(path, str | PathLike):
        raise refuse("log", "a Log, or a file's path", path)
    try:
        with Path(path).open("rb") as file:
            return read_log(file.read(MOST_BYTES + 1), z_is_up=z_is_up)
    except OSError as error:
        raise ValueError(f"cannot read {str(path)[:200]!r}: {error.strerror}") from None


def read_log(text: str | bytes, *, z_is_up: bool = False) -> Log:
    """A log from the text that a game printed.

    >>> read_log("\\n".join(f"ball at ({n}, {n * n})" for n in range(9))).positions[3]
    array([3., 9.])
    """
    if not isinstance(text, str | bytes):
        raise refuse("text", "a log's text", text)
    if len(text) > MOST_BYTES:
        raise ValueError(f"the log is over {MOST_BYTES / 1e6:g} MB: keep one flight")
    decoded = text.decode(errors="replace") if isinstance(text, bytes) else text
    lines = _lines(decoded.translate(_PLAIN).replace("\ufeff", ""))
    printed = read_console(lines)
    table = printed if printed and has_position(printed.names) else read_table(lines) or printed
    if table is None:
        raise ValueError(
            "found no positions in the log: print one a line, as (x, y, z), X= Y= Z=, CSV or JSON"
        )
    if len(table.numbers) < FEWEST_ROWS:
        raise ValueError(
            f"found {len(table.numbers)} of the {FEWEST_ROWS} rows that a log needs at least: "
            "print the position at every step, one a line"
        )
    return _log_of(table, roles(table, z_is_up), lines)


def _lines(text: str) -> list[str]:
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise ValueError(f"the log is over {MOST_LINES:,} lines: keep one flight")
    text = re.sub(r"\r+\n?", "\n", text)
    lines = _SPREAD_OBJECT.sub(_on_one_line, text).split("\n")
    with suppress(ValueError, RecursionError):  # One JSON list of rows, however it is laid out.
        if isinstance(rows := json.loads(text), list):
            lines = [json.dumps(row) for row in rows[: MOST_LINES + 1]]
    return [line.strip(" ") if len(line) <= _LONGEST_LINE else "" for line in lines]


def _on_one_line(spread: re.Match[str]) -> str:
    return " ".join(spread[0].split()) + "\n" * spread[0].count("\n")


def _log_of(table: Table, found: dict[str, int], lines: list[str]) -> Log:
    def taken(names: list[str]) -> Array:
        numbers = table.numbers[:, [found[name] for name in names]]
        is_bad = ~(np.abs(numbers) <= (1e18 if names == ["t"] else LARGEST))
        if is_bad.any():
            row, column = np.argwhere(is_bad)[0]
            line = table.lines[row]
            raise ValueError(
                f"line {line} has no usable number for {names[column]}: {lines[line - 1][:80]!a}"
            )
        return numbers

    axes = [axis for axis in AXES if axis in found]
    rates = [f"v{axis}" for axis in axes]
    has_rates = all(
        name in found and np.isfinite(table.numbers[:, found[name]]).any() for name in rates
    )
    return Log(
        taken(axes),
        taken(["t"])[:, 0] if "t" in found else None,
        taken(rates) if has_rates else None,
        taken(["step"])[:, 0] if "step" in found else None,
        table.lines,
    )


def _clock(name: str, values: ArrayLike) -> Array:
    with suppress(TypeError, ValueError):
        column = np.asarray(values, float)
        if column.ndim == 1 and (np.abs(column) <= 1e18).all():
            return column
    raise refuse(name, "a finite number for each row", values)
