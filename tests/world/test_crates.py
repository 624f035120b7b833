"""Crates, at rest and on the move."""

import cmath
from dataclasses import replace

import pytest
from hypothesis import given, settings

from sandbox import Physics, predict_bounces
from sandbox.scenes.scene import Crate
from sandbox.world.loading import load_scene, shipped_scenes
from sandbox.world.world import World
from tests.support import ROOT, seeds
from tests.world.scenery import line_and_ball, play, scene_with, wall

FREE_PLAY, TOWER = shipped_scenes()[0], load_scene(ROOT / "tests/scenes/version_1/7-tower.toml")


@settings(max_examples=40)
@given(seeds)
def test_the_line_is_right_as_far_as_it_is_certain_while_crates_move(random):
    ramp = wall(14 + 6j, 40 + 1j, 0.4, friction=0.05)
    crates = Crate(10 + 25j, 2 + 2j, 0.5), Crate(28 + 13.5j, 1 + 1j, 9, 0.4)
    scene = scene_with(ramp, crates=crates[random.integers(2) :], muzzle=-12 + 1j)
    launch = cmath.rect(random.uniform(10, 40), random.uniform(0, 1))
    line, _, errors = line_and_ball(scene, Physics(), launch, steps=150)
    assert 0 < line.certain_steps < len(errors) - 1
    assert errors[: line.certain_steps + 1].max() < 1e-9


def test_a_line_is_certain_to_its_end_where_the_crates_are_still():
    for scene in shipped_scenes():
        line = predict_bounces(scene.physics, scene, (20, 9))
        assert line.certain_steps == len(line.times) - 1


def test_crates_settle_under_the_physics_that_is_passed():
    scene = scene_with(crates=(Crate(10 + 3j, 1 + 1j, 1),), muzzle=3j)
    weightless = Physics(gravity=(0, 0))
    endings = [predict_bounces(each, scene, (90, 0)).ending for each in (weightless, Physics())]
    assert (endings[0], endings[1] == "crate") == ("crate", False)


def test_a_small_crate_falls_freely_and_stops_on_a_thin_shelf():
    scene = scene_with(wall(10 + 5j, 9 + 0.01j), crates=(Crate(10 + 200j, 0.2 + 0.2j, 1),))
    world = World(scene, settle=False)
    assert world.shown_crates()[0].centre == 10 + 200j
    while world.time < 6:
        world.advance(0.1)
    assert world.shown_crates()[0].centre.imag == pytest.approx(200 - 4.905 * world.time**2, abs=2)
    while world.time < 10:
        world.advance(0.1)
    assert world.shown_crates()[0].centre.imag == pytest.approx(5.1, abs=0.05)


@pytest.mark.parametrize(
    "physics", [Physics(), Physics(drag=49, dt=0.02), Physics("rapier", dt=0.1, force=(20, 0))]
)
def test_crates_stand_and_fall_alike_whatever_the_balls_settings(physics):
    world = World(replace(TOWER, physics=physics))
    loose_bodies = world.obstacles.loose_bodies
    for _ in range(20):
        world.advance(0.1)
    centres = [pose.centre for pose in loose_bodies.poses]
    assert centres == pytest.approx([crate.centre for crate in TOWER.crates], abs=0.05)
    body = next(iter(loose_bodies.space.bodies))
    body.position = (-50, 100)
    for _ in range(10):
        world.advance(0.1)
    assert body.velocity.y == pytest.approx(-9.81, rel=0.11)


def test_a_heavy_fast_ball_drives_no_crate_through_the_wall():
    world, ball = play(FREE_PLAY, Physics(mass=100, dt=0.1), 99.4 + 10.87j, 3)
    assert ball.met_crate
    assert world.obstacles.loose_bodies.drift > 3
    assert all(pose.centre.imag > 0 for pose in world.obstacles.loose_bodies.poses)
    assert min(point.imag for point in ball.trail) > -0.1


def stirred_by(gravity, scene):
    world = World(scene)
    assert world.obstacles.loose_bodies.crates_are_still
    world.physics = replace(world.physics, gravity=gravity)
    world.single_step()
    return world, not world.obstacles.loose_bodies.crates_are_still


def test_resting_crates_wake_for_a_new_direction_of_gravity_but_not_for_a_new_size():
    scene = scene_with(crates=(Crate(5 + 0.5j, 1 + 1j, 1.0),))
    assert stirred_by((3, -9.81), scene)[1]
    assert stirred_by((0, 9.81), scene)[1]
    world, is_stirred = stirred_by((0, -20), scene)
    assert not is_stirred
    ball = world.fire(20 + 0j)
    while not ball.loose:
        world.single_step()
    world.single_step()
    assert world.obstacles.loose_bodies.space.gravity == (0, -20)


def test_a_crate_that_hung_under_a_faint_gravity_falls_under_a_real_one():
    faint = Physics(gravity=(0, -0.01))
    scene = scene_with(crates=(Crate(5 + 5j, 1 + 1j, 1.0),), physics=faint)
    assert stirred_by((0, -9.81), scene)[1]
