"""A flight as CSV, for the window and for `predict --csv`."""

from collections.abc import Iterator

import numpy as np

from sandbox.numeric import Array


def csv_lines(times: Array, positions: Array, velocities: Array) -> Iterator[str]:
    axes = "xyz"[: positions.shape[1]]
    yield ",".join(["step", "time", *axes, *(f"v{axis}" for axis in axes)]) + "\n"
    for step, row in enumerate(np.column_stack([times, positions, velocities])):
        yield ",".join(map(str, [step, *row.tolist()])) + "\n"
