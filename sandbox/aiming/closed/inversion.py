"""Aiming by the closed form run backwards. Nothing is simulated.

A shot along the unit vector d is at (barrel + speed·P)·d + P·shooter_velocity + Q·g. So to hit at
time t, it must point along R = target(t) − Q·g − P·shooter_velocity, and |R| = barrel + speed·P.
That gives the speed for a time. For the times that go with a speed, `spans` finds the steps in
which the two sides cross, and the quadratic formula does the rest.
"""

import math

import numpy as np

from sandbox.aiming.closed.spans import dot_products, split, whole_span
from sandbox.aiming.problem import Problem
from sandbox.aiming.shot import Hit
from sandbox.ballistics.closed_form import ClosedForm, EngineForm
from sandbox.ballistics.search import parabola_root
from sandbox.numeric import (
    NUMBERS,
    TINY,
    ZERO,
    Ops,
    Triples,
    Value,
    add,
    dot,
)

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
    is_terminal_speed_safe = form.b * pull <= (1 - form.a) * safe
    if is_terminal_speed_safe or not physics.has_speed_limit:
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


def solve(problem: Problem, form: ClosedForm, speed: float) -> list[Hit]:
    """Each shot at one target."""
    products = np.array(dot_products(problem, speed))
    hits, spans = [], [whole_span(problem.model, form, len(products))]
    for span in spans:
        controls = products.dot(span.table)
        outside, last_split = controls > 0.0, None
        for change in (outside[1:] != outside[:-1]).nonzero()[0].tolist():
            cell = change // 2
            bounds = span.cells[:, cell].tolist()
            if not span.is_long[cell]:
                values = controls[2 * cell : 2 * cell + 3].tolist()
                sign = 1.0 if values[1 + change % 2] > 0.0 else -1.0
                time, muzzle, is_hit = shot_in_cell(
                    problem, form, speed, bounds, values, sign, NUMBERS
                )
                if is_hit:
                    hits.append(Hit(time, muzzle))
            elif cell != last_split and bounds[0] < problem.max_time:
                spans.append(split(problem.model, form, len(products), bounds[0], bounds[3]))
                last_split = cell
    return hits


def shot_in_cell(
    problem: Problem,
    form: ClosedForm,
    speed: float,
    cell: Value,
    controls: Value,
    sign: Value,
    ops: Ops,
) -> tuple[Value, Triples, Value]:
    """Where F rises (`sign` 1) or falls through zero: the time, the muzzle velocity, and whether it
    truly hits. On steps the first estimate is exact. Otherwise a parabola is fitted again round it.
    """
    (start, p, q, width, p_growth, q_growth), (first, control, last) = cell, controls
    part = ops.clip(parabola_root(first, control, last, sign, ops), 0.0, 1.0)
    time, p, q = start + width * part, p + p_growth * part, q + q_growth * part
    if not isinstance(form, EngineForm):
        p, q, _, _ = form.at(time)
    refits = 0
    while True:
        x, y, z = required(problem, time, p, q)
        distance, reach = (x * x + y * y + z * z) ** 0.5, speed * p + problem.barrel
        is_hit = abs(distance - reach) <= 1e-10 + 1e-12 * distance
        if ops.all(is_hit) or (refits := refits + 1) > _MOST_REFITS:
            break
        off = np.logical_not(is_hit)
        bounds = (ops.pick(off, value) for value in (start, start + width, time, sign))
        time = ops.put(off, time, _refit(problem.some(off), form, speed, ops, *bounds))
        new_p, new_q, _, _ = form.at(ops.pick(off, time))
        p, q = ops.put(off, p, new_p), ops.put(off, q, new_q)
    # Where the drag leaves nothing of the launch, and there is no barrel, any direction serves.
    if ops.any(is_free := reach == 0):
        x, y, z = (ops.where(is_free, up, part) for up, part in ((0.0, x), (1.0, y), (0.0, z)))
        distance = ops.where(is_free, 1.0, distance)
    scale = speed / (distance + TINY)
    return time, (x * scale, y * scale, z * scale), is_hit & problem.counts(time)


def _refit(
    problem: Problem,
    form: ClosedForm,
    speed: float,
    ops: Ops,
    start: Value,
    end: Value,
    time: Value,
    sign: Value,
) -> Value:
    def excess(at: Value) -> Value:
        p, q, _, _ = form.at(at)
        vector = required(problem, at, p, q)
        return dot(vector, vector) - (speed * p + problem.barrel) ** 2

    half_width = (end - start) * 1e-3
    if not problem.model.is_discrete:  # A smooth root can lie just outside the cell that showed it.
        start, end = ops.maximum(2 * start - end, 0.0), 2 * end - start
    early = ops.clip(time - half_width, start, end - 2 * half_width)
    first, middle, last = (excess(early + half_width * k) for k in range(3))
    part = parabola_root(first, 2 * middle - (first + last) / 2, last, sign, ops)
    return ops.clip(early + 2 * half_width * part, start, end)
