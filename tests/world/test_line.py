"""The line against the ball, and the lines of the other models."""

import cmath
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sandbox import ENGINES, Physics, Scene, predict, predict_bounces
from sandbox.numeric import pair
from sandbox.scenes.converting import in_units, with_physics
from sandbox.scenes.units import Units
from sandbox.world.ball import Ball
from sandbox.world.loading import shipped_scenes
from sandbox.world.model_lines import line_to_first_contact
from sandbox.world.obstacles import Obstacles
from sandbox.world.shapes import SOLID, Shapes
from tests.support import engines, seeds, timesteps, with_rate
from tests.world.scenery import (
    WITH_A_RULE,
    any_launch,
    bumper,
    cluttered,
    line_and_ball,
    play,
    scene_with,
    wall,
)

FREE_PLAY = shipped_scenes()[0]
BARE = replace(FREE_PLAY, crates=())
KINDS = [*((name, "engine") for name in WITH_A_RULE), ("unity", "exact"), ("pymunk", "exact")]


@pytest.mark.parametrize(("engine", "contacts"), KINDS)
@settings(max_examples=12)
@given(seeds, timesteps, st.sampled_from([0, 0, 0.01]))
def test_the_ball_keeps_to_the_line_among_wedges_and_corners(
    engine, contacts, random, dt, quadratic
):
    force = random.choice([0, 3]), 0
    physics = with_rate(
        engine, 0.2, dt=dt, quadratic_drag=quadratic, force=force, contacts=contacts
    )
    line, ball, errors = line_and_ball(
        cluttered(random), physics, any_launch(random), random.normal() * 40, steps=200
    )
    assert errors.max() < 1e-6
    assert line.velocities.view(complex)[:, 0] == pytest.approx(
        ball.velocities[: len(errors)], abs=1e-5
    )
    assert {fault[:2] for fault in line.faults} <= {fault[:2] for fault in ball.faults}


@pytest.mark.parametrize(("engine", "contacts"), KINDS)
def test_the_ball_does_not_snag_on_a_dead_walls_corner(engine, contacts):
    scene = scene_with(wall(10 + 6j, 1 + 4j, restitution=0))
    _, _, errors = line_and_ball(scene, with_rate(engine, 0, contacts=contacts), 29 + 20j)
    assert errors.max() < 1e-6


@pytest.mark.parametrize("bounces", [0, 3])
def test_the_line_takes_as_many_bounces_as_asked_and_few_steps_one_by_one(bounces, monkeypatch):
    stepped, step = [], Ball.step
    monkeypatch.setattr(Ball, "step", lambda ball: stepped.append(1) or step(ball))
    line = predict_bounces(Physics(drag=0.1), BARE, (-4, 20), bounces=bounces)
    assert (len(line.contacts), line.ending) == (bounces + 1, "bounce")
    assert len(stepped) <= 4 * (bounces + 1) < len(line.times) / 10


@pytest.mark.parametrize(("engine", "contacts"), KINDS)
def test_the_path_passes_through_each_bounce_and_ends_at_the_last(engine, contacts):
    physics = with_rate(engine, 0, contacts=contacts)
    line = predict_bounces(physics, scene_with(restitution=0.8), (3, 12), bounces=2)
    for contact in line.contacts:
        at = np.interp(contact.time, line.path_times, line.path)
        assert at == pytest.approx(complex(*contact.position))
    assert line.path[-1] == pytest.approx(complex(*line.contacts[-1].position))
    free = predict(physics, (0, 1), (3, 12), line.free_steps + 1)
    errors = abs(free.points - line.points[: line.free_steps + 2])
    assert errors[:-1].max() < 1e-12
    assert line.free_steps >= line.contacts[0].step - 2


@given(seeds, st.sampled_from(KINDS), timesteps)
def test_a_weightless_ball_glides_along_the_ground_on_its_line(random, kind, dt):
    physics = with_rate(kind[0], 0.1, dt=dt, gravity=(0, 0), contacts=kind[1])
    line, _, errors = line_and_ball(BARE, physics, complex(random.uniform(-40, 5)), steps=40)
    assert (line.ending, line.contacts) == ("time", [])
    assert errors.max() < 1e-9


