"""Fires at random, puts the target on the flight, and expects each way of aiming to hit it.

    python -m tests.aiming.found_again --first 0 --count 1000

The suite runs a few of these. The command runs many, and prints the seeds that fail.
"""

import argparse
import math
from itertools import product

import numpy as np
import pytest

from sandbox import aim, aim_by_angle, aim_by_apex, aim_by_time, least_speed, predict
from sandbox.aiming.shot import angle_of
from tests.aiming.situations import KINDS, Situation

LONGEST = 10  # Firing a later hit would take longer than finding it.


def by_speed(situation, tolerance=1e-6):
    shots = situation.ask(aim, situation.speed, model=situation.model)
    assert [shot.time for shot in shots] == sorted(shot.time for shot in shots)
    physics = situation.physics
    if "phaser" in physics.engine or "if" in (physics.step or ""):
        # These jump, or clamp each axis, so that many launches hit at about the same time.
        assert any(abs(shot.time - situation.time) < 0.03 * situation.time for shot in shots)
    else:
        assert any(map(situation.is_the_shot, shots))
    for shot in shots:
        assert shot.speed == pytest.approx(situation.speed, rel=1e-12)
        assert shot.time > LONGEST or situation.miss(shot) < tolerance


def by_speed_near_the_cap(situation):
    """There the drag can erase the launch, so another shot may stand for this one: at about the
    same time, or one that has come to rest on the target sooner."""
    shots, time = situation.ask(aim, situation.speed, max_time=LONGEST), situation.time
    assert any(
        abs(shot.time - time) < 2 * situation.physics.dt
        or situation.miss(shot._replace(time=time)) < 1e-6
        for shot in shots
    )
    assert max(map(situation.miss, shots)) < 1e-6


def by_time(situation):
    shot = situation.ask(aim_by_time, situation.time)
    assert shot
    assert shot.time == situation.time
    assert situation.miss(shot) < 1e-6


def by_angle(situation):
    shot = situation.ask(aim_by_angle, _angle(situation), max_time=LONGEST)
    assert shot
    assert math.remainder(shot.angle - _angle(situation), 360) == pytest.approx(0, abs=1e-5)
    assert situation.miss(shot) < 1e-6


def by_apex(situation):
    _, height = _apex(situation, situation.start, situation.launch, situation.time)
    shot = situation.ask(aim_by_apex, height, max_time=LONGEST)
    assert shot
    _, reached = _apex(situation, shot.start, shot.velocity, shot.time)
    assert reached == pytest.approx(height, abs=1e-5)
    assert situation.miss(shot) < 1e-6


def by_least_speed(situation):
    shot = situation.ask(least_speed, max_time=5)
    assert shot
    assert shot.speed <= situation.speed * (1 + 1e-6)
    assert situation.miss(shot) < 1e-6


WAYS = {way.__name__: way for way in (by_speed, by_time, by_angle, by_apex, by_least_speed)}


def check(way, random, kind, size):
    """On the first random situation that suits the way."""
    while not _suits(way, situation := Situation.random(random, kind, size)):
        pass
    (by_speed_near_the_cap if (way, kind) == ("by_speed", "cap") else WAYS[way])(situation)


def check_seed(way, kind, seed):
    check(way, np.random.default_rng([seed, KINDS.index(kind)]), kind, 2 + seed % 2)


def _suits(way, situation):
    if way == "by_angle":  # Otherwise the angle does not decide the speed.
        physics = situation.physics
        climb = situation.muzzle @ physics.against_pull[: len(situation.muzzle)] / situation.speed
        return physics.pull and abs(climb) < 1 - 1e-9
    if way == "by_apex":
        time, height = _apex(situation, situation.start, situation.launch, situation.time)
        return 0 < time < situation.time and height > 0
    return True


def _angle(situation):
    return angle_of(tuple(situation.muzzle), situation.physics.vertical)


def _apex(situation, start, launch, time):
    physics = situation.physics
    top = predict(physics, start, launch, int(time / physics.dt) + 3).apex
    return top.time, (top.position - situation.origin) @ physics.up[: len(start)]


def _fails(way, kind, seed):
    try:
        check_seed(way, kind, seed)
    except (AssertionError, ValueError):
        return True
    return False


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--first", type=int, default=0, help="seed")
    parser.add_argument("--count", type=int, default=1000, help="for each way and kind")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    options = parser.parse_args()
    for way, kind in product(options.ways, KINDS):
        seeds = range(options.first, options.first + options.count)
        print(
            f"{way:15} {kind:10}", [seed for seed in seeds if _fails(way, kind, seed)], flush=True
        )
