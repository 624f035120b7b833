"""Any point of any flight is found again, by every way of aiming. Every answer is fired."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import (
    ENGINES,
    Physics,
    aim,
    aim_by_angle,
    aim_iteratively,
    greatest_range,
)
from sandbox.aiming.reach import edge_of_reach
from sandbox.aiming.shot import angle_of
from tests.aiming.found_again import LONGEST, by_speed, check, check_seed
from tests.aiming.situations import KINDS, STEPS, Situation
from tests.support import fired, seeds, with_rate

sizes = st.sampled_from([2, 3])
kinds = st.sampled_from(KINDS)
situations = st.builds(Situation.random, seeds, kinds, sizes)


@settings(max_examples=150)
@given(seeds, sizes, st.sampled_from(["discrete", "continuous", "parabola"]))
def test_by_the_closed_form(random, size, model):
    situation = Situation.random(random, "linear", size, model=model)
    by_speed(situation, 1e-9 if situation.physics.linear_step else 1e-6)


@settings(max_examples=80)
@given(seeds, st.sampled_from(["quadratic", "wind", "limit", "typed"]), sizes)
def test_on_real_flights(random, kind, size):
    by_speed(Situation.random(random, kind, size))


@settings(max_examples=10)
@given(seeds, st.sampled_from(["quadratic", "wind"]), sizes)
def test_in_the_ode_model(random, kind, size):
    by_speed(Situation.random(random, kind, size, "unity", "ode"))


@settings(max_examples=20)
@given(seeds, sizes)
def test_near_the_cap_on_drag(random, size):
    check("by_speed", random, "cap", size)


@pytest.mark.parametrize(("seed", "size"), [(12184, 2), (12476, 2), (30817, 3), (32482, 2)])
def test_by_angle_where_only_a_narrow_band_of_speeds_is_under_the_cap(seed, size):
    situation = Situation.random(np.random.default_rng(seed), "cap", size)
    shot = situation.ask(
        aim_by_angle, angle_of(tuple(situation.muzzle), situation.physics.vertical)
    )
    assert situation.miss(shot) < 1e-6


@pytest.mark.parametrize("way", ["by_time", "by_angle"])
@settings(max_examples=55)
@given(seeds, kinds, sizes)
def test_by_time_and_by_angle(way, random, kind, size):
    check(way, random, kind, size)


@pytest.mark.parametrize("way", ["by_apex", "by_least_speed"])
@settings(max_examples=25)
@given(seeds, kinds, sizes)
def test_by_apex_and_least_speed(way, random, kind, size):
    check(way, random, kind, size)


@pytest.mark.parametrize(
    ("way", "kind", "seed"),
    [
        ("by_angle", "linear", 70320),  # At the end of a first step that is straight.
        ("by_angle", "cap", 1108),  # The launch moves the ball less than its path curves in a row.
        ("by_angle", "cap", 6129),  # Within 0.3% of the cap.
        ("by_angle", "limit", 1008),  # Right at the limit.
        ("by_angle", "limit", 3564),  # Near Phaser's limit on each axis.
        ("by_angle", "typed", 10648),  # Right at a limit that the step sets itself.
        ("by_angle", "typed", 2195),  # Faster launches blow up.
        ("by_apex", "cap", 112),  # No gravity.
        ("by_apex", "cap", 170),  # The peak is at the end of the barrel.
        ("by_apex", "cap", 1094),  # It barely rises.
        ("by_apex", "limit", 98),  # The target soars away.
        ("by_apex", "limit", 1126),  # The shooter's own speed takes it to the limit.
        ("by_least_speed", "cap", 162),  # The time of the hit turns back at half the cap.
        ("by_least_speed", "cap", 1090),  # The shooter alone is nearly at the cap.
        ("by_least_speed", "cap", 60408),  # The slowest is past the cap, with the shooter's speed.
        ("by_least_speed", "typed", 1051),  # Jumps leave gaps in the times that hit.
    ],
)
def test_shots_that_are_hard_to_find(way, kind, seed):
    check_seed(way, kind, seed)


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
    assert not aim(physics, (0, 0), landing * 1.001, speed)
    edge = edge_of_reach(physics.sized(2), speed, 1.5 * farthest.shot.time, "discrete")
    assert np.abs(edge - farthest.distance).min() < 0.06 * farthest.distance