@pytest.mark.parametrize("physics", [Physics(drag=60), Physics(gravity=(0, 0), drag=1)])
def test_a_ball_that_rests_or_glides_on_the_ground_is_not_stepped(physics, monkeypatch):
    stepped, step = [], Ball.step
    monkeypatch.setattr(Ball, "step", lambda ball: stepped.append(1) or step(ball))
    line = predict_bounces(physics, FREE_PLAY, (5, 0))
    assert (line.ending, len(line.points)) == ("time", 1501)
    assert len(stepped) < 100


@pytest.mark.parametrize(("engine", "contacts"), KINDS)
def test_a_level_shot_from_the_ground_itself_keeps_to_its_line(engine, contacts):
    line, _, errors = line_and_ball(BARE, with_rate(engine, 0, contacts=contacts), -9 + 0j)
    assert line.contacts
    assert errors.max() < 1e-9


@pytest.mark.parametrize(("engine", "contacts"), KINDS)
def test_a_ball_that_stops_bouncing_rolls_and_comes_loose(engine, contacts):
    physics = with_rate(engine, 0, contacts=contacts)
    line, ball, _ = line_and_ball(scene_with(restitution=0.2), physics, 3 + 0j, bounces=50)
    assert line.ending == "rolling"
    assert ball.loose
    assert ball.flown_steps == len(line.times) - 1


@pytest.mark.parametrize("engine", ["havok", "godot3", "unreal-projectile", "unity", "box2d2"])
@settings(max_examples=15)
@given(seeds)
def test_a_ball_that_settles_in_a_corner_or_a_wedge_comes_loose(engine, random):
    lean = random.choice([0, 0.3, 0.7])
    sides = (wall(side + 2j, 0.5 + 9j, -side * lean, restitution=0) for side in (-1, 1))
    scene = scene_with(*sides, restitution=0.3, muzzle=3j)
    velocity = random.uniform(-9, 9), 0
    assert predict_bounces(with_rate(engine, 0), scene, velocity, bounces=100).ending == "rolling"


@pytest.mark.parametrize(("engine", "contacts"), KINDS)
@pytest.mark.parametrize("units", [Units("pixel", True), Units("centimetre"), Units("stud")])
def test_a_scene_in_other_units_gives_the_same_line(engine, contacts, units):
    scene = scene_with(wall(9 + 3j, 1 + 9j, 0.3), bumper(3 + 3j, 0.5), restitution=0.8)
    physics = with_rate(engine, 0, contacts=contacts, max_speed=1e6, quadratic_drag=0.002)
    if not physics.contact_rule.has_unit:  # Its slop is in whatever unit the scene is.
        physics = replace(physics, slop=1e3)
    moved = in_units(replace(scene, physics=physics), units)
    line = predict_bounces(physics, scene, (11, 9), spin=9, bounces=3)
    other, _, errors = line_and_ball(
        moved, moved.physics, units.from_metres(11 + 9j), 9 * units.up, 3, 999
    )
    assert [units.to_metres(point) for point in other.points] == pytest.approx(
        line.points, abs=1e-5
    )
    assert errors.max() * units.metres < 1e-6


@pytest.mark.parametrize("engine", ["minecraft-arrow", "matter-units"])
def test_a_world_in_ticks_keeps_real_time(engine):
    physics, tick = Physics(engine), ENGINES[engine].tick
    units = Units("block") if engine == "minecraft-arrow" else Units("pixel", True)
    scene = with_physics(in_units(FREE_PLAY, units), physics)
    world, ball = play(scene, physics, 0j, 0)
    start = world.shown_crates()
    for _ in range(10):
        world.advance(0.1)
    assert world.time == pytest.approx(1 / tick, abs=1)
    assert ball.ends_at > 3 / tick
    assert world.shown_crates() == start
    assert world.obstacles.loose_bodies.crates_are_still
    assert start[-1].centre == pytest.approx(scene.crates[-1].centre, abs=0.05 / units.metres)


def test_a_typed_step_that_fails_in_flight_ends_the_line_and_spares_the_world():
    physics = Physics(step="v += g*dt; v.x += sqrt(v.y + 3)*dt; x += v*dt")
    with pytest.raises(ValueError, match=r"has no real answer, in step 67"):
        predict_bounces(physics, scene_with(muzzle=5j), (1, 10))
    world, ball = play(scene_with(muzzle=5j), physics, 1 + 10j, 3)
    assert "in step 67" in ball.error
    assert (ball.flown_steps, world.balls) == (66, [])
    # What would fail beyond the line's end does not matter.
    assert predict_bounces(physics, scene_with(wall(2 + 5j, 1 + 9j)), (9, 10), bounces=0).contacts


