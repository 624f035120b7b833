"""`aim_many` gives what `aim` gives."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import Physics, aim, aim_many
from tests.aiming.situations import Situation
from tests.support import fired, seeds

DRAG = Physics(drag=0.5)


@settings(max_examples=16)
@given(
    seeds,
    st.sampled_from(["linear", "quadratic", "wind", "limit", "typed"]),
    st.sampled_from([2, 3]),
)
def test_it_agrees_with_aim(random, kind, size):
    model = random.choice(["discrete", "continuous"]) if kind == "linear" else "discrete"
    situation = Situation.random(random, kind, size)
    physics, origin, speed, motion = (
        situation.physics,
        situation.origin,
        situation.speed,
        situation.motion,
    )
    targets = situation.target + random.normal(size=(8, size)) * 4
    velocities = motion.pop("target_velocity") * random.uniform(0.5, 1, (8, 1))
    each = [
        aim(physics, origin, at, speed, velocity, model, **motion, max_time=8)
        for at, velocity in zip(targets, velocities, strict=True)
    ]
    for arc, place in (("low", 0), ("high", -1)):
        volley = aim_many(
            physics, origin, targets, speed, arc, velocities, model, **motion, max_time=8
        )
        assert volley.reachable.tolist() == [bool(shots) for shots in each]
        expected = [shots[place].velocity if shots else np.zeros(size) for shots in each]
        assert volley.velocities == pytest.approx(np.array(expected), abs=1e-4)


@pytest.mark.parametrize("quadratic", [0, 1e-5])
def test_the_high_arc_is_high_however_long_it_takes(quadratic):
    physics = Physics(quadratic_drag=quadratic)
    targets = np.linspace((2000, 0), (2100, 0), 40)
    volley = aim_many(physics, (0, 0), targets, 400, "high")
    assert np.degrees(np.arctan2(*volley.velocities[0, ::-1])) == pytest.approx(86.5, abs=0.5)
    assert fired(physics, (0, 0), volley.velocities[0], volley.times[0]) == pytest.approx(
        (2000, 0), abs=1e-6
    )


def test_each_target_may_have_its_own_acceleration():
    targets, pulls = [(30, 5), (20, 9)], [(0, -9.81), (1, 2)]
    volley = aim_many(DRAG, (0, 0), targets, 30, target_acceleration=pulls)
    for row in range(2):
        shot = aim(DRAG, (0, 0), targets[row], 30, target_acceleration=pulls[row])[0]
        assert volley.velocities[row] == pytest.approx(shot.velocity)


def test_targets_at_the_very_edge_of_reach_are_not_lost():
    physics = Physics(quadratic_drag=0.01)
    launches = 30 * np.exp(1j * np.radians(np.linspace(41, 41.5, 12)))
    targets = [fired(physics, (0, 0), (v.real, v.imag), 3.45) for v in launches]
    assert aim_many(physics, (0, 0), targets, 30).reachable.all()


@pytest.mark.parametrize("physics", [DRAG, Physics(quadratic_drag=0.01)])
def test_aim_many_with_nothing_to_hit(physics):
    assert aim_many(physics, (0, 0), [], 30).velocities.shape == (0, 2)
    assert not aim_many(physics, (0, 0), [(900, 0)], 30).reachable.any()


def test_a_million_targets_take_little_more_memory_than_their_answers():
    targets = np.random.default_rng(0).uniform((10, -5), (45, 5), (1_000_000, 2))
    tracemalloc.start()
    volley = aim_many(DRAG, (0, 0), targets, 30)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * targets.nbytes
    row = np.flatnonzero(volley.reachable)[-1]
    assert fired(DRAG, (0, 0), volley.velocities[row], volley.times[row]) == pytest.approx(
        targets[row], abs=1e-9
    )
