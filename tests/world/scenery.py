"""Scenes made to order or at random, and a way to play a shot in one."""

import cmath
from dataclasses import replace

import numpy as np

from sandbox import ENGINES, Scene, predict_bounces
from sandbox.numeric import pair
from sandbox.scenes.scene import Fixture, box_corners, ground_at
from sandbox.scenes.units import Units, tick_of
from sandbox.world.obstacles import Obstacles
from sandbox.world.world import World

WITH_A_RULE = [name for name, preset in ENGINES.items() if preset.contact]


def wall(at, size, angle=0.0, restitution=0.6, friction=0.4):
    return Fixture("wall", tuple(box_corners(at, size, angle)), 0.0, restitution, friction)


def bumper(at, radius, restitution=0.95, friction=0.1):
    return Fixture("bumper", (at,), radius, restitution, friction)


def scene_with(*fixtures, restitution=0.6, friction=0.4, **others):
    ground = ground_at(0.0, Units(), restitution, friction)
    return Scene(fixtures=(ground, *fixtures), **{"muzzle": 1j, **others})


def cluttered(random):
    """A pen with tilted walls that cross in wedges and corners, and bumpers among them."""

    def surface():
        return {
            "restitution": random.choice([0, 1, random.uniform(), random.uniform(0.5, 1)]),
            "friction": random.choice([0, random.uniform(0, 1.5)]),
        }

    def place():
        return complex(random.uniform(-9, 9), random.uniform(0, 7))

    while True:
        sizes = [complex(random.uniform(2, 12), random.choice([0.02, 0.5, 2])) for _ in range(4)]
        scene = scene_with(
            *(wall(side + 5j, 1 + 14j, **surface()) for side in (-10, 10)),
            *(wall(place(), size, random.uniform(0, 3.14), **surface()) for size in sizes),
            *(bumper(place(), random.uniform(0.5, 2), **surface()) for _ in range(2)),
            **surface(),
            muzzle=place(),
            ball_radius=random.choice([0.1, 0.25, 0.6]),
        )
        if not Obstacles(scene).encloses(scene.muzzle):
            return scene


def any_launch(random):
    return cmath.rect(random.uniform(2, 40), random.uniform(-3.14, 3.14))


def play(scene, physics, velocity, time, spin=0.0):
    world = World(replace(scene, physics=physics))
    ball = world.fire(velocity, spin)
    while world.time < time:
        world.advance(min(0.1, 5 * physics.dt * tick_of(physics)))
    return world, ball


def line_and_ball(scene, physics, velocity, spin=0.0, bounces=5, steps=300):
    """The line, the ball, and the distance between them at each row."""
    line = predict_bounces(physics, scene, pair(velocity), spin=spin, bounces=bounces, steps=steps)
    _, ball = play(scene, physics, velocity, line.times[-1] + physics.dt, spin)
    return line, ball, abs(np.array(ball.trail[: len(line.points)]) - line.points)
