"""What a bounce is, under exact contacts and under the engines' own."""

import cmath
import json
import math
from dataclasses import replace

import numpy as np
import pymunk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import ENGINES, Physics, predict_bounces
from sandbox.cli.check.throws import scene_of, shipped
from sandbox.engines.contacts.rule import TUNABLE
from sandbox.engines.rules.algebra import FLAT, SOLID
from sandbox.engines.rules.running import bind
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import Vector3, pair
from sandbox.scenes.scene import Target
from sandbox.world.loose_bodies import SINK
from sandbox.world.shapes import GROUND, STANDING, Shapes
from sandbox.world.world import World
from tests.support import seeds, timesteps, with_rate
from tests.world.scenery import WITH_A_RULE, any_launch, cluttered, play, scene_with, wall

IN_SECONDS = [name for name, preset in ENGINES.items() if preset.tick == 1]


def lossless(engine, **others):
    return with_rate(
        engine, 0, **others, **({"project_drag": 0} if ENGINES[engine].project_drag else {})
    )


@pytest.mark.parametrize("dt", [0.005, 0.02, 0.1])
def test_exact_contacts_lose_no_time_along_a_slot(dt):
    ceiling = wall(1.5j, 400 + 1j, restitution=1, friction=0)
    scene = scene_with(ceiling, restitution=1, friction=0, muzzle=0.5j)
    line = predict_bounces(Physics(dt=dt, contacts="exact"), scene, (20, 20), bounces=60)
    assert len(line.contacts) == 61
    assert line.positions[:, 0] == pytest.approx(20 * line.times)


@pytest.mark.parametrize("engine", IN_SECONDS)
@pytest.mark.parametrize("dt", [0.02, 0.1])
def test_perfect_exact_bounces_keep_their_height(engine, dt):
    physics, scene = (
        lossless(engine, dt=dt, contacts="exact"),
        scene_with(restitution=1, friction=0),
    )
    line = predict_bounces(physics, scene, (1, 9), bounces=20, steps=5000)
    arcs = np.split(line.positions[:, 1], [contact.step for contact in line.contacts])[:-1]
    sag = 9.81 * dt**2 / 8  # How far a step's corner can be from the curve's top.
    assert [arc.max() for arc in arcs] == pytest.approx([arcs[0].max()] * 21, abs=1.001 * sag)


@settings(max_examples=30)
@given(
    seeds,
    st.sampled_from(IN_SECONDS),
    st.sampled_from([0.005, 0.1]),
    st.sampled_from([0, 0.6, 1]),
    st.sampled_from([0.05, 0.25]),
)
def test_with_exact_contacts_nothing_passes_or_sinks_into_the_thinnest_walls(
    random, engine, dt, restitution, radius
):
    walls = [(5 + 3j, 0.01 + 8j), (-5 + 3j, 0.01 + 8j), (6j, 12 + 0.01j)]
    fixtures = (wall(at, size, restitution=restitution) for at, size in walls)
    scene = scene_with(*fixtures, restitution=restitution, ball_radius=radius)
    physics = with_rate(engine, 0, dt=dt, contacts="exact")
    world, ball = play(scene, physics, cmath.rect(100, random.uniform(0, 6.28)), 2)
    trail = np.array(ball.trail)
    assert (abs(trail.real) < 5).all()
    assert (abs(trail.imag - 3) < 3).all()
    shapes = Shapes(world.obstacles.loose_bodies.space, GROUND | STANDING)
    gaps = [shapes.nearest(point).distance - radius for point in ball.trail]
    assert min(gaps[: ball.flown_steps + 1]) > -1e-9
    assert min(gaps) > -3 * SINK
    assert not ball.faults


