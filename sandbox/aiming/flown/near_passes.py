"""Where a step's jump carries the flight over the target: the nearest pass, which is not a hit."""

import math
from collections.abc import Iterable
from itertools import product

from sandbox.aiming.flown.jumps import can_jump
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.newton import Attempt, Fire, fired
from sandbox.aiming.flown.search import attempts, firing
from sandbox.aiming.open_speed import MOST_SEEDS, attempts_at, open_seeds, settle_speed
from sandbox.aiming.problem import Problem, Shot
from sandbox.numeric import Vector3

_SAME_ARC = 0.1  # As a share of the time, and of the speed.
_MARGIN = 2e-6  # From the jump, so that the launch as printed is still on the same side.


def near_passes(problem: Problem, way: str, wish: float, hits: list[Shot]) -> list[Shot]:
    """One for each arc that none of `hits` is on, with its `miss`. `way` is what the `wish` is."""
    if not can_jump(problem.model.physics) or problem.model.closed_form or way == "apex":
        return []
    launches = (
        Launches.at_angle(problem, wish)
        if way == "angle"
        else Launches.towards(problem, wish if way == "speed" else None)
    )
    fire = firing(problem, launches)
    tries: Iterable[Attempt[Vector3]]
    if way == "speed":
        tries = attempts(problem, launches, fire)
    elif hits:  # The other ways ask for one shot.
        return []
    elif way == "time":
        tries = attempts_at(problem, launches, wish)
    else:
        seeds = open_seeds(problem, launches)[:MOST_SEEDS]
        tries = (settle_speed(problem, fire, seed, problem.max_time) for seed in seeds)

    found = [_beside(fire, each, way != "time") for each in tries if each.is_at_jump]
    passes = list[Shot]()
    for each in sorted(found, key=lambda each: each.distance):
        shot = problem.shot(each.time, launches.muzzle(each.dials))._replace(miss=each.distance)
        if problem.counts(shot.time) and not any(_is_same_arc(shot, o) for o in hits + passes):
            passes.append(shot)
    return sorted(passes, key=lambda shot: shot.time)


def _beside(fire: Fire[Vector3], jump: Attempt[Vector3], may_wait: bool) -> Attempt[Vector3]:
    def nearest(dials: Iterable[float]) -> Attempt[Vector3]:
        near = fired(fire, jump.time, list(dials), [])
        if may_wait and abs(near.rate):
            wait = -near.miss.dot(near.rate) / near.rate.dot(near.rate)
            near = fired(fire, near.time + wait, near.dials, [])
        return near

    corners = product(*((dial - _MARGIN, dial + _MARGIN) for dial in jump.dials))
    return min(map(nearest, corners), key=lambda each: each.distance)


def _is_same_arc(one: Shot, other: Shot) -> bool:
    apart = math.dist(one.muzzle_velocity, other.muzzle_velocity)
    return apart < _SAME_ARC * one.speed and abs(one.time - other.time) < _SAME_ARC * one.time
