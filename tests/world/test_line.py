"""Bounces, walls and crates."""

import cmath
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sandbox import ENGINES, Physics, load_scene, predict, predict_bounces
from sandbox.numeric import pair
from sandbox.world.ball import Ball
from sandbox.world.bounces import line_through, line_to_first_contact
from sandbox.world.loading import shipped_scenes
from sandbox.world.loose_bodies import SINK
from sandbox.world.obstacles import Obstacles
from sandbox.world.shape_queries import FIXED, ShapeQueries
from sandbox.world.world import World
from tests.support import engines, seeds, timesteps, with_rate

FREE_PLAY, TOWER = shipped_scenes()[0], shipped_scenes()[7]


@pytest.fixture(scope="module")
def scene_from(tmp_path_factory):
    def load(text):
        path = tmp_path_factory.mktemp("scene") / "scene.toml"
        path.write_text(f"version = 1\n{text}")
        return load_scene(path)

    return load


def play(scene, physics, velocity, seconds, spin=0.0):
    world = World(replace(scene, physics=physics))
    ball = world.fire(velocity, spin)
    while world.time < seconds:
        world.advance(0.1)
    return world, ball


@given(seeds, engines, timesteps, st.sampled_from([0, 0.005]), st.sampled_from(shipped_scenes()))
def test_the_line_holds_through_bounces(random, engine, dt, quadratic, scene):
    physics = with_rate(
        engine, 0.2, dt=dt, quadratic_drag=quadratic, force=(random.normal() * 3, 0)
    )
    velocity, spin = (
        cmath.rect(random.uniform(5, 60), random.uniform(-0.5, 1.5)),
        random.normal() * 30,
    )
    line = predict_bounces(physics, scene, pair(velocity), spin=spin, bounces=10, steps=700)
    _, ball = play(scene, physics, velocity, min(line.times[-1], 29) + dt, spin)
    rows = min(len(line.points), len(ball.trail))
    assert abs(ball.trail[:rows] - line.points[:rows]).max() < 1e-6


@pytest.mark.parametrize("bounces", [0, 5, 8])
def test_the_line_takes_as_many_bounces_as_asked_and_flies_only_those_steps(bounces, monkeypatch):
    flown, prepare = [], Ball.prepare
    monkeypatch.setattr(Ball, "prepare", lambda ball: flown.append(1) or prepare(ball))
    line = predict_bounces(Physics(drag=0.1), FREE_PLAY, (-4, 20), bounces=bounces)
    assert len(flown) == len(line.contacts) == bounces + 1
    assert [contact.position for contact in line.contacts] == [
        pytest.approx(line.positions[contact.step]) for contact in line.contacts
    ]


@pytest.mark.parametrize("physics", [Physics(drag=60), Physics(gravity=(0, 0), drag=1)])
def test_a_ball_that_rests_or_glides_on_the_ground_is_not_swept_at_every_step(physics, monkeypatch):
    sweeps, sweep = [], ShapeQueries.sweep
    monkeypatch.setattr(ShapeQueries, "sweep", lambda *move: sweeps.append(1) or sweep(*move))
    line = line_through(Obstacles(FREE_PLAY), physics, 0j, 5, 0, 5)
    assert (line.ending, len(line.points)) == ("time", 1501)
    assert len(sweeps) < 20


@given(seeds, engines, timesteps)
def test_a_weightless_ball_glides_along_the_ground_on_its_line(random, engine, dt):
    physics, velocity = with_rate(engine, 0.1, dt=dt, gravity=(0, 0)), random.uniform(-40, 5)
    line = predict_bounces(physics, FREE_PLAY, (velocity, 0), steps=40)
    _, ball = play(FREE_PLAY, physics, complex(velocity), 41 * dt)
    assert line.ending == "time"
    assert abs(ball.trail[:41] - line.points).max() < 1e-9


@given(seeds, st.sampled_from(shipped_scenes()))
def test_the_first_touch_is_the_one_that_sweeping_every_segment_finds(random, scene):
    obstacles = Obstacles(scene)
    strides = random.uniform(0.02, 1) * np.exp(1j * random.normal(0, 0.2, 400).cumsum())
    points = np.append(0, strides).cumsum() + complex(*random.uniform((5, 0.1), (40, 8)))
    assume(not obstacles.encloses(points[0]))
    swept = (obstacles.queries.sweep(a, b - a) for a, b in pairwise(points.tolist()))
    assert obstacles.first_touch(points) == next(filter(itemgetter(1), enumerate(swept)), None)


def test_spin_changes_a_bounce():
    ends = [
        predict_bounces(Physics(), FREE_PLAY, (0, 10), spin=spin, bounces=1).positions[-1, 0]
        for spin in (-40, 40)
    ]
    assert ends[0] > 1
    assert ends[1] == pytest.approx(-ends[0])


