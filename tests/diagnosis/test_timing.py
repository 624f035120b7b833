"""However the rows were timed, and wherever the flight ends, a right belief matches and a wrong
one does not."""

import numpy as np
import pytest

from sandbox import Log, Physics, diagnose, simulate
from tests.diagnosis.flights import unity_loop

TIMES, POSITIONS, VELOCITIES = unity_loop([0.02] * 120)
RANDOM = np.random.default_rng(4)
UNITY = Physics(drag=0.3)


def frames(rate):
    times = np.cumsum(RANDOM.uniform(0.7, 1.3, 3 * rate) / rate)
    return times[times < TIMES[-1]]


def drawn(times, lag=0.0):
    return np.column_stack([np.interp(times - lag, TIMES, axis) for axis in POSITIONS.T]), times


def held(times):
    return POSITIONS[(times / 0.02).astype(int)], times


LOST = np.delete(np.arange(121), [1, 40, 41, 90])
TAKEN = {
    "from any time": (POSITIONS, TIMES + 8123.46),
    "a float32 clock": (POSITIONS, (TIMES + 300.1).astype(np.float32)),
    "milliseconds": (POSITIONS, TIMES * 1000 + 1.7e12),
    "counted": (POSITIONS, np.arange(121) + 77),
    "a wall clock": (POSITIONS, TIMES + RANDOM.uniform(0, 0.012, 121)),
    "every third step": (POSITIONS[::3], TIMES[::3]),
    "rows lost": (POSITIONS[LOST], TIMES[LOST]),
    "rows lost, no times": (POSITIONS[LOST], None),
    "at rest first": (np.vstack([POSITIONS[[0] * 30], POSITIONS]), None),
    "interpolated": drawn(frames(60)),
    "interpolated, a step behind": drawn(frames(144), lag=0.02),
    "a steady display": drawn(np.arange(140) / 60),
    "a steady display, a step behind": drawn(np.arange(170) / 72, lag=0.02),
    "a slow display, a step behind": drawn(np.arange(90) / 40, lag=0.02),
    "not interpolated": held(frames(144)),
    "not interpolated, slow": held(frames(30)),
    "not interpolated, no times": (held(frames(60))[0], None),
    "two flights": (np.vstack([POSITIONS, POSITIONS]), np.tile(TIMES, 2)),
}


@pytest.mark.parametrize("name", TAKEN)
def test_however_it_was_timed(name):
    positions, times = TAKEN[name]
    log = Log(positions.round(5), None if times is None else np.round(times, 6))
    right = diagnose(log, UNITY)
    assert (right.matches, right.contact_row) == (True, None)
    wrong = diagnose(log, Physics(drag=0.31))
    assert (wrong.cause, wrong.fix) == ("drag", {"drag": 0.3})


def test_a_step_by_each_frame_is_named_unless_the_rule_is_exact():
    times, positions, _ = unity_loop(np.diff(frames(60)))
    found = diagnose(Log(positions.round(5), times.round(6)), UNITY)
    assert found.cause == "dt"
    assert "each frame's own time" in found.verdict
    parabola = np.outer(times, (600, 0, 700)) + np.outer(times**2 / 2, (0, 0, -980))
    assert diagnose(Log(parabola.round(3), times.round(6)), Physics("unreal-projectile")).matches


def test_drawn_frames_under_phasers_damping_and_its_own_gravity():
    flight = simulate(Physics("phaser-damping", drag=0.5), (0, 0), (300, -500), 120)
    times = frames(60)[:100]
    log = Log(np.array([*map(flight.position_at, times)]).round(4), times.round(6))
    assert diagnose(log, Physics("phaser-damping", drag=0.6)).fix == {"drag": 0.5}


def test_a_launch_that_waits_a_step():
    found = diagnose(Log(POSITIONS[[0, *range(121)]].round(4)), UNITY, (1, 2), (11, 12))
    assert (found.cause, found.fix) == ("delay", {"delay": -1})


@pytest.mark.parametrize("rate", [40, 72, 144])
def test_an_interpolated_body_on_a_steady_display_from_a_known_launch(rate):
    positions, times = drawn(np.arange(2 * rate) / rate, lag=0.02)
    log, launch = Log(positions.round(5), times.round(6)), ((1, 2), (11, 12))
    assert diagnose(log, UNITY, *launch).matches
    assert diagnose(log, Physics(dt=1 / 60, drag=0.3), *launch).fix == {"dt": 0.02}


