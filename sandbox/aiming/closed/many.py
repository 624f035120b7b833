"""`inversion` for many targets at once: the same tables, a short span at a time."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sandbox.aiming.closed.inversion import shot_in_cell
from sandbox.aiming.closed.spans import GRAZE, Span, dot_products, split, whole_span
from sandbox.aiming.problem import Problem
from sandbox.aiming.shot import Hits
from sandbox.ballistics.closed_form import ClosedForm
from sandbox.numeric import ARRAYS, Array, dot

_FEWEST_CELLS, _MOST_CELLS = 12, 48  # In a span. Short ones let solved targets drop out early.
# Multiplications. BLAS shares more among threads, which on a busy machine is far slower.
_LARGEST_PRODUCT = 250_000
_CELL_ROWS = np.arange(3)[:, None]  # Of its three control values, counted from the first.


class _Crossings(NamedTuple):
    """One column for each change of F's sign."""

    target: Array
    falls: Array
    controls: Array  # (3, changes)
    cells: Array  # As `Span.cells`.


def solve_many(problem: Problem, form: ClosedForm, speed: float, first_only: bool) -> Hits:
    by_span = _crossings(problem, form, speed, first_only)
    target, falls, controls, cells = (
        np.concatenate(parts, axis=-1) for parts in zip(*by_span, strict=True)
    )
    way = 1.0 - 2.0 * falls
    times, muzzle, hit = shot_in_cell(
        problem.some(target), form, speed, cells, controls, way, ARRAYS
    )
    return Hits(target, times, muzzle).those(hit)


def _crossings(
    problem: Problem, form: ClosedForm, speed: float, first_only: bool
) -> Iterator[_Crossings]:
    products = np.array(np.broadcast_arrays(*dot_products(problem, speed)))
    searching = np.ones(products.shape[1], bool)
    # One buffer for every span: fresh memory of this size costs more than the arithmetic.
    buffer = np.empty((2 * _MOST_CELLS + 1) * len(searching))
    for span, is_near in _spans_near(problem, form, speed, products):
        jobs = [(span, (searching & is_near).nonzero()[0])]
        for part, targets in jobs:
            controls = _controls(part, products.take(targets, 1), buffer)
            outside = controls > 0.0
            flat = (outside[1:] != outside[:-1]).ravel().nonzero()[0]
            change = flat // max(len(targets), 1)
            column, cell = flat - change * len(targets), change >> 1
            if part.is_long[0]:
                for each in np.unique(cell):
                    finer = split(
                        problem.model, form, len(products), *part.cells[::3, each].tolist()
                    )
                    jobs.append((finer, targets[np.unique(column[cell == each])]))
                continue
            values = controls.take((2 * len(targets) * cell + column) + len(targets) * _CELL_ROWS)
            yield _Crossings(
                targets[column], outside.take(flat), values, part.cells.take(cell, axis=1)
            )
            if first_only:
                searching[targets[outside[0] > outside[-1]]] = False
        if not searching.any():
            return


def _controls(span: Span, products: Array, buffer: Array) -> Array:
    """Shape (control values, targets), in `buffer` if they fit."""
    weights = span.table.T
    size = len(weights) * products.shape[1]
    controls = (buffer[:size] if size <= len(buffer) else np.empty(size)).reshape(len(weights), -1)
    batch = _LARGEST_PRODUCT // weights.size
    for first in range(0, products.shape[1], batch):
        np.matmul(
            weights, products[:, first : first + batch], out=controls[:, first : first + batch]
        )
    return controls


def _spans_near(
    problem: Problem, form: ClosedForm, speed: float, products: Array
) -> Iterator[tuple[Span, Array]]:
    """Each span, and which targets any shot can reach in it: they are near to where a body that
    was dropped at the origin is at its end."""
    motions = problem.target_velocity, problem.shooter_velocity, problem.target_acceleration
    most_v, most_u, most_a = (math.sqrt(np.max(dot(part, part))) for part in motions)
    pull, dt = problem.model.physics.pull, problem.model.physics.dt
    for span in _short_spans(whole_span(problem.model, form, len(products)), problem.max_time):
        time, p, q = (span.cells[:3, -1] + span.cells[3:, -1]).tolist()
        radius = (speed + most_u) * p + pull * (q - span.cells[2, 0]) + problem.barrel
        radius += (most_v + most_a * (time + dt) / 2) * time
        yield span, products[0] - 2 * q * products[1] <= radius**2 * GRAZE - (pull * q) ** 2


def _short_spans(whole: Span, latest: float) -> Iterator[Span]:
    """Each holds single steps or long cells, never both."""
    first, cells = 0, int(whole.cells[0].searchsorted(latest))
    first_long = len(whole.is_long) - int(whole.is_long.sum())
    while first < cells:
        count = min(max(first // 6, _FEWEST_CELLS), _MOST_CELLS)
        count = min(count, first_long - first) if first < first_long else count
        yield whole.part(first, count)
        first += count
