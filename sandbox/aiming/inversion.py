"""Aiming by the closed form run backwards. Nothing is simulated.

A shot along the unit vector d is at (barrel + speed·P)·d + P·shooter_velocity + Q·g. So to hit at
time t, it must point along R = target(t) − Q·g − P·shooter_velocity, and |R| = barrel + speed·P.
That gives the speed for a time. For the times that go with a speed, `spans` finds the steps in
which the two sides cross, and the quadratic formula does the rest.
"""

import math
from collections.abc import Iterator

import numpy as np

from sandbox.aiming.problem import Hit, Hits, Problem
from sandbox.aiming.spans import GRAZE, Span, dot_products, span_of, split
from sandbox.arguments import LARGEST, SMALLEST
from sandbox.ballistics.closed_form import ClosedForm, EngineForm
from sandbox.ballistics.search import parabola_root
from sandbox.numeric import (
    ARRAYS,
    NUMBERS,
    TINY,
    ZERO,
    Array,
    Ops,
    Triple,
    Triples,
    Value,
    add,
    dot,
    scaled,
)

_FEWEST_CELLS, _MOST_CELLS = 12, 48  # Spans for many are short, so that solved targets drop out.
_CELL_ROWS = np.arange(3)[:, None]  # Of its three control values, counted from the first.
_MOST_REFITS = 4


def holds(problem: Problem, speed: float) -> Value:
    """Whether the closed form is the real flight of every shot that could hit."""
    form, physics = problem.model.closed_form, problem.model.physics
    if not isinstance(form, EngineForm):
        return form is not None
    pull, fastest = physics.pull, speed + math.hypot(*problem.shooter_velocity)
    safe = physics.safe_speed - 2 * pull * physics.dt  # Room for a rule's energy error.
    if fastest >= safe and form.c:  # With c = 0, the drag erases the launch before any limit.
        return False
    if safe > 1e15 or form.b * pull <= (1 - form.a) * safe:  # Terminal speed is safe too.
        return True
    if fastest + pull * problem.max_time < safe:
        return True
    # Only a long fall brings a shot up to the limit. It then sinks this fast, and is this deep.
    sinking = math.sqrt(max(safe * safe - fastest * fastest, 0.0))
    depth = sinking * sinking / (2 * pull) - problem.barrel
    up = physics.against_pull
    height = dot(problem.offset, up)
    if not problem.target_moves:
        return height > -depth
    # By this time even the highest shot sinks as fast. A target still above it is out of danger.
    time = (fastest + sinking) * form.dt / (form.b * pull - (1 - form.a) * sinking)
    climb, floor = dot(problem.target_velocity, up), fastest * fastest / (2 * pull) - depth
    stays_up = (height > floor) & (height + climb * time > floor) & (climb > -sinking)
    return stays_up & (dot(problem.target_acceleration, up) >= 0)


def required(problem: Problem, time: Value, p: Value, q: Value) -> Triples:
    """R, from P and Q at `time`."""
    vector = add(problem.target_at(time), problem.model.physics.acceleration, -q)
    if problem.shooter_velocity is not ZERO:
        vector = add(vector, problem.shooter_velocity, -p)
    return vector


def nearest_muzzle(problem: Problem, form: ClosedForm, time: float) -> tuple[Triple, bool]:
    """The muzzle velocity that hits at `time`, and whether it does. It does not if the barrel
    alone overshoots, or the drag leaves nothing of any launch."""
    p, q, _, _ = form.at(time)
    vector = required(problem, time, p, q)
    distance = math.hypot(*vector)
    speed = (distance - problem.barrel) / (p + TINY)
    is_real = 0 <= speed < LARGEST and p > 0
    return scaled(vector, min(max(speed, SMALLEST), LARGEST) / (distance + TINY)), is_real


def muzzle_for(problem: Problem, form: ClosedForm, time: float) -> Triple | None:
    muzzle, is_real = nearest_muzzle(problem, form, time)
    return muzzle if is_real else None


def solve(problem: Problem, form: ClosedForm, speed: float) -> list[Hit]:
    """Each shot at one target."""
    products = np.array(dot_products(problem, speed))
    hits, spans = [], [span_of(problem.model, form)]
    for span in spans:
        controls = products.dot(span.table[: len(products)])
        outside, last_split = controls > 0.0, None
        for change in (outside[1:] != outside[:-1]).nonzero()[0].tolist():
            cell = change // 2
            bounds = span.cells[:, cell].tolist()
            if not span.is_long[cell]:
                first, control, last = controls[2 * cell : 2 * cell + 3].tolist()
                way = 1.0 if (last if change % 2 else control) > 0.0 else -1.0
                part = parabola_root(first, control, last, way, NUMBERS)
                time, muzzle, hit = _settle(problem, form, speed, bounds, part, way, NUMBERS)
                if hit:
                    hits.append((time, muzzle))
            elif cell != last_split and bounds[0] < problem.max_time:
                spans.append(split(problem.model, form, bounds[0], bounds[3]))
                last_split = cell
    return hits


