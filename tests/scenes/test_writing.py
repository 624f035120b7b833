import tomllib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import ENGINES, Physics, predict
from sandbox.numeric import pair
from sandbox.scenes.bodies import bodies_of
from sandbox.scenes.converting import in_units, with_physics
from sandbox.scenes.editing import keys_at, with_keys, with_new, without
from sandbox.scenes.reading import scene_from
from sandbox.scenes.scene import Pin
from sandbox.scenes.tables import tables_of
from sandbox.scenes.units import LENGTHS, Units
from sandbox.scenes.writing import scene_text

EVERYTHING = """
version = 2
title = 'Say "hi" \\ é'  # Named by me.

[challenge]
goal = "Win"
topple_below = 0.5

[physics]
dt = "1/60"
quadratic_drag = 0.002
wind = [-3, 1]
force = [1, 2]
max_speed = 22

[cannon]
at = [1, 2]
speed = 25
spin = 7

[[wall]]
at = [9, 3]  # The tall one.
size = [0.01, 6]
angle = 20

[[wall]]
at = [12, 3]
size = [1, 1]

[[ramp]]
from = [20, 3]
to = [14, 0]

[[bumper]]
at = [5, 9]

[[crate]]
at = [30, 1]
angle = 10
friction = 0.3

[[target]]
at = [30, 8]
to = [32, 8]
speed = 4

[[pin]]
speed = 0.05
physics = { engine = "minecraft-arrow" }
"""
SCENE = scene_from(tomllib.loads(EVERYTHING))
units = st.builds(Units, st.sampled_from(list(LENGTHS)), st.booleans())


def reread(scene, earlier=""):
    return scene_from(tomllib.loads(scene_text(scene, earlier)))


def flight_in_metres(scene):
    points = predict(scene.physics, pair(scene.muzzle), pair(scene.velocity), 40).points
    return np.array([scene.units.to_metres(point) for point in points])


@settings(max_examples=25)
@given(units, units)
def test_any_units_give_the_same_scene_and_flight_through_a_file(first, second):
    scene = reread(in_units(reread(in_units(SCENE, first)), second))
    assert scene.units == second
    assert flight_in_metres(scene) == pytest.approx(flight_in_metres(SCENE), abs=1e-8)
    for new, old in zip(scene.fixtures[1:], SCENE.fixtures[1:], strict=True):
        corners = np.array([second.to_metres(corner) for corner in new.corners])
        assert abs(corners[:, None] - old.corners).min(axis=0).max() < 1e-8
    assert second.to_metres(scene.targets[0].position(0.3)) == pytest.approx(31.2 + 8j)
    assert second.to_metres(1j * scene.challenge.topple_below) == pytest.approx(0.5j)
    assert second.to_metres(scene.pins[0].velocity) == pytest.approx(SCENE.pins[0].velocity)


def test_phasers_drag_is_a_length_and_is_converted():
    scene = replace(SCENE, physics=Physics("phaser", gravity=(0, -9.8), drag=(3, 1)))
    pixels = in_units(scene, Units("pixel", y_down=True))
    assert (pixels.physics.drag, pixels.physics.gravity) == ((300, 100), (0, 980))
    assert flight_in_metres(pixels) == pytest.approx(flight_in_metres(scene))


def test_speeds_follow_the_unit_of_time():
    ticks = with_physics(SCENE, Physics("minecraft-arrow"))
    assert (ticks.speed, ticks.top_speed, ticks.spin) == (1.25, 5, 0.35)
    assert ticks.targets[0].leg_time == pytest.approx(10)


@pytest.mark.parametrize("engine", ENGINES)
def test_every_engines_settings_come_back_from_a_file(engine):
    scene = with_physics(SCENE, Physics(engine, gravity=(0.1, -1 / 3), max_speed=np.inf))
    pin = Pin(Physics(step="v.y -= 0.1\nx += v"), 1j, 0.5, 30, 0, "parabola")
    again = reread(replace(scene, pins=(pin,)))
    assert (again.physics, again.pins, again.title) == (scene.physics, (pin,), SCENE.title)


def test_saving_over_a_file_keeps_its_comments():
    moved = with_keys(SCENE, 1, keys_at(SCENE, 1) | {"angle": 35})
    for scene in (moved, without(SCENE, 2), with_new(SCENE, "wall", {"at": 9j, "size": 1 + 1j})):
        text = scene_text(scene, EVERYTHING)
        assert "# Named by me." in text
        assert "# The tall one." in text
        assert tables_of(reread(scene, EVERYTHING)) == tables_of(scene)


@pytest.mark.parametrize("earlier", ["not toml", "wall = [{at = [1, 1]}]", "[[physics]]\ndt = 1"])
def test_saving_over_any_other_text_still_gives_the_scene(earlier):
    assert tables_of(reread(SCENE, earlier)) == tables_of(SCENE)


def test_an_edit_that_no_file_could_hold_is_refused():
    target = len(bodies_of(SCENE)) - 1
    with pytest.raises(ValueError, match="under the ground"):
        with_keys(SCENE, target, {"at": 5 - 3j})
    with pytest.raises(ValueError, match="needs a"):
        without(without(SCENE, target), target - 1)


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("engine", ["unity", "matter-units", "minecraft-arrow"])
def test_values_at_their_bounds_still_load_in_any_terms(engine, length):
    slowest = {"at": [5, 5], "radius": 0.05, "to": [5, 5.005], "speed": 0.01}
    tables = {"version": 2, "cannon": {"speed": 100}, "target": [slowest]}
    tables["ramp"] = [{"from": [3, 0], "to": [1000, 0.01]}]
    scene = with_physics(in_units(scene_from(tables), Units(length, True)), Physics(engine))
    assert reread(scene).speed == reread(scene).top_speed == pytest.approx(scene.top_speed)