@settings(max_examples=40)
@given(seeds, timesteps)
def test_under_the_pymunk_preset_the_line_is_a_plain_pymunk_bodys(random, dt):
    scene, velocity, spin = cluttered(random), any_launch(random), random.normal() * 20
    physics = Physics("pymunk", dt, drag=0.9)
    line = predict_bounces(physics, scene, pair(velocity), spin=spin, steps=200)

    space, radius = pymunk.Space(), scene.ball_radius
    space.gravity, space.damping = (0, -9.81), 0.9
    for fixture in scene.fixtures:
        corners = list(map(pair, fixture.corners))
        if fixture.radius:
            shape = pymunk.Circle(space.static_body, fixture.radius, corners[0])
        else:
            shape = pymunk.Poly(space.static_body, corners)
        shape.elasticity, shape.friction = fixture.restitution, fixture.friction
        space.add(shape)
    body = pymunk.Body(1, pymunk.moment_for_circle(1, 0, radius))
    body.position, body.velocity, body.angular_velocity = pair(scene.muzzle), pair(velocity), spin
    ball = pymunk.Circle(body, radius)
    ball.elasticity = ball.friction = 1
    space.add(body, ball)
    for position in line.positions:
        assert math.dist(body.position, position) < 1e-6
        space.step(dt)


@pytest.mark.parametrize(
    ("typed", "made"), [(0, 0), (12, 12.09457), (45, 45), (-70, -69.92532), (115, 115.05326)]
)
def test_only_box2d3s_own_contacts_meet_a_wall_as_b2makerot_turns_it(typed, made):
    """`made` is what the real function gave. All three fly in one world, one after another."""
    way = cmath.rect(1, math.radians(typed)) * 1j
    scene = scene_with(wall(20j, 8 + 1j, math.radians(typed)), muzzle=20j + 3 * way)
    world = World(scene)
    for engine, contacts, angle in (
        ("box2d3", "engine", made),
        ("box2d3", "exact", typed),
        ("rapier", "engine", typed),
    ):
        world.physics = physics = Physics(engine, gravity=(0, 0), contacts=contacts)
        line = predict_bounces(physics, scene, pair(-10 * way), steps=30)
        ball = world.fire(-10 * way)
        for _ in range(30):
            world.single_step()
        normal = complex(*line.contacts[0].normal)
        assert math.degrees(cmath.phase(normal / 1j)) == pytest.approx(angle, abs=1e-4)
        assert ball.trail == pytest.approx(line.points, abs=1e-9)


def test_under_the_pymunk_preset_the_fired_ball_owes_nothing_to_our_rule(monkeypatch):
    scene, physics = scene_with(), Physics("pymunk")
    _, before = play(scene, physics, 5 + 5j, 2)
    monkeypatch.setitem(
        vars(physics.contact_rule), "text", physics.contact_rule.text.replace("-e*", "-0.5*e*")
    )
    assert play(scene, physics, 5 + 5j, 2)[1].trail == before.trail
    assert predict_bounces(physics, scene, (5, 5)).points[90] != pytest.approx(before.trail[90])


@pytest.mark.parametrize(
    "engine", ["unity", "godot", "jolt", "bullet", "pymunk", "box2d2", "rapier"]
)
def test_the_line_marks_just_the_throws_that_passed_a_thin_wall_in_the_real_engine(engine):
    document = json.loads(shipped(ENGINES[engine].contact.recordings[0]).read_text())
    for case in document["cases"]:
        if case["kind"] == "thin-wall":
            scene = scene_of(case, engine, document["settings"]["substeps"])
            line = predict_bounces(scene.physics, scene, case["velocity"], steps=60)
            passed = case["positions"][-1][0] > case["solids"][0]["at"][0]
            assert ("tunnels" in [fault.kind for fault in line.faults]) == passed


def test_a_fault_names_the_place_and_a_cure_that_works():
    scene = scene_with(wall(5 + 5j, 0.1 + 10j))
    (fault,) = predict_bounces(Physics(), scene, (50, 5), steps=10).faults
    assert (fault.kind, fault.step, fault.position[0]) == ("sinks", 6, pytest.approx(5))
    (fault,) = predict_bounces(Physics(), scene, (70, 5), steps=10).faults
    assert (fault.kind, fault.position[0]) == ("tunnels", pytest.approx(4.825))
    assert "Collision Detection: Continuous" in fault.text
    for cured in (Physics(dt=float(fault.cure.split()[-1])), Physics(contacts="exact")):
        line = predict_bounces(cured, scene, (70, 5), bounces=0)
        assert (line.faults, line.contacts[0].solid) == ([], 1)


