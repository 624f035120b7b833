"""What the window says about an aim but can wait a frame for: arcs, reach and each model's drift.

With quadratic drag these take longer than a frame, so `workers` works them out elsewhere.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sandbox.aiming.by_speed import aim
from sandbox.aiming.problem import Shot
from sandbox.aiming.reach import edge_of_reach, least_speed, range_towards
from sandbox.ballistics.flight import predict
from sandbox.ballistics.models import MODELS
from sandbox.engines.physics import Physics
from sandbox.numeric import Array, pair
from sandbox.play import words
from sandbox.scenes.scene import Target
from sandbox.scenes.units import Terms
from sandbox.world.projectile import simulate

_LONGEST_AIM = 20.0  # Seconds of flight. The top speed goes up and down in about this long.


class Gun(NamedTuple):
    """What decides the arcs, apart from the target."""

    physics: Physics
    muzzle: complex
    speed: float
    model: str
    terms: Terms

    @property
    def longest_aim(self) -> float:
        return _LONGEST_AIM / self.terms.tick


class Arc(NamedTuple):
    shot: Shot
    points: Array  # From the muzzle to the target.


class Question(NamedTuple):
    gun: Gun
    velocity: complex
    free_steps: int  # Before the first contact.
    target: Target | None
    now: float
    wants_edge: bool


class Readouts(NamedTuple):
    question: Question
    strays: dict[str, float]  # Each model's greatest distance from a real flight.
    arcs: list[Arc]
    out_of_reach: list[str]
    edge: Array | None


def work_out(question: Question) -> Readouts:
    try:
        return _work_out(question)
    except ValueError as error:  # A typed step can fail on any flight that is tried.
        return Readouts(question, {}, [], [str(error)], None)


def _work_out(question: Question) -> Readouts:
    gun, target = question.gun, question.target
    launch = gun.physics, pair(gun.muzzle), pair(question.velocity), question.free_steps
    flown = simulate(*launch).points
    strays = {model: float(abs(predict(*launch, model).points - flown).max()) for model in MODELS}
    arcs = find_arcs(gun, target, question.now) if target else []
    notes = _out_of_reach(gun, target) if target and not arcs else []
    return Readouts(question, strays, arcs, notes, _edge(gun) if question.wants_edge else None)


@lru_cache(maxsize=1)
def find_arcs(gun: Gun, target: Target, now: float) -> list[Arc]:
    physics, muzzle = gun.physics, pair(gun.muzzle)
    arcs = []
    for start, velocity, begins, ends in target.legs(now, gun.longest_aim):
        for shot in aim(
            physics,
            muzzle,
            pair(start),
            gun.speed,
            pair(velocity),
            gun.model,
            max_time=max(ends, 1e-6),
        ):
            if shot.time >= begins:
                flight = predict(
                    physics, muzzle, shot.velocity, int(shot.time / physics.dt), gun.model
                )
                arcs.append(Arc(shot, np.append(flight.points, start + velocity * shot.time)))
    return arcs


@lru_cache(maxsize=1)
def _out_of_reach(gun: Gun, target: Target) -> list[str]:
    notes = [f"Its centre is out of reach at {words.speed(gun.speed, gun.terms)}"]
    if target.speed:
        return notes
    physics = gun.physics
    slowest = least_speed(
        physics, pair(gun.muzzle), pair(target.start), None, gun.model, max_time=gun.longest_aim
    )
    notes.append(
        f"needs {math.ceil(slowest.speed * 100) / 100:.6g} {words.speed_unit(gun.terms)}"
        if slowest
        else "no speed will do"
    )
    if gun.speed < gun.longest_aim * physics.pull:  # Weaker gravity lands nothing in time.
        try:
            farthest = range_towards(
                physics, gun.speed, np.array(pair(target.start - gun.muzzle)), gun.model
            )
        except ValueError:  # A flight that never ends, within the library's step limit.
            return notes
        if farthest:
            distance = words.length(farthest.distance, gun.terms.units)
            where = "at its height" if farthest.height else "on the level"
            notes.append(f"greatest range {where}: {distance} at {farthest.angle:.1f}°")
    return notes


@lru_cache(maxsize=1)
def _edge(gun: Gun) -> Array:
    seconds = min(4 * gun.speed / (gun.physics.pull + 1e-9), gun.longest_aim)
    return gun.muzzle + edge_of_reach(gun.physics, gun.speed, seconds, gun.model)