def test_with_no_beliefs_a_steady_display_is_not_taken_for_the_timestep():
    positions, times = drawn(np.arange(280) / 144)
    found = diagnose(Log(positions.round(5), times.round(6)))
    assert found.fix == {"engine": "unity", "gravity": (0, -9.81), "drag": 0.3}


@pytest.mark.parametrize("decimals", [2, 6])
def test_a_drop_whose_first_step_does_not_move_it(decimals):
    heights = -9.81 * np.arange(90) * np.arange(-1, 89) / 2 / 60**2
    log = Log(np.column_stack([np.ones(90), 8 + heights]).round(decimals))
    assert diagnose(log, Physics("pymunk"), (1, 8), (0, 0)).matches


def test_an_impulse_that_the_first_velocity_does_not_show():
    log = Log(POSITIONS.round(2), None, np.vstack([(0, 0), VELOCITIES[1:]]).round(2))
    assert diagnose(log, UNITY, (1, 2), (11, 12)).matches


def test_velocities_in_another_unit_or_from_another_step():
    found = diagnose(Log(POSITIONS.round(4), None, VELOCITIES / 50), UNITY)
    assert found.matches
    assert "left out" in found.notes[0]
    assert not diagnose(Log(POSITIONS[1:].round(4), None, VELOCITIES[:-1]), UNITY).matches


@pytest.mark.parametrize("decimals", [2, 5])
@pytest.mark.parametrize("blow", [(0, 12), (-9, 0), (0, 2.5)])
def test_the_flight_ends_at_a_blow(blow, decimals):
    _, positions, _ = unity_loop(
        [0.02] * 120, push=lambda _x, _v, t: np.multiply(blow, 50 * (abs(t - 1.6) < 0.01))
    )
    log = Log(positions.round(decimals))
    assert (diagnose(log, UNITY).matches, diagnose(log, UNITY).contact_row) == (True, 81)
    assert diagnose(log, Physics(drag=0.33)).fix == {"drag": 0.3}


@pytest.mark.parametrize("velocity", [(0, 12), (0.3, 12), (0, 0), (300, 0)])
@pytest.mark.parametrize("decimals", [2, 6])
def test_straight_up_dropped_and_flat(velocity, decimals):
    log = Log(unity_loop([0.02] * 120, velocity=velocity)[1].round(decimals))
    assert (diagnose(log, UNITY).matches, diagnose(log, UNITY).contact_row) == (True, None)
    assert diagnose(log, Physics(drag=0.4)).fix == {"drag": 0.3}


@pytest.mark.parametrize(
    "axes", [[[1, 0, 0], [0, 1, 0]], [[1, 0, 0], [0, 0, 1]], [[0.6, 0, 0.8], [0, 1, 0]]]
)
def test_a_3d_log_under_a_2d_belief(axes):
    found = diagnose(Log((POSITIONS @ axes).round(4)), Physics(drag=0.3, gravity=(0, -9.81)))
    assert found.matches
    assert np.abs(found.points - POSITIONS).max() < 1e-3


@pytest.mark.parametrize("drag", [5, 20])
def test_heavy_drag_is_neither_a_blow_nor_skipped_steps(drag):
    log = Log(unity_loop([0.02] * 120, drag)[1].round(4))
    found = diagnose(log, Physics(drag=0.9 * drag))
    assert (found.fix, found.contact_row) == ({"drag": drag}, None)


def test_doubles_far_from_zero_keep_their_digits():
    log = Log((POSITIONS + 1e6).round(4))
    assert diagnose(log, UNITY).matches
    assert diagnose(log, Physics(drag=0.301)).fix == {"drag": 0.3}


def test_rows_too_many_steps_apart_are_refused():
    with pytest.raises(ValueError, match="100 for each row"):
        diagnose(Log(POSITIONS, TIMES), Physics(dt=1e-5))


def test_too_little_free_flight_is_refused():
    with pytest.raises(ValueError, match="under 8 rows of free flight"):
        diagnose(
            Log(np.vstack([POSITIONS[:6], POSITIONS[50:]]) + 5 * (np.arange(77) > 5)[:, None]),
            UNITY,
        )