def test_the_line_ends_at_a_crate_and_other_models_at_their_first_contact():
    assert predict_bounces(FREE_PLAY.physics, FREE_PLAY, (34, 9)).ending == "crate"
    line = line_to_first_contact(
        World(FREE_PLAY).obstacles, FREE_PLAY.physics, 0j, 5 + 9j, "parabola"
    )
    assert line.points[:-1] == pytest.approx(
        predict(Physics(), (0, 0), (5, 9), len(line.points) - 2, "parabola").points
    )
    assert (line.points[-1], line.times[-1]) == pytest.approx((5 * 18 / 9.81, 18 / 9.81), abs=1e-3)


@settings(max_examples=25)
@given(seeds, engines, st.sampled_from([0.005, 0.008, 0.05]))
def test_a_long_ode_line_keeps_to_its_curve_and_starts_with_every_step(random, engine, dt):
    physics = with_rate(
        engine, 0.05, dt=dt, gravity=(0, -1), quadratic_drag=0.002, force=(-2, 1), mass=3
    )
    velocity = cmath.rect(random.uniform(10, 40), random.uniform(1.6, 2.5))
    line = line_to_first_contact(World(FREE_PLAY).obstacles, physics, 0j, velocity, "ode")
    flight = predict(physics, (0, 0), pair(velocity), 500, "ode")
    expected = [flight.position_at(time) for time in line.times[:-1:40]]
    assert line.positions[:-1:40] == pytest.approx(np.array(expected), abs=1e-6)
    assert line.times[:300] == pytest.approx(flight.times[:300])
    assert line.ending == "bounce" or line.times[-1] == pytest.approx(30, abs=0.05)
    assert len(line.times) < 3000


@settings(max_examples=40)
@given(
    seeds,
    engines,
    st.sampled_from([0.005, 0.1]),
    st.sampled_from([0, 0.6, 1]),
    st.sampled_from([0.05, 0.25]),
)
def test_nothing_passes_or_sinks_into_the_thinnest_walls(
    scene_from, random, engine, dt, restitution, radius
):
    walls = [("[5, 3]", "[0.01, 8]"), ("[-5, 3]", "[0.01, 8]"), ("[0, 6]", "[12, 0.01]")]
    scene = scene_from(
        f"[cannon]\nball_radius = {radius}\n[ground]\nrestitution = {restitution}\n"
        + "".join(
            f"[[wall]]\nat = {at}\nsize = {size}\nrestitution = {restitution}\n"
            for at, size in walls
        )
    )
    world, ball = play(
        scene, with_rate(engine, 0, dt=dt), cmath.rect(100, random.uniform(0, 6.28)), 2
    )
    trail = np.array(ball.trail)
    assert (abs(trail.real) < 5).all()
    assert (abs(trail.imag - 3) < 3).all()
    queries = ShapeQueries(world.obstacles.loose_bodies.space, FIXED, radius)
    clearances = [queries.clearance(point) for point in ball.trail]
    assert min(clearances[: ball.flown_steps + 1]) > -1e-9
    assert min(clearances) > -3 * SINK


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("dt", [0.02, 0.1])
def test_perfect_bounces_gain_no_height(scene_from, engine, dt):
    scene = scene_from("[ground]\nrestitution = 1\nfriction = 0")
    physics = with_rate(
        engine, 0, dt=dt, **({"project_drag": 0} if ENGINES[engine].project_drag else {})
    )
    line = predict_bounces(physics, scene, (1, 9), bounces=20, steps=5000)
    apexes = [
        arc.max()
        for arc in np.split(line.positions[:, 1], [contact.step for contact in line.contacts])[:-1]
    ]
    assert len(apexes) == 21
    sag = 9.81 * dt**2 / 8  # How far a step's corner can be from the curve's top.
    assert max(apexes) <= apexes[0] + sag
    assert apexes[-1] >= apexes[0] - 21 * sag


@pytest.mark.parametrize(
    "physics", [Physics(), Physics(drag=49, dt=0.02), Physics("rapier", dt=0.1, force=(20, 0))]
)
def test_crates_stand_and_fall_alike_whatever_the_balls_settings(physics):
    world = World(replace(TOWER, physics=physics))
    loose_bodies = world.obstacles.loose_bodies
    for _ in range(20):
        world.advance(0.1)
    assert (
        max(
            abs(pose.centre - crate.centre)
            for pose, crate in zip(loose_bodies.poses, TOWER.crates, strict=True)
        )
        < 0.05
    )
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


def test_a_fast_ball_hits_a_small_moving_target_between_steps(scene_from):
    scene = scene_from("[[target]]\nat = [25, -1.5]\nto = [25, 11]\nspeed = 10\nradius = 0.05")
    world, _ = play(scene, Physics(dt=0.1, gravity=(0, 0)), 100 + 0j, 1)
    assert world.goals[0].hit_at == pytest.approx(0.247, abs=0.001)
