"""The fixed-timestep loop."""

import gc
import weakref
from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest

from sandbox import Physics, Scene, predict
from sandbox.world.clock import Clock
from sandbox.world.loading import shipped_scenes
from sandbox.world.world import MAX_BALLS, World

FREE_PLAY = shipped_scenes()[0]
FRAMES = [[1 / 30], [1 / 60], [1 / 144], [0.001, 0.09, 0.0, 0.4, 0.013]]


def run(world, frames, seconds):
    for frame in cycle(frames):
        if world.time >= seconds:
            return
        yield world.advance(frame)


def test_steps_are_identical_at_any_frame_rate_crates_included():
    trails = []
    for frames in FRAMES:
        world = World(FREE_PLAY)
        ball = world.fire(44 + 9.6j)
        list(run(world, frames, 4))
        assert ball.met_crate
        trails.append(ball.trail[:190])
    assert all(trail == trails[0] for trail in trails)


@pytest.mark.parametrize("frames", FRAMES)
@pytest.mark.parametrize("pace", [1, 0.2])
def test_the_drawn_ball_is_on_the_line(frames, pace):
    world = World(Scene(physics=Physics(drag=1)))
    world.clock.speed = pace
    ball, line = world.fire(9 + 5j), predict(world.physics, (0, 0), (9, 5))
    for _ in run(world, frames, 1):
        assert (
            abs(ball.position_at(world.shown_time) - complex(*line.position_at(world.shown_time)))
            < 1e-12
        )
    assert np.diff(ball.times) == pytest.approx(0.02)


def test_a_stall_does_not_snowball():
    clock = Clock()
    assert [clock.steps_due(seconds, 0.025) for seconds in (60, 0.0)] == [4, 0]


def test_pause_and_single_step():
    world = World(Scene())
    ball = world.fire(10j)
    for steps in (1, 2):
        world.single_step()
        world.advance(1)
        assert ball.flown_steps == steps
        assert ball.position_at(world.shown_time) == ball.trail[-1]


def test_effects_start_when_the_drawn_ball_arrives():
    world = World(FREE_PLAY)
    ball, count = world.fire(8 + 6j), 0
    for impacts in run(world, [1 / 144], 2.5):
        for impact in impacts:
            count += 1
            assert -1e-9 <= world.shown_time - impact.time < 1 / 144
            assert abs(ball.position_at(world.shown_time) - impact.position) < 10 / 144
    assert count >= 3


def test_balls_keep_their_settings_and_ignore_each_other():
    world, shots = World(Scene()), []
    for physics in (
        Physics(),
        Physics(),
        Physics("rapier", dt=0.1, drag=2),
        Physics(dt=0.005),
        Physics(drag=1),
    ):
        world.physics = physics
        shots += [(world.fire(5 + 9j), physics), (world.fire(5 + 9j), physics)]
        world.advance(0.1)
    list(run(world, [1 / 60], 3))
    for ball, physics in shots:
        assert world.shown_time - 1e-9 <= ball.times[-1] < world.time + physics.dt
        assert (
            abs(ball.trail - predict(physics, (0, 0), (5, 9), ball.flown_steps).points).max()
            < 1e-12
        )


def test_short_steps_are_spread_over_the_frames_of_a_long_one():
    world = World(Scene(physics=Physics(dt=0.005)))
    ball, line = world.fire(9 + 5j), predict(world.physics, (0, 0), (9, 5))
    world.physics, steps = Physics(dt=0.1), [0]
    for _ in run(world, [1 / 60], 1):
        now = world.shown_time
        assert ball.position_at(now) == pytest.approx(complex(*line.position_at(now)), abs=1e-9)
        steps.append(ball.flown_steps)
    assert np.diff(steps).max() == 4


def test_a_ball_flies_and_rolls_the_same_after_others_have_been_cleared_away():
    world, trails = World(FREE_PLAY), []
    for mass, spin in ((1, 0), (30, -50), (1, 0)):
        world.physics = replace(FREE_PLAY.physics, mass=mass, force=(-1, 0))
        ball = world.fire(-6 + 3j, spin)
        while world.balls:
            world.advance(0.1)
        assert ball.loose
        trails.append(ball.trail[:200])
    assert trails[2] == pytest.approx(trails[0], abs=1e-3)


def test_balls_are_cleared_away():
    world = World(replace(FREE_PLAY, physics=Physics(dt=0.1, drag=1)))
    for _ in range(MAX_BALLS + 50):
        world.fire(3 + 2j)
    assert len(world.balls) == MAX_BALLS
    list(run(world, [0.1], 10))
    assert not world.balls
    assert len(world.obstacles.loose_bodies.space.bodies) == len(FREE_PLAY.crates)


@pytest.mark.parametrize("engine", ["unity", "box2d2", "pymunk", "phaser"])
def test_a_ball_that_is_cleared_away_is_freed_without_the_garbage_collector(engine):
    world = World(replace(FREE_PLAY, physics=Physics(engine, gravity=(0, -9.81))))
    ball = world.fire(5 + 5j).ball
    while not ball.log.contacts:
        world.single_step()
    parts = [weakref.ref(part) for part in (ball, ball.stepper, ball.around)]
    gc.disable()
    try:
        del ball
        world.clear_shots()
        assert [part() for part in parts] == [None] * 3
    finally:
        gc.enable()
