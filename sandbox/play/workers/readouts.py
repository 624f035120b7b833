"""What the window says about an aim but can wait a frame for: arcs, reach and drift."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sandbox.aiming.least_speed import least_speed
from sandbox.aiming.reach import edge_of_reach, range_towards
from sandbox.ballistics.flight import predict
from sandbox.ballistics.models import MODELS
from sandbox.numeric import Array, pair
from sandbox.play import words
from sandbox.play.workers.arcs import Arc, Gun, Search, find_arcs
from sandbox.scenes.scene import Target
from sandbox.world.projectile import simulate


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
    arcs = find_arcs(Search(gun, target, question.now), gun.longest_aim) if target else []
    notes = _out_of_reach(gun, target) if target and not arcs else []
    return Readouts(question, strays, arcs, notes, _edge(gun) if question.wants_edge else None)


@lru_cache(maxsize=1)
def _out_of_reach(gun: Gun, target: Target) -> list[str]:
    notes = [f"Its centre is out of reach at {words.speed(gun.speed, gun.terms)}"]
    if target.speed:
        return notes
    physics = gun.physics
    slowest = least_speed(
        physics, pair(gun.muzzle), pair(target.start), None, gun.model, max_time=gun.longest_aim
    )
    needed = slowest and f"{math.ceil(slowest.speed * 100) / 100:.6g} {words.speed_unit(gun.terms)}"
    notes.append(f"needs {needed}" if needed else "no speed will do")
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
