"""Troubles that people have had, with answers from plain step loops."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from sandbox import (
    Physics,
    aim,
    aim_by_angle,
    aim_by_apex,
    aim_by_time,
    aim_many,
    greatest_range,
    least_speed,
    predict,
)
from sandbox.aiming.flown import search
from tests.support import fired

QUADRATIC = Physics(quadratic_drag=0.01)
FALLING = {"target_velocity": (-3, 8), "target_acceleration": (0, -9.81)}
HEADWIND = Physics(gravity=(0, -9.8), quadratic_drag=0.0001, wind=(-10, 0))


@pytest.mark.parametrize(
    ("physics", "target", "speed", "more", "angles"),
    [
        (Physics(quadratic_drag=0.00002), (30000, 0), 730, {}, [31.744215, 49.988925]),
        (Physics("minecraft-arrow", drag=0.99), (50, 0), 3, {}, [8.600057, 74.779560]),
        (Physics(), (40, 10), 30, FALLING, [30.473084]),
        (Physics(drag=0.2), (25, 0), 20, {"barrel": 4}, [15.853197, 62.438896]),
        (HEADWIND, (2000, 0), 200, {}, [17.4991, 68.777010]),
    ],
)
def test_known_angles(physics, target, speed, more, angles):
    shots = aim(physics, (0, 0), target, speed, **more)
    assert [shot.angle for shot in shots] == pytest.approx(angles, abs=5e-5)
    assert shots[-1].angle == pytest.approx(angles[-1], abs=2e-6)


@pytest.mark.parametrize("quadratic", [0, 1e-9])
def test_a_hit_is_found_after_any_number_of_steps(quadratic):
    physics = Physics(gravity=(0, 0), quadratic_drag=quadratic)
    [shot] = aim(physics, (0, 0), (600, 0), 1)
    assert shot.time == pytest.approx(600, abs=0.001)
    assert aim(physics, (0, 0), (600, 0), 1, max_time=599) == []


def test_the_edge_of_reach_is_sharp_on_a_long_flight():
    physics = Physics(drag=0.001)
    farthest = greatest_range(physics, 700).distance
    assert len(aim(physics, (0, 0), (farthest - 1e-5, 0), 700)) >= 2
    assert aim(physics, (0, 0), (farthest + 1e-5, 0), 700) == []


def test_by_time_over_the_speed_limit():
    physics = Physics("box2d2", gravity=(0, 980))
    target = fired(physics, (0, 0), (300, -400), 0.5)
    shot = aim_by_time(physics, (0, 0), target, 0.5)
    assert fired(physics, (0, 0), shot.velocity, 0.5) == pytest.approx(target, abs=1e-6)


def test_a_target_above_the_apex_is_refused_with_no_search(monkeypatch):
    monkeypatch.delattr(search, "sketch")
    assert aim_by_apex(QUADRATIC, (0, 0), (30, 10), 5) is None


def test_matters_own_gravity_serves_as_a_targets_acceleration():
    physics = Physics("matter-units", drag=0)
    [shot] = aim(physics, (0, 0), (300, -300), 20, target_acceleration=(0, 1))
    assert shot.angle == pytest.approx(-45)


def test_a_step_that_blows_up_says_so():
    with pytest.raises(ValueError, match=r"'v \*= 2' makes the flight blow up"):
        aim(Physics(step="v += g*dt; v *= 2; x += v*dt"), (0, 0), (0, 9), 0.1)


def test_a_step_that_blows_up_only_at_great_speed_is_aimed_at_the_others():
    physics = Physics(step="v += g*dt - v*length(v)*0.3*dt; x += v*dt")
    shot = aim_by_apex(physics, (0, 0), (6, 0), 3)
    assert fired(physics, (0, 0), shot.velocity, shot.time) == pytest.approx((6, 0), abs=1e-6)


def test_results_compare_and_pickle():
    shots = aim(QUADRATIC, (0, 0), (30, 0), 30)
    assert shots[1] in shots
    assert shots[0] != shots[1]
    assert len({*shots, *pickle.loads(pickle.dumps(shots))}) == 2
    volley = aim_many(QUADRATIC, (0, 0), [(30, 0), (20, 0)], 30)
    assert pickle.loads(pickle.dumps(volley)) == volley
    flight = predict(QUADRATIC, (0, 0), shots[0].velocity, 10)
    assert pickle.loads(pickle.dumps(flight)).at(3) == flight.at(3)


def test_threads_get_what_one_thread_gets():
    def answers(flight, speed):
        volley = aim_many(QUADRATIC, (0, 0), np.linspace((9, 0), (30, 3), 9), speed)
        return aim(QUADRATIC, (0, 0), (30, 0), speed, (1, 1)), volley, flight.at(10 * speed)

    def flight():
        return predict(QUADRATIC, (0, 0), (math.pi, 9), 1)

    shared, speeds = flight(), range(25, 33)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(answers, [shared] * 8, speeds))
    assert together == [answers(flight(), speed) for speed in speeds]


def test_a_target_that_overtakes_shots_from_a_dive_is_hit():
    physics = Physics(dt=0.001, quadratic_drag=0.003)
    motion = {"target_velocity": (0, -70), "shooter_velocity": (0, -90)}
    shots = aim(physics, (0, 0), (3, 4), 5, **motion)
    assert shots
    for shot in shots:
        assert fired(physics, (0, 0), shot.velocity, shot.time) == pytest.approx(
            (3, 4 - 70 * shot.time), abs=1e-6
        )


@pytest.mark.parametrize(
    ("physics", "launch", "time"),
    [
        (Physics("rapier", quadratic_drag=1.1445), (11.906, 27.536), 0.672),
        (Physics("pymunk", quadratic_drag=0.968), (-11.133, 27.858), 0.629),
        (Physics("box2d2", gravity=(0, 980)), (300, -400), 0.2),
        (Physics("jolt", gravity=(0, 980)), (900, -700), 0.9),
    ],
)
def test_shots_near_the_cap_on_drag_or_over_the_limit_are_found(physics, launch, time):
    target, flight = fired(physics, (0, 0), launch, time), predict(physics, (0, 0), launch)
    for shot in (
        aim_by_angle(physics, (0, 0), target, math.degrees(math.atan2(*launch[::-1]))),
        aim_by_apex(physics, (0, 0), target, abs(flight.apex.position[1])),
        least_speed(physics, (0, 0), target),
    ):
        assert fired(physics, (0, 0), shot.velocity, shot.time) == pytest.approx(target, abs=1e-6)


def test_by_angle_just_under_the_cap_on_drag():
    physics = Physics("pybox2d", gravity=(0, 9.81), dt=1 / 60, quadratic_drag=3.831)
    muzzle, time = np.array([-2.04184, -13.68196]), 0.5314
    shooter, drift, pull = (-3.95548, -0.75302), (3.22954, 1.76876), (-2.9647, 0.12621)

    def to_target(launch, time):
        travel = fired(Physics(dt=1 / 60, gravity=pull), (0, 0), drift, time)
        return fired(physics, (0, 0), launch, time) - travel

    target, angle = to_target(muzzle + shooter, time), math.degrees(math.atan2(*muzzle[::-1]))
    motion = {"shooter_velocity": shooter, "target_acceleration": pull}
    shot = aim_by_angle(physics, (0, 0), target, angle, drift, **motion)
    assert to_target(shot.velocity, shot.time) == pytest.approx(target, abs=1e-6)


def test_by_apex_far_above_a_target_at_the_muzzle():
    physics = Physics(quadratic_drag=4)
    height = predict(physics, (0, 0), (0, 8)).apex.position[1]
    shot = aim_by_apex(physics, (0, 0), (0, -0.0001), height)
    assert fired(physics, (0, 0), shot.velocity, shot.time) == pytest.approx((0, -0.0001), abs=1e-6)
    assert predict(physics, (0, 0), shot.velocity).apex.position[1] == pytest.approx(
        height, abs=1e-5
    )


def test_a_late_hit_from_any_direction_does_not_crowd_out_an_early_one():
    """The target falls slowly, and overtakes every ball in the end."""
    physics = Physics("pymunk", quadratic_drag=0.03)
    shots = aim(physics, (0, 0), (0, -0.467), 11.125, target_acceleration=(0, -0.109))
    assert [shot.time // 1 for shot in shots[:3]] == [0, 2, 329]


def test_by_time_within_the_first_step_past_the_cap():
    physics = Physics("pymunk", quadratic_drag=0.01)
    shot = aim_by_time(physics, (0, 0), (30, 10), 0.001)
    assert fired(physics, (0, 0), shot.velocity, 0.001) == pytest.approx((30, 10), abs=1e-6)