def solve_many(problem: Problem, form: ClosedForm, speed: float, first_only: bool) -> Hits:
    target, enters, (first, control, last), cells = (
        np.concatenate(parts, axis=-1)
        for parts in zip(*_all_crossings(problem, form, speed, first_only), strict=True)
    )
    way = 1.0 - 2.0 * enters
    part = parabola_root(first, control, last, way, ARRAYS)
    times, muzzle, hit = _settle(problem.some(target), form, speed, cells, part, way, ARRAYS)
    return Hits(target, times, muzzle).those(hit)


_Crossings = tuple[Array, Array, Array, Array]
"""For each change of F's sign: the target, whether F falls, the control values, and the cell."""


def _all_crossings(
    problem: Problem, form: ClosedForm, speed: float, first_only: bool
) -> Iterator[_Crossings]:
    products = np.array(np.broadcast_arrays(*dot_products(problem, speed)))
    searching = np.ones(products.shape[1], bool)
    # One buffer for every product: fresh memory of this size costs more than the arithmetic.
    buffer = np.empty((2 * _MOST_CELLS + 1) * len(searching))
    motions = (problem.target_velocity, problem.shooter_velocity, problem.target_acceleration)
    most_v, most_u, most_a = (math.sqrt(np.max(dot(part, part))) for part in motions)
    pull = problem.model.physics.pull
    for span in _short_spans(problem, form):
        # In the span, a hit is this near to where a body dropped at the origin ends up.
        time, p, q = (span.cells[:3, -1] + span.cells[3:, -1]).tolist()
        radius = (speed + most_u) * p + pull * (q - span.cells[2, 0]) + problem.barrel
        radius += (most_v + most_a * (time + problem.model.physics.dt) / 2) * time
        is_near = products[0] - 2 * q * products[1] <= radius**2 * GRAZE - (pull * q) ** 2
        jobs = [(span, (searching & is_near).nonzero()[0])]
        for part, targets in jobs:
            shape = part.table.shape[1], len(targets)
            out = buffer[: math.prod(shape)].reshape(shape) if part is span else None
            controls = np.matmul(part.table[: len(products)].T, products.take(targets, 1), out=out)
            outside = controls > 0.0
            flat = (outside[1:] != outside[:-1]).ravel().nonzero()[0]
            change = flat // max(len(targets), 1)
            column, cell = flat - change * len(targets), change >> 1
            if part.is_long[0]:
                for each in np.unique(cell):
                    parts = split(problem.model, form, *part.cells[::3, each].tolist())
                    jobs.append((parts, targets[np.unique(column[cell == each])]))
                continue
            values = controls.take((2 * len(targets) * cell + column) + len(targets) * _CELL_ROWS)
            yield targets[column], outside.take(flat), values, part.cells.take(cell, axis=1)
            if first_only:
                searching[targets] &= outside[-1] | ~outside[0]
        if not searching.any():
            return


def _short_spans(problem: Problem, form: ClosedForm) -> Iterator[Span]:
    """Each holds single steps or long cells, never both."""
    whole = span_of(problem.model, form)
    first, cells = 0, int(whole.cells[0].searchsorted(problem.max_time))
    first_long = len(whole.is_long) - int(whole.is_long.sum())
    while first < cells:
        count = min(max(first // 6, _FEWEST_CELLS), _MOST_CELLS)
        count = min(count, first_long - first) if first < first_long else count
        yield span_of(problem.model, form, first, count)
        first += count


def _settle(
    problem: Problem, form: ClosedForm, speed: float, cell: Value, part: Value, way: Value, ops: Ops
) -> tuple[Value, Triples, Value]:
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
        hit = abs(distance - speed * p - problem.barrel) <= 1e-10 + 1e-12 * distance
        if ops.all(hit) or (refits := refits + 1) > _MOST_REFITS:
            break
        off = np.logical_not(hit)
        bounds = (ops.pick(off, value) for value in (start, start + width, time, way))
        time = ops.put(off, time, _refit(problem.some(off), form, speed, ops, *bounds))
        new_p, new_q, _, _ = form.at(ops.pick(off, time))
        p, q = ops.put(off, p, new_p), ops.put(off, q, new_q)
    # Where the drag leaves nothing of the launch, and there is no barrel, any direction serves.
    is_free = speed * p + problem.barrel == 0
    scale = speed * (1 - is_free) / (distance + TINY)
    return time, (x * scale, y * scale + speed * is_free, z * scale), hit & problem.counts(time)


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
        return dot(vector, vector) - (speed * p + problem.barrel) ** 2

    reach = (end - start) * 1e-3
    if not problem.model.is_discrete:  # A smooth root can lie just outside the cell that showed it.
        start, end = ops.maximum(2 * start - end, 0.0), 2 * end - start
    early = ops.clip(time - reach, start, end - 2 * reach)
    first, middle, last = (excess(early + reach * k) for k in range(3))
    part = parabola_root(first, 2 * middle - (first + last) / 2, last, way, ops)
    return ops.clip(early + 2 * reach * part, start, end)
