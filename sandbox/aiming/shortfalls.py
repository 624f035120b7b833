"""Why a search may have come up short: a jump in the flight, or the step limit."""

import math
from itertools import product

import numpy as np

from sandbox.aiming.by_angle import searches_at_angle
from sandbox.aiming.by_time import searches_at_time
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.newton import Attempt, fired
from sandbox.aiming.flown.search import Search
from sandbox.aiming.flown.sketch import sketch
from sandbox.aiming.flown.snags import can_jump
from sandbox.aiming.flown.speed_dial import speed_dials
from sandbox.aiming.problem import Problem
from sandbox.aiming.shot import Hit, Shot
from sandbox.numeric import TINY

_SAME_ARC = 0.1  # As a share of the time, and of the speed.
_MARGIN = 2e-6  # From the jump, so that the launch as printed is still on the same side.


def near_passes(problem: Problem, way: str, wish: float, hits: list[Shot]) -> list[Shot]:
    """Where a jump carries the flight over the target: the nearest pass, with its `miss`, for each
    arc that none of `hits` is on. `way` is what the `wish` is."""
    if not can_jump(problem.model.physics) or problem.model.closed_form:
        return []
    if way == "speed":
        searches = [Search(problem, Launches.towards(problem, wish))]
    elif hits or way == "apex":  # The other ways ask for one shot.
        return []
    else:
        searches = (searches_at_time if way == "time" else searches_at_angle)(problem, wish)

    jumps = [(search, each) for search in searches for each in search.attempts() if each.is_at_jump]
    passes = list[Shot]()
    for shot in sorted((_beside(*jump) for jump in jumps), key=lambda shot: shot.miss):
        if problem.counts(shot.time) and not any(_is_same_arc(shot, o) for o in hits + passes):
            passes.append(shot)
    return sorted(passes, key=lambda shot: shot.time)


def may_hit_later(problem: Problem, speed: float | None) -> bool:
    """Whether some flight is still not leaving the target when `max_time` ends the search."""
    _, muzzles = Launches.towards(problem, speed or speed_dials(problem)[0]).grid()
    times, positions = sketch(problem, muzzles)
    before, last = (
        np.linalg.norm(positions[row] - problem.target_at(times[row]), axis=-1) for row in (-2, -1)
    )
    return bool(times[-1] >= problem.max_time and (last <= before * (1 + 1e-9)).any())


def _beside(search: Search, jump: Attempt) -> Shot:
    def closest_pass(dials: list[float]) -> Attempt:
        near = fired(search.fire, jump.time, dials)
        wait = -near.miss.dot(near.rate) / (near.rate.dot(near.rate) + TINY)
        return fired(search.fire, near.time + wait, dials)

    corners = product(*((dial - _MARGIN, dial + _MARGIN) for dial in jump.dials))
    best = min((closest_pass(list(dials)) for dials in corners), key=lambda each: each.distance)
    shot = search.problem.shot(Hit(best.time, search.launches.muzzle(best.dials)))
    return shot._replace(miss=best.distance)


def _is_same_arc(one: Shot, other: Shot) -> bool:
    apart = math.dist(one.muzzle_velocity, other.muzzle_velocity)
    return apart < _SAME_ARC * one.speed and abs(one.time - other.time) < _SAME_ARC * one.time
