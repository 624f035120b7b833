"""Aiming by time, apex and angle; reach; and the iterative method."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import (
    Physics,
    aim,
    aim_by_angle,
    aim_by_apex,
    aim_by_time,
    aim_iteratively,
    greatest_range,
    least_speed,
    predict,
)
from sandbox.aiming.reach import edge_of_reach
from tests.support import engines, fired, seeds, with_rate

DRAG = Physics(drag=0.5)
sizes, quadratics = st.sampled_from([2, 3]), st.sampled_from([0, 0.01])


@settings(max_examples=12)
@given(seeds, engines, sizes, quadratics, st.booleans())
def test_each_designers_way_recovers_a_lob(random, engine, size, quadratic, moving):
    physics = with_rate(engine, 0.3, size, quadratic_drag=quadratic)
    origin, drift = random.normal(size=(2, size)) * [[5], [0.5 * moving]]
    launch = random.uniform((8, 8, -5), (20, 20, 5))[:size]
    apex = predict(physics, origin, launch, 300).apex
    time = apex.time * random.uniform(1.2, 2.2)
    target = fired(physics, origin, launch, time) - drift * time
    angle = math.degrees(math.atan2(launch[1], math.hypot(*launch[::2])))
    for shot in (
        aim_by_time(physics, origin, target, time, drift),
        aim_by_apex(physics, origin, target, apex.position[1] - origin[1], drift),
        aim_by_angle(physics, origin, target, angle, drift),
    ):
        assert shot.velocity == pytest.approx(launch, abs=1e-5)
        assert fired(physics, origin, shot.velocity, shot.time) == pytest.approx(
            target + drift * shot.time, abs=1e-6
        )


def test_apex_in_pixels_with_y_down():
    physics = Physics("godot", gravity=(0, 980))
    shot = aim_by_apex(physics, (100, 500), (700, 450), 200)
    assert predict(physics, (100, 500), shot.velocity).positions[:, 1].min() == pytest.approx(300)


def test_impossible_designs_give_none():
    assert aim_by_apex(DRAG, (0, 0), (10, 5), 3) is None
    assert aim_by_angle(DRAG, (0, 0), (10, 5), 20) is None
    assert aim_by_angle(DRAG, (0, 0), (10, 5), -120) is None
    assert aim_by_time(Physics("box2d2"), (0, 0), (500, 0), 1) is None
    assert aim_by_time(Physics(drag=60), (0, 0), (5, 0), 1) is None
    assert least_speed(Physics(drag=60), (0, 0), (5, 0)) is None
    assert greatest_range(DRAG, 10, height=50) is None


def test_known_range_and_least_speed():
    farthest = greatest_range(DRAG, 30)
    assert (farthest.distance, farthest.angle) == pytest.approx((37.0777, 32.476), abs=5e-4)
    assert fired(DRAG, (0, 0), farthest.shot.velocity, farthest.shot.time) == pytest.approx(
        (farthest.distance, 0), abs=1e-9
    )
    assert least_speed(DRAG, (0, 0), (38, 0)).speed == pytest.approx(30.5293, abs=5e-5)
    vacuum = greatest_range(DRAG, 30, model="parabola")
    assert (vacuum.distance, vacuum.angle) == pytest.approx((900 / 9.81, 45), abs=1e-4)


@settings(max_examples=12)
@given(seeds, engines, sizes, quadratics)
def test_the_least_speed_is_the_threshold_of_reach(random, engine, size, quadratic):
    physics, origin = with_rate(engine, 0.3, size, quadratic_drag=quadratic), np.zeros(size)
    target = random.uniform(-30, 30, size)
    slowest = least_speed(physics, origin, target)
    assert fired(physics, origin, slowest.velocity, slowest.time) == pytest.approx(target, abs=1e-6)
    assert aim(physics, origin, target, slowest.speed * (1 + 1e-6))
    assert not aim(physics, origin, target, slowest.speed * (1 - 1e-5))


@pytest.mark.parametrize("wind", [0, -6])
def test_the_drawn_edge_parts_what_is_reached_from_what_is_not(wind):
    physics = Physics(drag=0.3, force=(wind, 0))
    edge = edge_of_reach(physics, 25, 10, "discrete")
    assert len(edge) > 60
    for point in edge[abs(edge) < 60][::8]:
        inside, outside = (
            aim(physics, (0, 0), (at.real, at.imag), 25) for at in (point * 0.98, point * 1.02)
        )
        assert (bool(inside), bool(outside)) == (True, False)


@settings(max_examples=40)
@given(seeds, sizes, quadratics, st.sampled_from(["low", "high"]))
def test_the_iterative_method_hits_whatever_aim_can(random, size, quadratic, arc):
    physics, origin = Physics(drag=0.5, quadratic_drag=quadratic), random.normal(size=size)
    target = origin + random.uniform(-25, 25, size)
    *misses, last = aim_iteratively(physics, origin, target, 30, 0.001, arc)
    shots = aim(physics, origin, target, 30)
    assert len(misses) < 80
    assert not any(attempt.hit for attempt in misses)
    assert last.hit == bool(shots)
    if shots:
        assert (
            np.linalg.norm(fired(physics, origin, last.shot.velocity, last.shot.time) - target)
            <= 0.001
        )
        assert last.shot.time == pytest.approx(shots[0 if arc == "low" else -1].time, abs=0.02)


@pytest.mark.parametrize("target", [(36, 0), (37.07, 0), (3, 15), (0, 10), (-20, -30), (0, -5)])
def test_the_iterative_method_starts_drag_free_and_passes_45_degrees(target):
    tries = list(aim_iteratively(DRAG, (0, 0), target, 30))
    assert tries[0].shot.angle == pytest.approx(
        aim(DRAG, (0, 0), target, 30, model="parabola")[0].angle
    )
    assert tries[-1].hit


@pytest.mark.parametrize(
    ("physics", "target", "speed"),
    [
        (Physics("rapier", gravity=(0, 980)), (300, 800), 400),
        (Physics("jolt", gravity=(0, 0, -980), drag=1), (355, 0, -991), 500),
        (Physics("rapier", dt=0.1, quadratic_drag=1 / 30, force=(21, 0)), (-6.458, -4.4575), 30.1),
        (Physics("godot3", drag=20, quadratic_drag=1 / 6), (0.048, 0.57), 30.1),
        (Physics(force=(21, 0, 0)), (85, 29, 51), 30),
    ],
)
def test_searches_find_what_aim_finds_in_a_narrow_window_of_time(physics, target, speed):
    origin = np.zeros(len(target))
    slowest = least_speed(physics, origin, target)
    assert slowest.speed <= speed
    at_angles = [
        aim_by_angle(physics, origin, target, shot.angle)
        for shot in aim(physics, origin, target, speed)
    ]
    assert at_angles
    for shot in [slowest, *at_angles]:
        assert fired(physics, origin, shot.velocity, shot.time) == pytest.approx(target, abs=1e-6)


def test_angles_follow_gravity_along_z():
    shot = aim_by_angle(Physics("unreal", gravity=(0, 0, -980)), (0, 0, 0), (0, 2000, 0), 45)
    assert (shot.angle, shot.velocity[2]) == pytest.approx((45, shot.velocity[1]))


def test_an_angle_that_leaves_the_speed_open_is_refused():
    with pytest.raises(ValueError, match="does not decide the speed"):
        aim_by_angle(DRAG, (0, 0), (0, 10), 90)


@pytest.mark.parametrize("engine", ["unity", "box2d3", "rapier"])
@pytest.mark.parametrize("far", [20, 60])
def test_an_ordinary_shot_comes_before_an_earlier_twin_near_the_cap(engine, far):
    physics = Physics(engine, quadratic_drag=0.03)
    assert aim_by_angle(physics, (0, 0), (far, 2), 20).speed < 150
    assert aim_by_apex(physics, (0, 0), (far, -30), 25).speed < 150
