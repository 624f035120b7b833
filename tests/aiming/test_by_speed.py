"""Aiming by speed. Every solution found here is fired."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import ENGINES, MODELS, Physics, aim, aim_many, greatest_range, predict
from sandbox.engines.stepper import EngineStepper
from tests.support import fired, seeds, timesteps, with_rate

engines = st.sampled_from([name for name in ENGINES if "phaser" not in name])
DRAG = Physics(drag=0.5)
sizes = st.sampled_from([2, 3])


def check_hits(shots, physics, origin, target, speed, drift=0.0, model="discrete", tolerance=1e-9):
    assert [shot.time for shot in shots] == sorted(shot.time for shot in shots)
    for shot in shots:
        if model == "discrete":
            reached = fired(physics, origin, shot.velocity, shot.time)
        else:
            reached = predict(physics, origin, shot.velocity, 0, model).position_at(shot.time)
        assert np.linalg.norm(reached - target - np.multiply(drift, shot.time)) < tolerance
        assert shot.speed == pytest.approx(speed, rel=1e-12)


@pytest.mark.parametrize(
    ("physics", "target", "drift", "expected"),
    [
        (DRAG, (36, 0), (0, 0), [(25.5940, 2.21832), (40.1516, 3.13354)]),
        (DRAG, (38, 0), (0, 0), []),
        (DRAG, (3, 15), (0, 0), [(80.0666, 0.68938), (86.4243, 3.30283)]),
        (DRAG, (0, 10), (0, 0), [(90, 0.39762), (90, 3.76282)]),
        (DRAG, (-20, -30), (0, 0), [(-131.9143, 1.39547), (110.6460, 6.16798)]),
        (DRAG, (30, 2), (-5, 0), [(16.3085, 1.11360), (80.8666, 4.32847)]),
        (Physics(gravity=(0, 0)), (40, 3), (0, 0), [(4.2892, 1.33708)]),
    ],
)
def test_known_cases(physics, target, drift, expected):
    shots = aim(physics, (0, 0), target, 30, drift)
    assert [shot.angle for shot in shots] == pytest.approx([row[0] for row in expected], abs=6e-5)
    assert [shot.time for shot in shots] == pytest.approx([row[1] for row in expected], abs=6e-6)
    check_hits(shots, physics, (0, 0), target, 30, drift)


def recover_a_random_shot(
    random, engine, dt, size, model="discrete", tolerance=1e-9, limit=None, **drags
):
    """Fires at random, takes a point of the flight as the target, and expects that shot back."""
    gravity = [np.array([0, -9.81, 0][:size]), random.normal(size=size) * 8, np.zeros(size)][
        random.choice([0, 0, 1, 2])
    ]
    speed, rate = random.uniform(3, 40), random.choice([0, 1e-9, random.uniform(0, 1.5)])
    physics = with_rate(
        engine, rate, dt=dt, gravity=gravity, max_speed=limit and limit * speed, **drags
    )
    way = np.array(physics.up[:size]) if random.random() < 0.15 else random.normal(size=size)
    origin, drift, shooter = random.normal(size=(3, size)) * [
        [10],
        [5 * random.integers(2)],
        [6 * (random.random() < 0.2)],
    ]
    launch = way * speed / np.linalg.norm(way) + shooter
    time = random.uniform(0.05, 3) if random.random() < 0.8 else dt * random.integers(1, 30)
    target = predict(physics, origin, launch, 0, model).position_at(time) - drift * time

    shots = aim(physics, origin, target, speed, drift, model, shooter_velocity=shooter, max_time=4)
    assert any(
        abs(shot.time - time) < 1e-4 and np.linalg.norm(shot.velocity - launch) < 1e-4 * speed
        for shot in shots
    )
    check_hits(shots, physics, origin, target, speed, drift, model, tolerance)


@settings(max_examples=400)
@given(seeds, engines, timesteps, sizes, st.sampled_from(["discrete", "continuous", "parabola"]))
def test_any_shot_is_found_again_by_the_closed_form(random, engine, dt, size, model):
    recover_a_random_shot(random, engine, dt, size, model, limit=np.inf)


@given(seeds, engines, st.sampled_from([1 / 60, 0.05]), sizes, st.sampled_from([0.001, 0.01, 0.1]))
def test_any_shot_is_found_again_with_quadratic_drag(random, engine, dt, size, quadratic):
    recover_a_random_shot(random, engine, dt, size, tolerance=1e-6, quadratic_drag=quadratic)


@settings(max_examples=60)
@given(seeds, engines, sizes, st.sampled_from([0.6, 1.0, 1.2]))
def test_any_shot_is_found_again_under_a_speed_limit(random, engine, size, limit):
    recover_a_random_shot(random, engine, 0.05, size, tolerance=1e-6, limit=limit)


@settings(max_examples=20)
@given(seeds, sizes)
def test_any_shot_is_found_again_in_the_ode_model(random, size):
    recover_a_random_shot(random, "unity", 0.05, size, "ode", 1e-6, quadratic_drag=0.01)


def test_a_moving_shooter_leads_a_circling_target_through_quadratic_drag():
    physics, target, drift = Physics(quadratic_drag=0.01), (25, 3, 5), (-3, 0, 6)
    shots = aim(physics, (0, 0, 0), target, 30, drift, shooter_velocity=(4, 1, -7))
    assert len(shots) == 2
    assert shots[0].velocity - shots[0].muzzle_velocity == pytest.approx((4, 1, -7))
    check_hits(shots, physics, (0, 0, 0), target, 30, drift, tolerance=1e-6)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("quadratic", [0, 0.01])
def test_the_edge_of_reach_is_sharp(model, quadratic):
    physics = Physics(drag=0.3, quadratic_drag=quadratic)
    farthest = greatest_range(physics, 30, model=model)
    for short_by in (1e-3, 1e-5, 0):
        target = (farthest.distance - short_by, 0)
        shots = aim(physics, (0, 0), target, 30, model=model)
        assert len(shots) >= (2 if short_by else 1)
        check_hits(shots, physics, (0, 0), target, 30, 0, model, 1e-6)
    assert aim(physics, (0, 0), (farthest.distance + 2e-6, 0), 30, model=model) == []


@given(st.sampled_from([0, 0.01]), st.floats(-0.006, 0.006), st.floats(-0.01, 0.01))
def test_grazing_shots_are_found_again(quadratic, turn, later):
    physics = Physics(drag=0.3, quadratic_drag=quadratic)
    farthest = greatest_range(physics, 30).shot
    launch = complex(*farthest.velocity) * np.exp(1j * turn)
    target = fired(physics, (0, 0), (launch.real, launch.imag), farthest.time + later)
    shots = aim(physics, (0, 0), target, 30)
    assert min(abs(complex(*shot.velocity) - launch) for shot in shots) < 30 * 2e-4


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("quadratic", [0, 0.01])
def test_a_target_at_the_muzzle_is_hit_from_above(model, quadratic):
    physics = Physics(drag=0.2, quadratic_drag=quadratic)
    shots = aim(physics, (2, 3), (2, 3), 20, model=model)
    assert [shot.angle for shot in shots] == pytest.approx([90])
    check_hits(shots, physics, (2, 3), (2, 3), 20, 0, model, 1e-6)


def test_the_parabola_model_gives_the_textbook_roots_which_fall_short():
    shots = aim(DRAG, (0, 0), (40, 5), 30, model="parabola")
    roots = np.roots([9.81**2 / 4, 0, 9.81 * 5 - 30**2, 0, 40**2 + 5**2]).real
    assert [shot.time for shot in shots] == pytest.approx(sorted(roots[roots > 0]))
    assert fired(DRAG, (0, 0), shots[0].velocity, shots[0].time)[0] < 30


def test_a_fast_falling_target_has_extra_solutions():
    physics, target, drift = Physics(), (-2, 3), (18, -31)
    shots = aim(physics, (0, 0), target, 20, drift)
    assert len(shots) == 4
    check_hits(shots, physics, (0, 0), target, 20, drift)
    assert len(aim(physics, (0, 0), target, 20, drift, max_time=shots[1].time + 0.01)) == 2


@pytest.mark.parametrize(
    "physics", [Physics("godot3", gravity=(0, -9.81), drag=70), Physics(quadratic_drag=500)]
)
def test_a_launch_that_the_drag_erases_gives_one_shot(physics):
    shots = aim(physics, (0, 0), (0, -0.5), 30)
    assert len(shots) == 1
    check_hits(shots, physics, (0, 0), (0, -0.5), 30, tolerance=1e-6)
    assert aim(physics, (0, 0), (1, -0.5), 30) == []


def test_a_ball_that_comes_to_rest_on_the_target_gives_one_shot():
    physics = Physics("unreal", gravity=(0, 0), drag=20, max_speed=20)
    shots = aim(physics, (0, 0), (1 / 3, 0), 20, max_time=5)
    assert len(shots) == 1
    check_hits(shots, physics, (0, 0), (1 / 3, 0), 20, tolerance=1e-6)
    assert aim(Physics("jolt", drag=60, quadratic_drag=1), (0, 0), (0, 0), 600) == []


def test_linear_drag_simulates_nothing(monkeypatch):
    monkeypatch.delattr(EngineStepper, "__init__")
    assert len(aim(Physics("box2d2", drag=0.01), (0, 0), (100, -20), 50, (2, -1))) == 2


@settings(max_examples=30)
@given(
    seeds,
    engines,
    sizes,
    st.sampled_from(list(MODELS)[:3]),
    st.sampled_from([0, 0.01]),
    st.booleans(),
)
def test_aim_many_agrees_with_aim(random, engine, size, model, quadratic, moving):
    physics = with_rate(
        engine, 0.2, size, quadratic_drag=quadratic, max_speed=random.choice([40, 400])
    )
    origin, targets = random.normal(size=size), random.normal(size=(30, size)) * 25
    drifts = random.normal(size=(30, size)) * 3 * moving
    each = [
        aim(physics, origin, at, 30, drift, model, max_time=8)
        for at, drift in zip(targets, drifts, strict=True)
    ]
    for arc, place in (("low", 0), ("high", -1)):
        volley = aim_many(physics, origin, targets, 30, arc, drifts, model, max_time=8)
        assert volley.reachable.tolist() == [bool(shots) for shots in each]
        assert volley.times == pytest.approx(
            [shots[place].time if shots else 0 for shots in each], abs=1e-6
        )
        expected = [shots[place].velocity if shots else np.zeros(size) for shots in each]
        assert volley.velocities == pytest.approx(np.array(expected), abs=1e-5)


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
