"""A flight as CSV, for the window and for `predict --csv`."""

import csv
import io

import numpy as np

from sandbox.numeric import Array


def flight_csv(times: Array, positions: Array, velocities: Array) -> str:
    axes, text = "xyz"[: positions.shape[1]], io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["step", "time", *axes, *(f"v{axis}" for axis in axes)])
    rows = np.column_stack([times, positions, velocities])
    writer.writerows([step, *row.tolist()] for step, row in enumerate(rows))
    return text.getvalue()
