"""The prediction line: known cases, then properties."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox import MODELS, Physics, predict, simulate, times_at_height
from sandbox.ballistics.closed_form import EngineForm
from tests.support import engines, polar, seeds, timesteps, with_rate

REFERENCE = Physics(gravity=(0, -9.80665), drag=1)
models = st.sampled_from(list(MODELS))


def unity_loop(velocity, drag, dt, steps, quadratic=0.0):
    """Unity's step, written out independently of the package."""
    x, v, rows = np.zeros(len(velocity)), np.array(velocity, float), []
    for _ in range(steps + 1):
        rows.append(x)
        g = np.array([0, -9.81, 0][: len(v)]) - min(quadratic * np.linalg.norm(v), 1 / dt) * v
        v = (v + g * dt) * max(0, 1 - drag * dt)
        x = x + v * dt
    return np.array(rows)


def test_reference_shot():
    launch = REFERENCE, (0, 0), polar(10, 30)
    line = predict(*launch, steps=50)
    assert line.positions[50] == pytest.approx((5.39632305, -0.5065035), abs=1e-7)
    assert times_at_height(*launch, 0) == pytest.approx([0, 0.873007], abs=1e-6)
    assert line.position_at(0.873007)[0] == pytest.approx(4.973129, abs=1e-5)
    flown = simulate(*launch, steps=44).points
    assert abs(predict(*launch, 44, "continuous").points - flown).max() == pytest.approx(
        0.0926, abs=5e-5
    )
    assert abs(predict(*launch, 44, "parabola").points - flown).max() == pytest.approx(
        2.697, abs=5e-4
    )


@pytest.mark.parametrize("fly", [predict, simulate])
@pytest.mark.parametrize(
    ("engine", "drag", "position"),
    [
        ("unity", 0.5, (17.752000, 3.286241)),
        ("unity2d", 0.5, (17.827259, 3.319791)),
        ("godot3", 0.5, (17.752000, 3.140122)),
        ("godot", 0.5, (16.324083, 2.496674)),
        ("box2d3", 0.5, (17.866076, 3.376327)),
        ("rapier", 0.5, (18.005532, 3.500139)),
        ("pymunk", math.exp(-0.5), (17.968614, 3.585577)),
    ],
)
def test_engines_differ_as_known(fly, engine, drag, position):
    flight = fly(Physics(engine, 0.02, (0, -9.81), drag), (0, 0), polar(20, 45), 100)
    assert flight.positions[-1] == pytest.approx(position, abs=1e-6)


@pytest.mark.parametrize("dt", [0.005, 0.02, 0.1])
@pytest.mark.parametrize("drag", [0, 1e-13, 1e-10, 1e-8, 1e-7, 1e-4, 0.01, 1, 9.99, 50, 60, 500])
def test_closed_form_equals_the_step_loop_at_any_drag(drag, dt):
    line = predict(Physics(dt=dt, drag=drag), (0, 0), (20, 25), 400)
    assert np.abs(line.positions - unity_loop((20, 25), drag, dt, 400)).max() < 1e-9


@pytest.mark.parametrize("drag", [50, 60])
def test_drag_that_leaves_nothing_keeps_the_body_still(drag):
    assert (predict(Physics(drag=drag), (1, 2), (30, 30)).positions == (1, 2)).all()


def test_mass_matters_only_under_a_force():
    def end(**settings):
        return predict(Physics(drag=1, **settings), (0, 0), (5, 5)).positions[-1]

    assert (end(mass=1) == end(mass=7)).all()
    assert end(mass=7, force=(14, 0)) == pytest.approx(end(gravity=(2, -9.81)))


def test_an_impulse_is_not_a_one_step_force():
    pushed = simulate(Physics(gravity=(0, 0), force=(500, 0), mass=2), (0, 0), (0, 0), 1)
    assert pushed.velocities[1] == pytest.approx((5, 0))


@pytest.mark.parametrize("model", ["discrete", "ode"])
@pytest.mark.parametrize("quadratic", [500, 1e9])
def test_heavy_quadratic_drag_slows_the_body(model, quadratic):
    flight = predict(Physics(quadratic_drag=quadratic), (0, 0), polar(30, 40), model=model)
    assert np.linalg.norm(flight.velocities[1:], axis=1).max() < 1


@given(
    engines, models, st.sampled_from([0, 1e-9, 3, 49]), st.sampled_from([0, 1e-9, 0.1, 500, 1e12])
)
def test_every_model_is_finite_at_any_drag(engine, model, rate, quadratic):
    physics = with_rate(engine, rate, dt=0.02, quadratic_drag=quadratic)
    flight = predict(physics, (0, 0), polar(30, 40), 100, model)
    assert np.isfinite([flight.positions, flight.velocities]).all()


def test_quadratic_drag_in_3d_equals_the_step_loop():
    line = predict(Physics(drag=0.3, quadratic_drag=0.02), (0, 0, 0), (12, 25, -7), 300)
    assert np.abs(line.positions - unity_loop((12, 25, -7), 0.3, 0.02, 300, 0.02)).max() < 1e-10


def test_ode_matches_the_known_fall_under_quadratic_drag():
    line = predict(Physics(quadratic_drag=0.05), (0, 0), (0, 0), 500, "ode")
    fallen = np.log(np.cosh(line.times * math.sqrt(9.81 * 0.05))) / 0.05
    assert line.positions[:, 1] == pytest.approx(-fallen, abs=1e-7)


