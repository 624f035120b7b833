"""What is omitted is the engine's own, in the engine's own units."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from sandbox import Physics, aim, predict, simulate, times_at_height
from tests.support import polar


@pytest.mark.parametrize(
    ("engine", "flat", "solid"),
    [
        ("unity", (0, -9.81), (0, -9.81, 0)),
        ("unreal", (0, -980), (0, 0, -980)),
        ("godot", (0, 980), (0, -9.8, 0)),
        ("godot3", (0, 98), (0, -9.8, 0)),
        ("matter", (0, 1000), (0, 1000, 0)),
        ("phaser", (0, 980), (0, 980, 0)),
        ("box2d3", (0, -10), (0, -10, 0)),
        ("bullet", (0, -10), (0, -10, 0)),
        ("pymunk", (0, -9.81), (0, -9.81, 0)),
    ],
)
def test_gravity(engine, flat, solid):
    for gravity in (flat, solid):
        launch = np.zeros(len(gravity)), np.ones(len(gravity))
        omitted, given = Physics(engine), Physics(engine, gravity=gravity)
        assert (predict(omitted, *launch).positions == predict(given, *launch).positions).all()


def test_a_flight_shows_the_gravity_that_it_used():
    for physics in (Physics("godot"), Physics("godot", force=(1, 0, 0))):
        assert predict(physics, (0, 0, 0), (1, 1, 1)).physics.gravity == (0, -9.8, 0)


def test_a_copy_for_another_engine_takes_its_defaults_and_keeps_what_was_given():
    assert replace(Physics(), engine="pymunk") == Physics("pymunk")
    assert replace(replace(Physics("rapier"), mass=2), engine="jolt") == Physics("jolt", mass=2)
    assert replace(Physics(dt=0.02, drag=0), engine="jolt") == Physics("jolt", 0.02, drag=0)
    changed = replace(Physics(), engine="rapier", dt=0.02, substeps=1)
    assert changed == Physics("rapier", dt=0.02, substeps=1)
    assert Physics("godot", dt=Physics().dt).dt == 0.02
    flown = predict(Physics(), (0, 0), (1, 1)).physics
    assert replace(pickle.loads(pickle.dumps(flown)), engine="godot") == Physics("godot")
    assert replace(flown, engine="godot") == Physics("godot")


@pytest.mark.parametrize(
    ("physics", "origin", "velocity", "steps", "position"),
    [
        (Physics("matter-units", gravity=(0, 1), drag=0), (0, 0), (1, 0), 25, (25, 90.277777778)),
        # Both were recorded in the game by hyperion-mc/hyperion.
        (
            Physics("minecraft-arrow"),
            (0.5, 128, 0.5),
            (0, 0, 3),
            60,
            (0.5, 54.421666443, 136.353041968),
        ),
        (
            Physics("minecraft-thrown"),
            (0.5, 128, 0.5),
            (0, 0, 1.5),
            40,
            (0.5, 106.532231116, 49.657702928),
        ),
        (Physics("roblox"), (0, 0), (50, 0), 240, (50, -196.2 * 241 / 480)),
    ],
)
def test_known_flights(physics, origin, velocity, steps, position):
    end = predict(physics, origin, velocity, steps).positions[-1]
    assert end == pytest.approx(position, abs=1e-8)


def test_unreals_projectile_movement_is_the_parabola_and_its_rigid_body_is_not():
    line = predict(Physics("unreal-projectile"), (0, 0), polar(2000, 14.670291), 63)
    assert line.points == pytest.approx(
        complex(*line.velocities[0]) * line.times - 490j * line.times**2
    )
    # Between frames it moves along a chord, up to g·dt²/8 below the curve.
    shot = aim(Physics("unreal-projectile"), (0, 0), (2000, 0), 2000)[0]
    assert 0 <= shot.angle - 14.670291 < np.degrees(980 / 60**2 / 8 / 2000) * 1.1
    assert aim(Physics("unreal"), (0, 0), (2000, 0), 2000)[0].angle > 15


def test_unity2d_is_limited_to_100_units_a_step():
    limited = [predict(Physics("unity2d"), (0, 0), (v, 0)).limited_at for v in (150, 5001)]
    assert limited == [None, 1]


def test_height_is_measured_against_gravity():
    times = times_at_height(Physics(gravity=(0, 0, -980)), (0, 0, 0), (1000, 0, 1000), 200)
    assert len(times) == 2
    assert times_at_height(Physics(gravity=(0, 980)), (0, 0), (1000, -1000), 200) == times


@pytest.mark.parametrize("wind", [(-10, 2), (-10, 2, 7)])
def test_quadratic_drag_acts_relative_to_the_wind(wind):
    size, physics = len(wind), Physics(drag=0.2, quadratic_drag=0.01, wind=wind)
    x, v = np.zeros(size), np.array([20.0, 25, 0][:size])
    flight = predict(physics, x, v, 200)
    for _ in range(200):
        g = [0, -9.81, 0][:size] - 0.01 * np.linalg.norm(v - wind) * (v - wind)
        v = (v + g * 0.02) * (1 - 0.2 * 0.02)
        x = x + v * 0.02
    assert flight.positions[-1] == pytest.approx(x, abs=1e-10)
    fine = predict(replace(physics, dt=4e-4), 0 * x, flight.velocities[0], 10_000)
    ode = predict(physics, 0 * x, flight.velocities[0], 200, "ode")
    assert ode.positions[-1] == pytest.approx(fine.positions[-1], abs=0.02)


def test_an_updraught_can_carry_a_shot_back_up():
    launch = Physics(quadratic_drag=0.1, wind=(0, 15)), (0, 0), (5, -30)
    times = times_at_height(*launch, -2)
    assert [simulate(*launch).position_at(time)[1] for time in times] == pytest.approx([-2, -2])
