"""`aim` and `aim_many`: the shots that hit at a given muzzle speed."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sandbox.aiming import inversion, shooting
from sandbox.aiming.problem import (
    MAX_TIME,
    Hits,
    Problem,
    Shot,
    check_has_a_plane,
    flight_time,
    pose,
)
from sandbox.arguments import SMALLEST, Vector, choice, number, vectors
from sandbox.ballistics.models import setting_out
from sandbox.engines.physics import Physics
from sandbox.numeric import ARRAYS, NUMBERS, ZERO, Array, Triple, add

ARCS = ("low", "high")

_MOST_SHOTS = 12  # More than this are not separate arcs.
_CHUNK = 12_000  # Targets solved together: enough to hide numpy's overhead, in under 60 MB.


class Volley(NamedTuple):
    """One row a target. Rows out of reach hold zeros."""

    velocities: Array
    times: Array
    reachable: Array


def aim(
    physics: Physics,
    origin: Vector,
    target: Vector,
    speed: float,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    shooter_velocity: Vector | None = None,
    max_time: float = MAX_TIME,
) -> list[Shot]:
    """Every shot that hits within `max_time` seconds, earliest first; none if out of reach.

    >>> [round(shot.angle, 4) for shot in aim(Physics(drag=0.5), (0, 0), (36, 0), speed=30)]
    [25.594, 40.1516]
    """
    problem = pose(physics, origin, target, target_velocity, shooter_velocity, model, max_time)
    found = solutions(problem, number("speed", speed, SMALLEST))
    return [problem.shot(time, muzzle) for time, muzzle in found]


def solutions(problem: Problem, speed: float) -> list[tuple[float, Triple]]:
    """Time and muzzle velocity of each shot, earliest first."""
    form = problem.model.closed_form
    if form is not None and inversion.holds(problem, speed, NUMBERS):
        found = inversion.solve(problem, form, speed)
    else:
        found = shooting.solve(problem, speed)
    found.sort()
    return _distinct(problem, speed, found)


def aim_many(
    physics: Physics,
    origin: Vector,
    targets: ArrayLike,
    speed: float,
    arc: str = "low",
    target_velocities: ArrayLike | None = None,
    model: str = "discrete",
    *,
    max_time: float = MAX_TIME,
) -> Volley:
    """For each row of `targets`, the first (`arc="low"`) or last (`"high"`) of `aim`'s shots.

    >>> aim_many(Physics(drag=0.5), (0, 0), [(36, 0), (38, 0)], speed=30).reachable
    array([ True, False])
    """
    chosen, start, size = setting_out(physics, model, origin)
    check_has_a_plane(chosen)
    targets = vectors("targets", targets, size)
    speed, is_low = number("speed", speed, SMALLEST), choice("arc", arc, ARCS) == "low"
    max_time = flight_time("max_time", max_time, physics)
    motion = np.zeros((0, size))
    if target_velocities is not None:
        motion = vectors("target_velocities", target_velocities, size)
        if len(motion) != len(targets):
            raise ValueError(
                f"target_velocities must have one row a target: {len(targets)}, not {len(motion)}"
            )

    velocities, times = np.zeros((len(targets), size)), np.zeros(len(targets))
    for first in range(0, len(targets), _CHUNK):
        rows = slice(first, first + _CHUNK)
        offsets = add(_columns(targets[rows]), start, -1.0)
        problem = Problem(chosen, size, offsets, _motion(motion[rows]), ZERO, max_time)
        _choose(_hits(problem, speed, is_low), is_low, times[rows], velocities[rows])
    return Volley(velocities, times, times > 0)


def _choose(found: Iterator[Hits], is_low: bool, times: Array, velocities: Array) -> None:
    """Fills in each target's first or last hit."""
    best = np.full(len(times), math.inf if is_low else 0.0)
    for hits in found:
        (np.minimum if is_low else np.maximum).at(best, hits.target, hits.times)
        target, time, muzzle = hits.those(best.take(hits.target) == hits.times)
        times[target] = time
        for column, component in zip(velocities.T, muzzle, strict=False):
            column[target] = component


def _hits(problem: Problem, speed: float, first_only: bool) -> Iterator[Hits]:
    """Each target goes to the closed form if that holds for it, else to the fan."""
    form, closed = problem.model.closed_form, inversion.holds(problem, speed, ARRAYS)
    if form is None or not np.any(closed):
        yield from shooting.solve_many(problem, speed, first_only)
    elif np.all(closed):
        yield inversion.solve_many(problem, form, speed, first_only)
    else:
        for index in (closed.nonzero()[0], (~closed).nonzero()[0]):
            for hits in _hits(problem.some(index), speed, first_only):
                yield hits._replace(target=index[hits.target])


def _columns(rows: Array) -> Triple:
    return rows[:, 0], rows[:, 1], rows[:, 2] if rows.shape[1] == 3 else np.zeros(len(rows))


def _motion(velocities: Array) -> Triple:
    return _columns(velocities) if velocities.any() else ZERO


def _distinct(
    problem: Problem, speed: float, found: list[tuple[float, Triple]]
) -> list[tuple[float, Triple]]:
    """A root on the border of two cells, or at the edge of reach, is found more than once."""
    dt, kept = problem.model.physics.dt, found[:1]
    for time, muzzle in found[1:]:
        since = time - 5e-3 * (dt if dt < time else time)
        if kept[-1][0] < since or not any(
            earlier >= since and math.dist(muzzle, other) <= 1e-4 * speed
            for earlier, other in kept[-_MOST_SHOTS:]
        ):
            kept.append((time, muzzle))
    if len(kept) > _MOST_SHOTS:
        # The drag erases the launch, or the ball comes to rest on the target: a whole run of
        # directions or of times hits, and its first stands for it.
        kept[1:] = [shot for before, shot in pairwise(kept) if shot[0] - before[0] > 2 * dt]
    return kept
