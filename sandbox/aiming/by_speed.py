"""`aim`: the shots that hit at a given muzzle speed."""

import math
from itertools import pairwise

from sandbox.aiming.closed import inversion
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.newton import TOLERANCE
from sandbox.aiming.flown.search import Search
from sandbox.aiming.flown.two_arcs import two_arcs
from sandbox.aiming.problem import Problem, pose
from sandbox.aiming.shot import Hit, Shot
from sandbox.arguments import SMALLEST, Vector, number
from sandbox.engines.physics import Physics

ARCS = ("low", "high")

_TRIAL_STEPS = 256  # Enough for a typed step to show that it fails.
_MOST_SHOTS = 7  # More than this are not separate arcs.


def aim(
    physics: Physics,
    origin: Vector,
    target: Vector,
    speed: float,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    target_acceleration: Vector | None = None,
    shooter_velocity: Vector | None = None,
    barrel: float = 0.0,
    max_time: float | None = None,
) -> list[Shot]:
    """Every shot that hits, earliest first; none if out of reach.

    >>> [round(shot.angle, 4) for shot in aim(Physics(drag=0.5), (0, 0), (36, 0), speed=30)]
    [25.594, 40.1516]
    """
    motion = target_velocity, target_acceleration, shooter_velocity
    problem = pose(physics, origin, target, model, *motion, barrel, max_time)
    hits = solutions(problem, number("speed", speed, SMALLEST))
    if not hits:
        problem.refuse_if_unfinished()
    return [problem.shot(hit) for hit in hits]


def solutions(problem: Problem, speed: float) -> list[Hit]:
    """Earliest first."""
    form = problem.model.closed_form
    if form is not None and inversion.holds(problem, speed):
        hits = inversion.solve(problem, form, speed)
    else:
        hits = flown_hits(problem, speed)
    hits.sort()
    return _distinct(problem, speed, hits)


def flown_hits(problem: Problem, speed: float) -> list[Hit]:
    """Some come more than once."""
    physics, search = problem.model.physics, Search(problem, Launches.towards(problem, speed))
    hits = two_arcs(search, speed) or search.hits()
    if not hits and physics.step:  # If the step itself fails, this says how.
        lob = search.launches._replace(longitude=1.0, latitude=0.0).muzzle([])
        problem.miss(lob, min(_TRIAL_STEPS * physics.dt, problem.max_time))
    return hits


def _distinct(problem: Problem, speed: float, hits: list[Hit]) -> list[Hit]:
    """A root on the border of two cells, or at the edge of reach, is found more than once."""
    dt, kept = problem.model.physics.dt, hits[:1]
    for time, muzzle in hits[1:]:
        for earlier, other in kept[-_MOST_SHOTS:]:
            if math.dist(muzzle, other) <= 1e-4 * speed and (
                time - earlier <= 5e-3 * min(dt, time)
                or math.hypot(*problem.miss(other, (earlier + time) / 2)[0])
                <= 2 * TOLERANCE  # At rest.
            ):
                break
        else:
            kept.append(Hit(time, muzzle))
    if len(kept) > _MOST_SHOTS:
        # The drag erases the launch, so a whole run of directions hits. Its first stands for it.
        kept[1:] = [shot for before, shot in pairwise(kept) if shot.time - before.time > 2 * dt]
    return kept
