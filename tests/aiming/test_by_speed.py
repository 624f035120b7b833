"""Aiming by speed. Every solution found here is fired."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import MODELS, Physics, aim, greatest_range, predict
from sandbox.engines.stepper import EngineStepper
from tests.support import fired, seeds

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


@settings(max_examples=40)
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


@settings(max_examples=60)
@given(seeds, sizes)
def test_the_short_cut_for_two_arcs_hides_no_shot_at_a_slow_target(random, size):
    """A shooter's velocity, however small, rules the short cut out."""
    physics = Physics(drag=random.uniform(0, 0.5), quadratic_drag=10 ** random.uniform(-4, -1.3))
    target, drift = random.normal(size=(2, size)) * [
        [random.uniform(3, 30)],
        [random.uniform(1, 6)],
    ]
    question = physics, np.zeros(size), target, random.uniform(15, 60), drift
    quick, full = aim(*question), aim(*question, shooter_velocity=np.full(size, 1e-12))
    assert [shot.time for shot in quick] == pytest.approx([shot.time for shot in full], abs=1e-4)
