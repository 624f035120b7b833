"""The line, against flying a ghost."""

import cmath
import math
from dataclasses import replace

import numpy as np
import pymunk

from sandbox import Physics, predict, predict_bounces
from sandbox.numeric import pair
from sandbox.world.loading import shipped_scenes
from sandbox.world.shapes import Disc, space_with_fixtures
from tests.benchmarks.timing import race, uncached


def run(random):
    # The ghost is plain pymunk, so the settings are pymunk's and the two must agree.
    plain = Physics("pymunk", dt=0.02, drag=0.6)
    _free_flight(random, "predict, 250 steps", plain, 250, 50)
    _free_flight(random, "predict, 1,000 steps", plain, 1000, 120)
    _free_flight(random, "predict, 250 steps, nothing cached", plain, 250, cold=True)
    _free_flight(random, "predict, 1,000 steps, nothing cached", plain, 1000, cold=True)
    _free_flight(random, "predict, 10,000 steps", plain, 10_000)
    _free_flight(
        random,
        "predict, 250 steps, quadratic drag",
        Physics("pymunk", 0.02, quadratic_drag=0.01),
        250,
    )
    for engine in ("unity", "godot-3d", "box2d2", "box2d3"):
        _bounces(random, f"five bounces, {engine}", Physics(engine, 0.02, drag=0.1), 3)
    _bounces(random, "five bounces, pymunk", Physics("pymunk", 0.02, drag=0.9), 3)
    _bounces(random, "five bounces, exact", Physics(drag=0.1, contacts="exact"), 3)
    _bounces(random, "five bounces, unity, dt 0.005", Physics(dt=0.005, drag=0.1))
    _bounces(random, "five bounces, unity, quadratic drag", Physics(quadratic_drag=0.01))


def _launches(random, count):
    return [cmath.rect(random.uniform(15, 30), random.uniform(0.3, 1.3)) for _ in range(count)]


def _free_flight(random, name, physics, steps, goal=None, cold=False):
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
        lambda: [
            predict(uncached(physics) if cold else physics, (0, 0), launch, steps).positions
            for launch in launches
        ],
        lambda: [ghost(launch) for launch in launches],
        lambda ours, flown: np.testing.assert_allclose(ours, flown, rtol=0, atol=1e-8),
        len(launches),
        goal,
    )


def _bounces(random, name, physics, goal=None):
    """The ghost is a plain pymunk body among the same fixtures, stepped to its sixth contact."""
    scene = replace(shipped_scenes()[0], crates=())
    launches = [pair(launch) for launch in _launches(random, 60)]
    launches = [
        each for each in launches if predict_bounces(physics, scene, each).ending == "bounce"
    ]
    space, disc, contacts = space_with_fixtures(scene), Disc(scene.ball_radius), []
    space.gravity, space.damping = physics.gravity_or_default[:2], math.exp(-physics.drag_rate)
    space.on_collision(begin=lambda *_: contacts.append(1))

    def ghost(launch):
        disc.enter(space, 1.0, scene.muzzle, complex(*launch), 0.0)
        body, dt, quadratic_drag = disc.body, physics.dt, physics.quadratic_drag
        points = [body.position]
        contacts.clear()
        while len(contacts) < 6 and len(points) < 30 / dt:
            if quadratic_drag:
                velocity = body.velocity
                body.force = velocity * (-quadratic_drag * velocity.length)
            space.step(dt)
            points.append(body.position)
        disc.leave(space)
        return points

    def check(lines, flights):
        """Another engine bounces otherwise, but the two must do about as much work."""
        assert 0.85 < sum(map(len, lines)) / sum(map(len, flights)) < 1.15
        if physics.engine == "pymunk":
            for line, flight in zip(lines, flights, strict=True):
                rows = min(len(line), len(flight))
                np.testing.assert_allclose(line[:rows], flight[:rows], rtol=0, atol=1e-6)

    race(
        name,
        lambda: [predict_bounces(physics, scene, launch).positions for launch in launches],
        lambda: [ghost(launch) for launch in launches],
        check,
        len(launches),
        goal,
    )
