"""A rough picture of many flights, from the launch to the step limit, in a hundred or so strides.

If a step changes the state by Δ(v), then k steps change it by about k·Δ(v + Δv·(k − 1)/2): the
midpoint rule, with the step itself as the derivative. That is exact for k = 1, and for any k while
the acceleration is constant, and it needs to know nothing about the step. Strides grow with the
time flown, and shrink wherever the acceleration is changing.
"""

from bisect import bisect
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from sandbox.aiming.problem import Problem
from sandbox.arguments import LARGEST
from sandbox.ballistics.frames import SPACE, XY, Frame, Plane
from sandbox.ballistics.ode import OdeStepper
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import ARRAYS, TINY, Array, Value, choose, columns, dot, ops_for

_LONGEST, _SHORTEST = 1 / 4, 1 / 64  # A stride, as a share of the steps before it.
_BEND = 0.12  # How much the acceleration may change in half a stride, as a share of itself.
_SETTLED = 1e-3  # A velocity with this share left to change is taken as final.
_ROW_RATIO = 1.14  # Rows closer in time than this are not kept.
_FIRST_STEP = np.array([1, 2, 4, 8, 16, 28, 44]) / 64  # Rows within it, for targets close by.


class Sketch(NamedTuple):
    times: Array  # (rows,)
    positions: Array  # (rows, *flights, 3), from the origin. NaN once a flight has blown up.


def sketch(problem: Problem, muzzles: Array) -> Sketch:
    """Flies `muzzles`, of shape (*flights, 3), until none can hit any more."""
    physics, flights = problem.model.physics, muzzles.reshape(-1, 3)
    frame, launches, lift = _framed(problem, flights + problem.shooter_velocity)
    times, rows, leads = list[float](), list[Array](), list[Value]()
    with np.errstate(all="ignore"):
        for steps, x in _strides(problem.model.stepper(frame, ARRAYS), launches):
            time = steps * physics.dt
            if times and time < _ROW_RATIO * times[-1]:
                continue
            times.append(time)
            rows.append(lift(x))
            if physics.step is not None:
                rows[-1][~(abs(x) < LARGEST)] = np.nan
                if np.isnan(rows[-1]).all():
                    break
            if len(rows) > 2 and not problem.target_moves and (rows[-2] == rows[-1]).all():
                break  # All is at rest.
            top = np.fmax.reduce(rows[-1].dot(physics.against_pull)) + problem.barrel
            leads.append(top - dot(problem.target_at(time), physics.against_pull))
            if len(rows) > 2 and _are_gone(problem, times, leads):
                break
            if len(rows) > 2 and times[-2] >= problem.max_time:
                break
    positions = np.concatenate([_FIRST_STEP[:, None, None] * rows[0], rows])
    if problem.barrel:
        positions += np.transpose(problem.barrel_end(columns(flights)))
    return Sketch(np.append(_FIRST_STEP * physics.dt, times), positions.reshape(-1, *muzzles.shape))


def _framed(problem: Problem, launches: Array) -> tuple[Frame, Value, Callable[[Value], Array]]:
    """What to step in, the launches there, and the way back to rows of three."""
    physics = problem.model.physics
    if problem.size == 2 or not physics.is_planar:
        frame = XY if problem.size == 2 else SPACE
        return frame, frame.flatten(columns(launches)), frame.lift_all
    # Each flight keeps to an upright plane of its own, and the step is the same in them all.
    up = np.array(physics.against_pull)
    climbs = launches @ up
    level = launches - climbs[:, None] * up
    speeds = np.linalg.norm(level, axis=1)
    across, ups = (level / (speeds[:, None] + TINY)).T.copy(), up[:, None]
    any_plane = Plane.holding(physics, problem.shooter_velocity)
    return any_plane, speeds + 1j * climbs, lambda x: (across * x.real + ups * x.imag).T


def _strides(stepper: EngineStepper | OdeStepper, launches: Value) -> Iterator[tuple[int, Value]]:
    """The count of steps and the positions, after each stride."""
    x = nowhere = launches * 0.0
    v, steps, stride = stepper.launch(launches), 0, 1
    at_rest = _SETTLED**2 * abs(v)
    is_changing = np.ones(len(at_rest), bool)
    while True:
        move, after = stepper.step(nowhere, v)
        gain, bend = (after - v) * is_changing, 0.0
        while stride > 1:
            middle = v + gain * ((stride - 1) / 2)
            middle_move, after = stepper.step(nowhere, middle)
            middle_gain, size = (after - middle) * is_changing, abs(gain)
            bends = abs(middle_gain - gain) / (size + TINY)
            # A gain that dies away at this rate adds up to size·stride/(2·bend).
            has_more = size * stride > 2 * bends * (_SETTLED * abs(v) + at_rest)
            is_changing &= has_more | (abs(middle_gain) > size)
            bend = float(np.fmax.reduce(bends, where=is_changing, initial=0.0))
            if bend > 1.5 * _BEND and stride > steps * _SHORTEST:
                stride = max(int(stride * _BEND / bend), int(steps * _SHORTEST), 1)
                continue
            # Where the midpoint says little, as across a clamp, the velocity takes a single step.
            is_smooth = bends < 0.5
            move = choose(is_smooth, middle_move, move) * (is_changing | (abs(v) > 3 * at_rest))
            gain = choose(is_smooth, middle_gain * stride, gain)
            break
        x, v, steps = x + move * stride, v + gain, steps + stride
        yield steps, x
        wanted = min(2 * stride, stride * _BEND / (bend + TINY), steps * _LONGEST)
        stride = max(round(wanted), int(steps * _SHORTEST), 1)


def _are_gone(problem: Problem, times: list[float], leads: list[Value]) -> bool:
    """Whether the highest flight is below the target and dropping away from it ever faster.

    Under an engine's own step none comes back from that, unless the target falls after it. A typed
    step might glide or loop, so it is watched for three times as long.
    """
    physics, ops = problem.model.physics, ops_for(leads[-1])
    since = -2 if physics.step is None else min(bisect(times, times[-1] / 3), len(times) - 2)
    if not physics.pull or any(ops.any(lead > 0) for lead in leads[since:]):
        return False
    early, late = ((leads[k] - leads[k - 1]) / (times[k] - times[k - 1]) for k in (-2, -1))
    stays_up = dot(problem.target_acceleration, physics.against_pull) >= 0
    return bool(ops.all(stays_up & (early < 0) & (late <= early * (1 - 1e-9))))
