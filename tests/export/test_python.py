"""The Python file: its examples in pymunk and on pygame's vectors, and bad input."""

import math
from types import SimpleNamespace

import numpy as np
import pygame
import pymunk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import Physics
from sandbox.export.settings import settings_of
from tests.export.examples import loaded, nearest_pass
from tests.support import fired, polar, seeds


def ball_in_pymunk():
    space, body = pymunk.Space(), pymunk.Body()
    space.gravity, space.damping, body.position = (0, 900), 0.8, (100, 500)
    ball = pymunk.Circle(body, 8)
    ball.mass, ball.elasticity, ball.friction = 3, 0.9, 0.5
    space.add(body, ball)
    return {"pymunk": pymunk, "space": space, "body": body, "ball": ball, "radius": 8}


@pytest.mark.parametrize("quadratic_drag", [0, 0.0005])
def test_the_example_hits_in_pymunk(quadratic_drag):
    _, example = loaded(Physics("pymunk", None, (0, 900), 0.8, quadratic_drag))
    game = ball_in_pymunk() | {"target": (700, 420), "speed": 1200}
    exec(example.launch, game)
    flown = []
    for _ in game["points"][1:]:
        exec(example.push, game)
        game["space"].step(1 / 60)
        flown.append(game["body"].position)
    assert flown == pytest.approx(np.array(game["points"][1:]), abs=1e-9)
    assert nearest_pass(np.array(flown[-2:]), (700, 420)) < 1e-6


def test_the_examples_bounce_line_is_pymunks_own_flight():
    _, example = loaded(Physics("pymunk", None, (0, 900), 0.8), bounces=True)
    game = ball_in_pymunk() | {"target": (0, 0), "speed": 1, "velocity": (400, -300)}
    space = game["space"]
    floor = pymunk.Segment(space.static_body, (-900, 700), (2000, 620), 40)
    bumper = pymunk.Circle(space.static_body, 60, (640, 440))
    for solid in (floor, bumper):
        solid.elasticity, solid.friction = 0.8, 0.6
    space.add(floor, bumper)
    exec(f"{example.launch}\n{example.bounce}\nbody.velocity = velocity", game)
    flown = [game["body"].position]
    for _ in game["points"][1:]:
        space.step(1 / 60)
        flown.append(game["body"].position)
    assert len(game["contacts"]) == 4
    assert flown == pytest.approx(np.array(game["points"]), abs=1e-6)


def test_the_example_hits_in_a_pygame_loop_that_was_typed_in():
    update = "self.velocity.y += 0.5; self.velocity.x *= 0.99; self.position += self.velocity"
    _, example = loaded(Physics(step=update))
    body = SimpleNamespace(position=pygame.Vector2(100, 500))
    game = {"pygame": pygame, "body": body, "target": pygame.Vector2(700, 420), "speed": 24}
    exec(example.launch, game)
    flown = []
    for _ in range(game["low"].steps):
        exec(update, {"self": body})
        flown.append(tuple(body.position))
    assert nearest_pass(np.array(flown[-2:]), (700, 420)) < 1e-6


@settings(max_examples=25)
@given(seeds, st.sampled_from([2, 3]), st.sampled_from(["unity", "rapier", "pymunk"]))
def test_any_point_of_any_flight_in_the_wind_is_found_again(random, size, engine):
    wind, carry, drift, way = random.normal(size=(4, size)) * 3
    physics = Physics(engine, 0.05, (0, -9.81, 0)[:size], None, random.uniform(0, 0.05), wind=wind)
    way, time = way / np.linalg.norm(way), random.uniform(0.1, 5)
    target = fired(physics, 2 * way, 30 * way + carry, time) - drift * time
    code = loaded(physics)[0].Ballistics(
        0.05, physics.drag, physics.gravity, physics.quadratic_drag, wind
    )
    shots = code.aim((0,) * size, target, 30, drift, shooter_velocity=carry, barrel=2)
    assert min(abs(shot.time - time) for shot in shots) < 1e-6


@pytest.mark.parametrize(
    ("physics", "speed"),
    [
        (Physics("phaser", 0.05, (0, 500), (180, 120)), 600),
        (Physics(step="v += g*dt\nif v.y < 0: v += 1.5*g*dt\nx += v*dt", dt=0.05), 25),
        (Physics(step="v += g*dt; v.y = max(v.y, -12); x += v*dt", dt=0.05), 25),
        (Physics(step="vy = max(vy - 4, -25); x += vx; y -= vy"), 60),
    ],
    ids=["phaser", "a faster fall", "a terminal fall", "vy up and y down"],
)
def test_either_arc_is_found_where_the_step_has_a_jump_or_a_kink(physics, speed):
    physics = physics.sized(2)
    code = loaded(physics)[0].Ballistics(**dict(settings_of(physics)))
    for angle in (8, 20, 35, 50, 62, 75, 87):
        way = np.multiply(polar(1, angle), (1, -1 if physics.engine == "phaser" else 1))
        for time in np.array([0.7, 1.5, 2.1]) * speed / physics.pull:
            shots = code.aim((0, 0), fired(physics, (0, 0), speed * way, time), speed)
            # Across a jump, another shot may hit a moment from the one that was fired.
            assert any(abs(shot.time - time) < 0.05 * time for shot in shots), (angle, time)


def test_a_trial_shot_that_divides_by_zero_is_only_a_miss():
    slide = "s = length(v); v *= max(0, s - 3*dt)/s; x += v*dt"
    code = loaded(Physics(step=slide))[0].Ballistics(0.02, (0, 0))
    assert len(code.aim((0, 0), (5, 5), 10)) == 1
    with pytest.raises(ValueError, match="blows up"):
        code.position_at((0, 0), (1, 0), 99)


@pytest.mark.parametrize("engine", ["unity", "jolt"])
@pytest.mark.parametrize(
    ("use", "cause"),
    [
        (lambda make: make(0, 0, (0, -9)), "dt must be above 0"),
        (lambda make: make(0.02, math.nan, (0, -9)), "drag must be 0 or more"),
        (lambda make: make(0.02, 0, (0, math.inf)), "must be finite"),
        (lambda make: make(0.02, 0, (0, -9)).aim((0, 0), (1,), 5), "2 or 3 parts"),
        (lambda make: make(0.02, 0, (0, -9)).aim((0, 0), (1, 0, 1), 9), "origin is 2D"),
        (lambda make: make(0.02, 0, (0, -9)).aim((0, 0), (1, 0), -5), "speed must"),
        (lambda make: make(0.02, 0, (0, -9)).aim((0, 0), (1, 0), 5, barrel=-1), "barrel must"),
        (
            lambda make: make(0.02, 0, (0, -9)).position_at((0, 0), (1, 0), 2.5),
            "steps must be whole",
        ),
    ],
)
def test_bad_input_raises_with_its_cause(engine, use, cause):
    with pytest.raises(ValueError, match=cause):
        use(loaded(Physics(engine))[0].Ballistics)
