"""`aim_many`: one arc for each of many targets, as arrays."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sandbox.aiming.by_speed import ARCS
from sandbox.aiming.closed import inversion
from sandbox.aiming.closed.many import solve_many
from sandbox.aiming.fan.many import solve_by_fan
from sandbox.aiming.problem import Problem, pose
from sandbox.aiming.shot import Hits
from sandbox.arguments import SMALLEST, Vector, choice, number, vector, vectors
from sandbox.engines.physics import Physics
from sandbox.numeric import ZERO, Array, Triples, add, columns, same_fields

_CHUNK = 12_000  # Targets solved together: enough to hide numpy's overhead, in under 60 MB.


class Volley(NamedTuple):
    """One row a target. Rows out of reach hold zeros."""

    velocities: Array
    times: Array
    reachable: Array

    def __eq__(self, other: object) -> bool:
        return same_fields(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def aim_many(
    physics: Physics,
    origin: Vector,
    targets: ArrayLike,
    speed: float,
    arc: str = "low",
    target_velocities: ArrayLike | None = None,
    model: str = "discrete",
    *,
    target_acceleration: ArrayLike | None = None,
    shooter_velocity: Vector | None = None,
    barrel: float = 0.0,
    max_time: float | None = None,
) -> Volley:
    """For each row of `targets`, the first (`arc="low"`) or last (`"high"`) of `aim`'s shots.

    >>> aim_many(Physics(drag=0.5), (0, 0), [(36, 0), (38, 0)], speed=30).reachable
    array([ True, False])
    """
    shared = pose(physics, origin, origin, model, None, None, shooter_velocity, barrel, max_time)
    targets = vectors("targets", targets, shared.size)
    speed, is_low = number("speed", speed, SMALLEST), choice("arc", arc, ARCS) == "low"
    velocity = _rows("target_velocities", target_velocities, targets)
    acceleration = _rows("target_acceleration", target_acceleration, targets)

    velocities, times = np.zeros(targets.shape), np.zeros(len(targets))
    for first in range(0, len(targets), _CHUNK):
        rows = slice(first, first + _CHUNK)
        problem = shared._replace(
            offset=add(columns(targets[rows]), shared.origin, -1.0),
            target_velocity=_motion(velocity[rows]),
            target_acceleration=_motion(acceleration[rows] * physics.preset.gravity_scale),
        )
        _choose(_hits(problem, speed, is_low), is_low, times[rows], velocities[rows])
    if shared.shooter_velocity is not ZERO:
        velocities[times > 0] += shared.shooter_velocity[: shared.size]
    return Volley(velocities, times, times > 0)


def _rows(name: str, given: ArrayLike | None, targets: Array) -> Array:
    """A row for each target, from those or from one vector for all; no rows if not given."""
    size = targets.shape[1]
    if given is None:
        return np.zeros((0, size))
    if isinstance(given, Sequence | np.ndarray) and len(given) and np.isscalar(given[0]):
        return np.broadcast_to(vector(name, given, size)[:size], targets.shape)
    rows = vectors(name, given, size)
    if len(rows) != len(targets):
        raise ValueError(f"{name} must have one row a target: {len(targets)}, not {len(rows)}")
    return rows


def _motion(rows: Array) -> Triples:
    return columns(rows) if rows.any() else ZERO


def _hits(problem: Problem, speed: float, first_only: bool) -> Iterator[Hits]:
    """Each target goes to the closed form if that holds for it, else to the fan."""
    form, closed = problem.model.closed_form, inversion.holds(problem, speed)
    if form is None or not np.any(closed):
        yield from solve_by_fan(problem, speed, first_only)
    elif np.all(closed):
        yield solve_many(problem, form, speed, first_only)
    else:
        for index in (closed.nonzero()[0], (~closed).nonzero()[0]):
            for hits in _hits(problem.some(index), speed, first_only):
                yield hits._replace(target=index[hits.target])


def _choose(found: Iterator[Hits], is_low: bool, times: Array, velocities: Array) -> None:
    """Fills in each target's first or last hit."""
    best = np.full(len(times), math.inf if is_low else 0.0)
    for hits in found:
        (np.minimum if is_low else np.maximum).at(best, hits.target, hits.times)
        target, time, muzzle = hits.those(best.take(hits.target) == hits.times)
        times[target] = time
        for column, part in zip(velocities.T, muzzle, strict=False):
            column[target] = part
