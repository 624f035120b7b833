"""Any point of any flight is found again, by every way of aiming. Every answer is fired."""

import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sandbox import (
    ENGINES,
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
from sandbox.aiming.problem import angle_of
from sandbox.aiming.reach import edge_of_reach
from tests.aiming.situations import KINDS, STEPS, Situation
from tests.support import fired, seeds, with_rate

sizes = st.sampled_from([2, 3])
situations = st.builds(Situation.random, seeds, st.sampled_from(KINDS), sizes)
LONGEST = 10  # Firing a later hit would take longer than finding it.


def check_found_again(situation, tolerance=1e-6):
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


@settings(max_examples=150)
@given(seeds, sizes, st.sampled_from(["discrete", "continuous", "parabola"]))
def test_by_the_closed_form(random, size, model):
    situation = Situation.random(random, "linear", size, model=model)
    check_found_again(situation, 1e-9 if situation.physics.linear_step else 1e-6)


@settings(max_examples=80)
@given(seeds, st.sampled_from(["quadratic", "wind", "limit", "typed"]), sizes)
def test_on_real_flights(random, kind, size):
    check_found_again(Situation.random(random, kind, size))


@settings(max_examples=10)
@given(seeds, st.sampled_from(["quadratic", "wind"]), sizes)
def test_in_the_ode_model(random, kind, size):
    check_found_again(Situation.random(random, kind, size, "unity", "ode"))


@settings(max_examples=20)
@given(seeds, sizes)
def test_near_the_cap_on_drag(random, size):
    """There the drag can erase the launch, so another shot may stand for this one."""
    situation = Situation.random(random, "cap", size)
    shots = situation.ask(aim, situation.speed, max_time=LONGEST)
    assert any(abs(shot.time - situation.time) < 2 * situation.physics.dt for shot in shots)
    assert max(map(situation.miss, shots)) < 1e-6


@pytest.mark.parametrize(("seed", "size"), [(12184, 2), (12476, 2), (30817, 3), (32482, 2)])
def test_by_angle_where_only_a_narrow_band_of_speeds_is_under_the_cap(seed, size):
    situation = Situation.random(np.random.default_rng(seed), "cap", size)
    shot = situation.ask(
        aim_by_angle, angle_of(tuple(situation.muzzle), situation.physics.vertical)
    )
    assert situation.miss(shot) < 1e-6


@settings(max_examples=60)
@given(situations)
def test_by_time(situation):
    shot = situation.ask(aim_by_time, situation.time)
    assert shot.time == situation.time
    assert situation.miss(shot) < 1e-6


@settings(max_examples=50)
@given(situations)
def test_by_angle(situation):
    angle = angle_of(tuple(situation.muzzle), situation.physics.vertical)
    assume(situation.physics.pull and abs(angle) != 90)
    shot = situation.ask(aim_by_angle, angle, max_time=LONGEST)
    assert math.remainder(shot.angle - angle, 360) == pytest.approx(0, abs=1e-5)
    assert situation.miss(shot) < 1e-6


@settings(max_examples=25)
@given(seeds, st.sampled_from(KINDS), sizes)
def test_by_apex(random, kind, size):
    def apex(start, launch, time):
        top = predict(physics, start, launch, int(time / physics.dt) + 3).apex
        return top.time, (top.position - situation.origin) @ physics.up[:size]

    while True:
        situation = Situation.random(random, kind, size)
        physics = situation.physics
        time, height = apex(situation.start, situation.launch, situation.time)
        if 0 < time < situation.time and height > 0:
            break
    shot = situation.ask(aim_by_apex, height, max_time=LONGEST)
    assert apex(shot.start, shot.velocity, shot.time)[1] == pytest.approx(height, abs=1e-5)
    assert situation.miss(shot) < 1e-6


@settings(max_examples=25)
@given(situations)
def test_by_least_speed(situation):
    shot = situation.ask(least_speed, max_time=5)
    assert shot.speed <= situation.speed * (1 + 1e-6)
    assert situation.miss(shot) < 1e-6


@settings(max_examples=40)
@given(situations, st.sampled_from(["low", "high"]))
def test_iteratively(situation, arc):
    *misses, last = situation.ask(aim_iteratively, situation.speed, 0.001, arc, max_time=LONGEST)
    assert last.hit
    assert not any(attempt.hit for attempt in misses)
    assert situation.miss(last.shot) <= 0.001


def own_numbers(physics):
    """A speed that keeps a shot up for about 60 steps, whatever the engine's units."""
    return min(30 * physics.pull * physics.dt, 0.8 * physics.speed_limit)


@pytest.mark.parametrize(
    "physics",
    [
        *(Physics(engine) for engine in ENGINES),
        with_rate("phaser-damping", 0.4),
        Physics("phaser", drag=(60, 0)),
        Physics(quadratic_drag=0.02, wind=(-2, 0)),
        Physics(step="vy += 0.5; x += vx; y += vy"),
        *(Physics(step=step) for step in STEPS),
    ],
    ids=lambda physics: physics.step or physics.engine,
)
def test_range_and_its_edge_under_every_preset_and_step(physics):
    speed = own_numbers(physics.sized(2))
    farthest = greatest_range(physics, speed)
    landing = fired(physics.sized(2), (0, 0), farthest.shot.velocity, farthest.shot.time)
    assert landing == pytest.approx((farthest.distance, 0), abs=1e-6)
    assert aim(physics, (0, 0), landing * 0.999, speed)
    jumps = "if" in (physics.step or "")  # Then the range found is only the best nearby.
    assert not aim(physics, (0, 0), landing * (1.05 if jumps else 1.001), speed)
    edge = edge_of_reach(physics.sized(2), speed, 1.5 * farthest.shot.time, "discrete")
    assert np.abs(edge - farthest.distance).min() < 0.06 * farthest.distance
