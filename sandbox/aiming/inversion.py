"""Aiming by the closed form run backwards. Nothing is simulated.

To be at the target at time t, the muzzle velocity must be

    R(t)/P(t),   where R = offset + target_velocity·t − Q·g − P·shooter_velocity,

so the shots at a given speed are the roots of F(t) = |R|² − (speed·P)². Within one step P and Q
are linear, and F is a parabola. A parabola has no root unless its three Bézier control values
change sign, and these values are linear in the dot products of the four vectors in R. So one
matrix product tests every step of the flight, and no root is missed, however closely two lie.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sandbox.aiming.problem import Hits, Problem, parabola_root
from sandbox.ballistics.closed_form import ClosedForm, EngineForm, Weights
from sandbox.numeric import (
    ARRAYS,
    NUMBERS,
    TINY,
    ZERO,
    Array,
    Ops,
    Triple,
    Value,
    add,
    dot,
)

_CELLS_FOR_ONE = 384  # One product usually covers a whole flight.
_CELLS_FOR_MANY = 12  # Short spans, so that solved targets drop out early.
_CELL_ROWS = np.arange(3)[:, None]  # Of its three control values, counted from the first.
_MOST_REFITS = 4
_GRAZE = 1 + 1e-12  # Inflates speed² so that a shot at the very edge still changes F's sign.
_TEXTBOOK_GROWTH = 0.04  # A textbook flight has no steps; each of its cells is this much longer.


def holds(problem: Problem, speed: float, ops: Ops) -> Value:
    """Whether the closed form is the real flight of every shot that could hit."""
    form, physics = problem.model.closed_form, problem.model.physics
    if not isinstance(form, EngineForm):
        return form is not None
    fastest = speed + math.hypot(*problem.shooter_velocity)
    safe = physics.safe_speed - 2 * physics.pull * physics.dt  # Room for a rule's energy error.
    if fastest >= safe and form.c:  # With c = 0, the drag erases the launch before any limit.
        return False
    if safe > 1e15 or form.b * physics.pull <= (1 - form.a) * safe:  # Terminal speed is safe too.
        return True
    # Only a long fall can bring a shot up to the limit, and it never climbs back from there.
    return -2 * physics.pull * problem.lowest_height(ops) < safe * safe - fastest * fastest


def solve(problem: Problem, form: ClosedForm, speed: float) -> list[tuple[float, Triple]]:
    """Time and muzzle velocity of each shot at one target."""
    products = np.array(_dot_products(problem, speed))
    lowest = problem.lowest_height(NUMBERS)
    found = []
    for span in _spans(form, _CELLS_FOR_ONE, problem.max_time):
        controls = products.dot(span.table[: len(products)])
        outside = controls > 0.0
        for change in (outside[1:] != outside[:-1]).nonzero()[0].tolist():
            cell = change // 2
            first, control, last = controls[2 * cell : 2 * cell + 3].tolist()
            way = 1.0 if (last if change % 2 else control) > 0.0 else -1.0
            part = parabola_root(first, control, last, way, NUMBERS)
            bounds = span.cells[:, cell].tolist()
            time, muzzle, hit = _settle(problem, form, speed, bounds, part, way, NUMBERS)
            if hit:
                found.append((time, muzzle))
        if _fallen_past(problem, speed, span) > -lowest:
            break
    return found


def solve_many(problem: Problem, form: ClosedForm, speed: float, first_only: bool) -> Hits:
    target, enters, (first, control, last), cells = (
        np.concatenate(parts, axis=-1)
        for parts in zip(*_crossings(problem, form, speed, first_only), strict=True)
    )
    way = 1.0 - 2.0 * enters
    part = parabola_root(first, control, last, way, ARRAYS)
    times, muzzle, hit = _settle(problem.some(target), form, speed, cells, part, way, ARRAYS)
    return Hits(target, times, muzzle).those(hit)


def _crossings(
    problem: Problem, form: ClosedForm, speed: float, first_only: bool
) -> Iterator[tuple[Array, Array, Array, Array]]:
    """For each change of F's sign, span by span: the target, whether F falls there, and the
    control values and the bounds of the cell."""
    products = np.array(np.broadcast_arrays(*_dot_products(problem, speed)))
    lowest, pull = problem.lowest_height(ARRAYS), problem.model.physics.pull
    target_speed = math.sqrt(np.max(dot(problem.target_velocity, problem.target_velocity)))
    searching = np.ones(len(lowest), bool)
    for span in _spans(form, _CELLS_FOR_MANY, problem.max_time):
        # Every shot stays within this distance of a dropped body's last place in the span.
        p, q, _, _ = span.end_weights
        radius = speed * p + pull * (q - span.cells[2, 0]) + target_speed * span.end_time
        is_near = products[0] - 2 * q * products[1] <= radius**2 * _GRAZE - (pull * q) ** 2
        within = (searching & is_near).nonzero()[0]
        controls = span.table[: len(products)].T @ products.take(within, axis=1)
        outside, count = controls > 0.0, max(len(within), 1)
        flat = (outside[1:] != outside[:-1]).ravel().nonzero()[0]
        change = flat // count
        column, cell = flat - change * count, change >> 1
        values = controls.take((2 * count * cell + column) + count * _CELL_ROWS)
        yield within[column], outside.take(flat), values, span.cells.take(cell, axis=1)
        if first_only:
            searching[within] = outside[-1] | ~outside[0]
        if (depth := _fallen_past(problem, speed, span)) > -math.inf:
            searching &= lowest <= -depth
        if not searching.any():
            return


def required(problem: Problem, time: Value, p: Value, q: Value) -> Triple:
    """R, from P and Q at `time`."""
    vector = add(problem.offset, problem.model.physics.acceleration, -q)
    if problem.target_velocity is not ZERO:
        vector = add(vector, problem.target_velocity, time)
    if problem.shooter_velocity is not ZERO:
        vector = add(vector, problem.shooter_velocity, -p)
    return vector


def _dot_products(problem: Problem, speed: float) -> list[Value]:
    """In the order of `_span`'s rows. Those that are zero without motion are left off the end."""
    d, v, u = problem.offset, problem.target_velocity, problem.shooter_velocity
    g = problem.model.physics.acceleration
    products = [dot(d, d), dot(d, g), dot(g, g), -speed * speed * _GRAZE]
    if v is not ZERO or u is not ZERO:
        products += [dot(d, v), dot(v, v), dot(v, g)]
    if u is not ZERO:
        products[3] += dot(u, u)
        products += [dot(d, u), dot(v, u), dot(g, u)]
    return products


