"""The line, against flying a ghost."""

import cmath

import numpy as np
import pymunk

from sandbox import Physics, predict, predict_bounces
from sandbox.numeric import pair
from sandbox.world.ball import Ball
from sandbox.world.loading import shipped_scenes
from sandbox.world.obstacles import Obstacles
from tests.benchmarks.timing import race


def run(random):
    # The ghost is plain pymunk, so the settings are pymunk's and the two must agree.
    plain = Physics("pymunk", dt=0.02, drag=0.6)
    _free_flight(random, "predict, 250 steps", plain, 250, 30)
    _free_flight(random, "predict, 1,000 steps", plain, 1000, 100)
    _free_flight(random, "predict, 10,000 steps", plain, 10_000)
    _free_flight(
        random,
        "predict, 250 steps, quadratic drag",
        Physics("pymunk", 0.02, quadratic_drag=0.01),
        250,
    )
    _bounces(random, "five bounces", Physics(drag=0.1), 2)
    _bounces(random, "five bounces, box2d3, dt 0.002", Physics("box2d3", 0.002, drag=0.1))
    _bounces(random, "five bounces, quadratic drag", Physics(quadratic_drag=0.01))


def _launches(random, count):
    return [cmath.rect(random.uniform(15, 30), random.uniform(0.3, 1.3)) for _ in range(count)]


def _free_flight(random, name, physics, steps, goal=None):
    launches = [pair(launch) for launch in _launches(random, 25_000 // steps)]
    space, body = pymunk.Space(), pymunk.Body(1, 1)
    space.gravity, space.damping = (0, -9.81), physics.drag
    space.add(body)

    def ghost(launch):
        body.position, body.velocity = (0, 0), launch
        points = [body.position]
        for _ in range(steps):
            if physics.quadratic_drag:
                velocity = body.velocity
                body.force = velocity * (-physics.quadratic_drag * velocity.length)
            space.step(physics.dt)
            points.append(body.position)
        return points

    race(
        name,
        lambda: [predict(physics, (0, 0), launch, steps).positions for launch in launches],
        lambda: [ghost(launch) for launch in launches],
        lambda ours, flown: np.testing.assert_allclose(ours, flown, rtol=0, atol=1e-8),
        len(launches),
        goal,
    )


def _bounces(random, name, physics, goal=None):
    scene = shipped_scenes()[0]
    obstacles = Obstacles(scene)
    launches = [
        launch
        for launch in _launches(random, 60)
        if predict_bounces(physics, scene, pair(launch)).ending == "bounce"
    ]

    def flown(launch):
        ball = Ball(physics, scene.muzzle, launch, 0.0, pymunk.Space(), obstacles)
        points, contacts = [scene.muzzle], 0
        while contacts < 6:
            contacts += ball.step_alone() is not None
            points.append(ball.position)
        return points

    def check(lines, flights):
        np.testing.assert_allclose(
            np.concatenate(lines), np.concatenate(flights), rtol=0, atol=1e-6
        )

    race(
        name,
        lambda: [predict_bounces(physics, scene, pair(launch)).points for launch in launches],
        lambda: [flown(launch) for launch in launches],
        check,
        len(launches),
        goal,
    )