def test_textbook_models_are_the_textbook_formulas():
    physics, t = Physics(drag=0.7), 1.2345
    parabola, continuous = (
        predict(physics, (1, 2), (8, 9), model=m).position_at(t) for m in ("parabola", "continuous")
    )
    assert parabola == pytest.approx((1 + 8 * t, 2 + 9 * t - 9.81 * t * t / 2), abs=1e-12)
    spent, terminal = (1 - math.exp(-0.7 * t)) / 0.7, 9.81 / 0.7
    assert continuous == pytest.approx(
        (1 + 8 * spent, 2 + (9 + terminal) * spent - terminal * t), abs=1e-12
    )


@given(engines, timesteps, st.sampled_from([0, 1e-13, 0.5, 9]), st.sampled_from([0, 0.01]), seeds)
def test_the_line_is_the_flight(engine, dt, rate, quadratic, random):
    gravity, force, origin, velocity = random.normal(size=(4, 2)) * [
        [10],
        [5],
        [50],
        [random.choice([20, 400])],
    ]
    physics = with_rate(
        engine, rate, dt=dt, quadratic_drag=quadratic, gravity=gravity, force=force, mass=3
    )
    line, flown = (fly(physics, origin, velocity, 200) for fly in (predict, simulate))
    assert np.abs(line.positions - flown.positions).max() < 1e-9
    assert np.abs(line.velocities - flown.velocities).max() < 1e-9
    assert line.limited_at == flown.limited_at
    time = random.uniform(0, 200 * dt)
    assert line.position_at(time) == pytest.approx(flown.position_at(time), abs=1e-9)
    assert line.velocity_at(time) == pytest.approx(flown.velocity_at(time), abs=1e-9)


def test_the_simulation_never_reads_the_closed_form(monkeypatch):
    monkeypatch.delattr(EngineForm, "at_step")
    flown = simulate(Physics(drag=0.123), (0, 0), (20, 25), 100)
    assert np.abs(flown.positions - unity_loop((20, 25), 0.123, 0.02, 100)).max() < 1e-11


def test_pixels_meet_box2ds_two_units_a_step():
    line = predict(Physics("box2d2", gravity=(0, 980)), (100, 500), (400, -400), 60)
    assert line.limited_at == 1
    assert abs(np.diff(line.points)).max() == pytest.approx(2)
    lifted = Physics("box2d2", gravity=(0, 980), max_speed=math.inf)
    assert predict(lifted, (100, 500), (400, -400), 60).limited_at is None


def test_a_far_step_is_not_reached_by_stepping():
    line = predict(Physics(drag=1), (0, 0), (10, 0), steps=0)
    assert line.position_at(2e7)[0] == pytest.approx(9.8)  # A billion steps.


@given(
    models, st.sampled_from([0, 0.4]), st.sampled_from([0, 0.02]), st.sampled_from([1, -1]), seeds
)
def test_crossings_and_apex_agree_with_the_rows(model, drag, quadratic, up, random):
    physics = Physics(drag=drag, quadratic_drag=quadratic, gravity=(0, -9.81 * up))
    launch = physics, random.normal(size=2), random.normal(size=2) * 15
    height = random.normal() * 6
    line = predict(*launch, 1000, model)
    times = times_at_height(*launch, height, model)
    assert len(times) == np.count_nonzero(np.diff(up * line.positions[:, 1] > height))
    assert times == sorted(times)
    assert [up * line.position_at(time)[1] for time in times] == pytest.approx(
        [height] * len(times), abs=1e-9
    )
    assert 0 <= up * line.apex.position[1] - (up * line.positions[:, 1]).max() < 1e-3


@pytest.mark.parametrize(
    ("settings", "velocity", "height", "count"),
    [
        ({"gravity": (0, 0)}, (1, 1e-6), 1e6, 1),
        ({"gravity": (0, 0), "drag": 1}, (0, 10), 9, 1),
        ({"gravity": (0, 0), "drag": 1}, (0, 10), 11, 0),
        ({"gravity": (0, 0), "drag": 1, "quadratic_drag": 0.01}, (0, 10), 11, 0),
        ({"gravity": (0, 0)}, (5, 0), 1, 0),
        ({"drag": 60}, (5, 5), -1, 0),
        ({"drag": 1}, (5, 5), -1e9, 1),
    ],
)
def test_crossings_that_come_late_or_never(settings, velocity, height, count):
    assert len(times_at_height(Physics(**settings), (0, 0), velocity, height)) == count


def test_the_apex_height_is_crossed_once():
    launch = Physics(drag=0.5), (0, 0), (5, 12)
    apex = predict(*launch).apex
    assert times_at_height(*launch, apex.position[1]) == pytest.approx([apex.time], abs=1e-6)


def test_a_returned_flight_can_be_changed_without_harm():
    first = predict(Physics(), (0, 0), (1, 1))
    first.times[:] = first.positions[:] = 0
    second = predict(Physics(), (0, 0), (1, 1))
    assert (second.times[1], second.positions[1, 0]) == (0.02, pytest.approx(0.02))


def test_omitted_settings_are_the_engines_own():
    assert (Physics("godot").drag_rate, Physics("godot", project_drag=0).drag_rate) == (0.1, 0)
    assert (Physics("pymunk").drag_rate, Physics("matter").drag_rate) == (0, 0.6)
    assert (Physics(" Box2D3 ").substeps, Physics("jolt").speed_limit) == (4, 500)