class _Span(NamedTuple):
    """A run of cells; for the engine's own flight, a cell is a step."""

    cells: Array  # (6, cells): t, P and Q at the start of each, then how much they grow in it
    table: Array  # (10, 2·cells + 1): each dot product's share in each control value of F
    end_time: float
    end_weights: Weights


def _spans(form: ClosedForm, cells: int, max_time: float) -> Iterator[_Span]:
    first = 0
    while True:
        count = max(cells, min(first // 6, 16 * cells))
        span = _span(form, first, count)
        yield span
        if span.end_time >= max_time:
            return
        first += count


@lru_cache(maxsize=256)
def _span(form: ClosedForm, first: int, count: int) -> _Span:
    numbers = np.arange(first, first + count + 1.0)
    if isinstance(form, EngineForm):
        edges = numbers * form.dt
    else:
        shortest = min(1e-6, _TEXTBOOK_GROWTH / (form.rate + TINY))
        edges = shortest * np.expm1(numbers * _TEXTBOOK_GROWTH) / _TEXTBOOK_GROWTH
    t = np.interp(np.arange(2 * count + 1) / 2, np.arange(count + 1), edges)
    p, q, _, _ = form.at(t)
    still = [np.ones_like(t), -2 * q, q * q, p * p]
    table = np.array([*still, 2 * t, t * t, -2 * t * q, -2 * p, -2 * t * p, 2 * q * p])
    # From the value in the middle of each cell to its Bézier control value.
    table[:, 1::2] = 2 * table[:, 1::2] - (table[:, :-1:2] + table[:, 2::2]) / 2
    at_edges = np.array([t, p, q])[:, ::2]
    cells = np.vstack([at_edges[:, :-1], np.diff(at_edges)])
    return _Span(cells, table, float(edges[-1]), form.at(float(edges[-1])))


def _fallen_past(problem: Problem, speed: float, span: _Span) -> float:
    """The depth that every shot has passed, for good, by the end of the span."""
    physics = problem.model.physics
    climb = speed + dot(problem.shooter_velocity, physics.against_pull)
    p, q, a, b = span.end_weights
    return float(q * physics.pull - p * climb) if a * climb <= b * physics.pull else -math.inf


def _settle(
    problem: Problem, form: ClosedForm, speed: float, cell: Value, part: Value, way: Value, ops: Ops
) -> tuple[Value, Triple, Value]:
    """From a root's estimate to its time, its muzzle velocity, and whether it truly hits.

    On steps the estimate is already exact. Otherwise a parabola is fitted again close around it.
    """
    start, p, q, width, p_growth, q_growth = cell
    part = ops.clip(part, 0.0, 1.0)
    time, p, q = start + width * part, p + p_growth * part, q + q_growth * part
    if not isinstance(form, EngineForm):
        p, q, _, _ = form.at(time)
    refits = 0
    while True:
        x, y, z = required(problem, time, p, q)
        distance = (x * x + y * y + z * z) ** 0.5
        hit = abs(distance - speed * p) <= 1e-10 + 1e-12 * distance
        if ops.all(hit) or (refits := refits + 1) > _MOST_REFITS:
            break
        off = np.logical_not(hit)
        bounds = (ops.pick(off, value) for value in (start, start + width, time, way))
        time = ops.put(off, time, _refit(problem.some(off), form, speed, ops, *bounds))
        new_p, new_q, _, _ = form.at(ops.pick(off, time))
        p, q = ops.put(off, p, new_p), ops.put(off, q, new_q)
    # Where the drag leaves nothing of the launch, P is 0 and any direction serves: take +y.
    scale = speed * (p > 0) / (distance + TINY)
    muzzle = x * scale, y * scale + speed * (p == 0), z * scale
    return time, muzzle, hit & problem.counts(time)


def _refit(
    problem: Problem,
    form: ClosedForm,
    speed: float,
    ops: Ops,
    start: Value,
    end: Value,
    time: Value,
    way: Value,
) -> Value:
    def excess(at: Value) -> Value:
        p, q, _, _ = form.at(at)
        vector = required(problem, at, p, q)
        return dot(vector, vector) - (speed * p) ** 2

    reach = (end - start) * 1e-3
    if not isinstance(
        form, EngineForm
    ):  # A smooth root can lie just outside the cell that showed it.
        start, end = ops.maximum(2 * start - end, 0.0), 2 * end - start
    early = ops.clip(time - reach, start, end - 2 * reach)
    first, middle, last = (excess(early + reach * k) for k in range(3))
    part = parabola_root(first, 2 * middle - (first + last) / 2, last, way, ops)
    return ops.clip(early + 2 * reach * part, start, end)
