"""Targets that draw a search out to the step limit. Work is counted in steps flown."""

import pytest

from sandbox import Physics, aim, least_speed
from sandbox.aiming import problem
from tests.support import fired

WEIGHTLESS = Physics(gravity=(0, 0), quadratic_drag=0.01)


@pytest.fixture
def steps_flown(monkeypatch):
    steps, fly = [], problem.offset_after

    def counted(model, velocity, time):
        steps.append(time / model.physics.dt)
        assert sum(steps) < 1_500_000
        return fly(model, velocity, time)

    monkeypatch.setattr(problem, "offset_after", counted)
    return steps


@pytest.mark.parametrize(
    ("physics", "acceleration"),
    [(Physics(step="v.y += gravity*dt; x += v*dt"), (0, -9.81)), (WEIGHTLESS, (0, 0))],
)
def test_a_least_speed_that_keeps_falling_stops_at_a_long_flight(
    steps_flown, physics, acceleration
):
    shot = least_speed(physics, (0, 0), (30, 10), target_acceleration=acceleration)
    assert shot.time == 60
    assert 0 < sum(steps_flown) < 300_000
    target = fired(Physics(gravity=acceleration), (30, 10), (0, 0), 60)
    assert fired(physics, (0, 0), shot.velocity, 60) == pytest.approx(target, abs=1e-6)


def test_a_max_time_takes_the_least_speed_further():
    assert least_speed(WEIGHTLESS, (0, 0), (30, 10), max_time=100).time == 100


def test_a_true_least_speed_is_found_past_a_long_flight():
    physics, target = Physics(dt=0.05, gravity=(0, -0.1), quadratic_drag=1e-5), (3000, 0)
    shot = least_speed(physics, (0, 0), target)
    assert shot.time > 200
    assert not aim(physics, (0, 0), target, shot.speed * (1 - 1e-5))


@pytest.mark.usefixtures("steps_flown")
def test_a_search_too_long_to_finish_is_not_called_out_of_reach():
    with pytest.raises(ValueError, match="give a max_time"):
        aim(Physics(quadratic_drag=0.01), (0, 0), (30, 10), 3.0001, (0, -31.3))


@pytest.mark.usefixtures("steps_flown")
def test_the_commands_hint_for_a_target_that_falls_with_the_shot(run):
    motion = "--target 300,-100 --speed 15 --target-velocity 20,0 --target-acceleration 0,0.5"
    status, out, _ = run(["aim", "--step", "vy += 0.5; x += vx; y += vy", *motion.split()])
    assert status == 1
    assert "reaches it in 3000" in out
    assert "is 20.1," in out