def test_threads_get_the_same_lines_as_one_does():
    def line(count):
        physics = with_rate(WITH_A_RULE[count % len(WITH_A_RULE)], 0.1)
        return predict_bounces(physics, FREE_PLAY, (count / 4, 12)).positions

    alone = [line(count) for count in range(160)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(line, range(160)))
    assert all(map(np.array_equal, alone, together))


def test_a_line_can_be_pickled_and_needs_no_ground():
    line = pickle.loads(pickle.dumps(predict_bounces(Physics(), Scene(), (1, 1), steps=700)))
    assert line.points == pytest.approx(predict(Physics(), (0, 0), (1, 1), 700).points)


def test_the_line_obeys_the_speed_limit():
    line, _, errors = line_and_ball(scene_with(muzzle=90j), Physics(max_speed=20), 15 + 0j)
    assert (line.limited, errors.max() < 1e-9) == (True, True)


def test_spin_changes_a_bounce():
    ends = [
        predict_bounces(Physics(), BARE, (0, 10), spin=spin, bounces=1).positions[-1, 0]
        for spin in (-40, 40)
    ]
    assert ends[0] > 1
    assert ends[1] == pytest.approx(-ends[0])


@settings(max_examples=30)
@given(seeds)
def test_the_first_touch_is_the_one_that_sweeping_every_segment_finds(random):
    scene = replace(cluttered(random), crates=FREE_PLAY.crates)
    obstacles = Obstacles(scene, settle=False)
    strides = random.uniform(0.02, 1) * np.exp(1j * random.normal(0, 0.2, 200).cumsum())
    points = np.append(0, strides).cumsum() + random.choice([scene.muzzle, 35 + 2j])
    assume(not obstacles.encloses(points[0]))
    shapes = Shapes(obstacles.loose_bodies.space, SOLID)
    swept = [shapes.sweep(a, b - a, scene.ball_radius) for a, b in pairwise(points.tolist())]
    step = next((step for step, touch in enumerate(swept) if touch), None)
    found = obstacles.first_touch(points)
    assert found == (None if step is None else (step, pytest.approx(swept[step], abs=1e-6)))


def test_the_line_ends_at_a_crate_and_other_models_at_their_first_contact():
    assert predict_bounces(FREE_PLAY.physics, FREE_PLAY, (34, 9)).ending == "crate"
    line = line_to_first_contact(Obstacles(BARE), FREE_PLAY.physics, 0j, 5 + 9j, "parabola")
    assert line.points[:-1] == pytest.approx(
        predict(Physics(), (0, 0), (5, 9), len(line.points) - 2, "parabola").points
    )
    assert (line.points[-1], line.times[-1]) == pytest.approx((5 * 18 / 9.81, 18 / 9.81), abs=1e-3)
    assert line.velocities[-1] == pytest.approx((5, -9), abs=1e-2)


@settings(max_examples=15)
@given(seeds, engines, st.sampled_from([0.005, 0.008, 0.05]))
def test_a_long_ode_line_keeps_to_its_curve_and_starts_with_every_step(random, engine, dt):
    assume(ENGINES[engine].tick == 1)
    physics = with_rate(
        engine, 0.05, dt=dt, gravity=(0, -1), quadratic_drag=0.002, force=(-2, 1), mass=3
    )
    velocity = cmath.rect(random.uniform(10, 40), random.uniform(1.6, 2.5))
    line = line_to_first_contact(Obstacles(BARE), physics, 0j, velocity, "ode")
    flight = predict(physics, (0, 0), pair(velocity), 500, "ode")
    expected = [flight.position_at(time) for time in line.times[:-1:40]]
    assert line.positions[:-1:40] == pytest.approx(np.array(expected), abs=1e-6)
    assert line.times[:300] == pytest.approx(flight.times[:300])
    assert line.ending == "bounce" or line.times[-1] == pytest.approx(30, abs=0.05)
    assert len(line.times) < 3000