@pytest.mark.parametrize("engine", WITH_A_RULE)
def test_a_ball_driven_into_the_ground_comes_back_or_the_line_says_why(engine):
    line = predict_bounces(with_rate(engine, 0, dt=0.1), scene_with(), (3, -19), bounces=1)
    assert line.positions[-1, 1] > -1
    assert (line.positions[:, 1].min() < 0.125) == bool(line.faults)


@pytest.mark.parametrize("physics", [Physics("havok"), Physics(step="v += g*dt; x += v*dt")])
def test_exact_contacts_stand_in_where_no_rule_is_known_and_the_line_says_so(physics):
    line, exact = (
        predict_bounces(replace(physics, contacts=kind), scene_with(), (5, 5))
        for kind in ("engine", "exact")
    )
    assert physics.name in line.stand_in
    assert exact.stand_in is predict_bounces(Physics(), scene_with(), (5, 5)).stand_in is None
    assert np.array_equal(line.positions, exact.positions)


@pytest.mark.parametrize("engine", ENGINES)
def test_each_contact_setting_is_taken_and_matters_or_is_refused(engine):
    rule = ENGINES[engine].contact
    known, scene = rule.defaults if rule else {}, scene_with(restitution=0.4)
    values = dict(zip(TUNABLE, (5, 0.2, 0.001, 0.9, 2), strict=True))

    def ends(**tuned):
        physics = with_rate(engine, 0, **tuned)
        return [
            predict_bounces(physics, scene, (9, up), steps=400).points[-1] for up in (9, 12, -25)
        ]

    for name, value in values.items():
        if name not in known:
            with pytest.raises(ValueError, match=f"{name} is not a contact setting of {engine}"):
                Physics(engine, **{name: value})
            continue
        with pytest.raises(ValueError, match=f"{name} must be a number from"):
            Physics(engine, **{name: -1})
        assert ends(**{name: value}) != pytest.approx(ends(), abs=1e-4)


@pytest.mark.parametrize("engine", [*WITH_A_RULE, "havok"])
def test_a_rule_gives_the_same_bounce_in_3d_as_in_its_plane(engine):
    physics, flights = with_rate(engine, 0), []
    in_3d = lambda point: Vector3(0.0, point.imag, -point.real)  # noqa: E731
    for algebra, lift, spin in ((FLAT, complex, 7.0), (SOLID, in_3d, Vector3(7.0, 0.0, 0.0))):
        up, height = lift(1j), algebra.functions["y"]
        stepper = EngineStepper(physics, lift(-9.81j))

        def sweep(x, move, radius, up=up, height=height):
            gap, fall = max(height(x) - radius, 0), -height(move)
            return gap / fall if fall > gap + 1e-12 else 1, up, 0.7, 0.3

        given = physics.contact_settings(0.25) | {
            "g": lift(-9.81j),
            "wind": lift(0j),
            "free_step": lambda v, stepper=stepper: stepper.step(v * 0, v),
            "speed_limit": stepper.limit,
            "nearest": lambda x, _, up=up, height=height: (height(x) - 0.25, up, 0.7, 0.3),
            "sweep": sweep,
            "touched": lambda *_: None,
        }
        step = bind(physics.contact_rule.read(physics.substeps), algebra, given)
        state = lift(1j), lift(6 - 5j), spin
        for _ in range(90):
            state = step(*state)
        flights.append(state[0])
    assert flights[0].imag > 0
    assert abs(in_3d(flights[0]) - flights[1]) < 1e-9


def test_a_fast_ball_hits_a_small_moving_target_between_steps():
    target = Target(25 - 1.5j, 0.05, 25 + 11j, 10)
    world, _ = play(scene_with(targets=(target,)), Physics(dt=0.1, gravity=(0, 0)), 100 + 0j, 1)
    assert world.goals[0].hit_at == pytest.approx(0.247, abs=0.001)


def test_a_target_is_hit_on_the_way_to_a_bounce_between_two_rows():
    scene = scene_with(targets=(Target(2 + 0.3j, 0.05),), restitution=1, friction=0, muzzle=2.25j)
    physics = Physics(dt=0.1, gravity=(0, 0), contacts="exact")
    world, ball = play(scene, physics, 40 - 40j, 0.3)
    assert world.goals[0].hit_at < 0.05
    assert ball.position_at(0.05) == pytest.approx(2 + 0.25j)
