"""The line against truths that share no code with it, for what no recording covers."""

import cmath
from collections.abc import Iterator
from random import Random

import numpy as np

from sandbox.ballistics.flight import predict
from sandbox.cli.check.sweeps import Outcome
from sandbox.engines.physics import Physics
from sandbox.numeric import pair
from sandbox.scenes.scene import Fixture, Scene, box_corners
from sandbox.world.bounces import predict_bounces
from sandbox.world.ghost import ghost_flight

SHOTS = 40


def quadratic_drag(random: Random) -> Iterator[Outcome]:
    """Against a body in plain pymunk, to which the drag is applied as a force."""
    for count in range(SHOTS):
        wind = (random.uniform(-15, 15), 0.0) if count % 2 else None
        drag, mass = random.uniform(0.001, 0.05), random.uniform(0.5, 5)
        physics = Physics("pymunk", drag=0.9, quadratic_drag=drag, mass=mass, wind=wind)
        velocity = pair(cmath.rect(random.uniform(5, 80), random.uniform(0, 3)))
        line = predict(physics, (0, 0), velocity, 200).positions
        errors = np.linalg.norm(line - ghost_flight(physics, velocity, 200), axis=1)
        yield Outcome(f"shot {count + 1} (quadratic {drag:.4g}, wind {wind})", errors)


def swept_bounces(random: Random) -> Iterator[Outcome]:
    """Exact contacts and Unreal's, against their formulas: a weightless disc at a tilted wall."""
    for count in range(SHOTS):
        engine, contacts = ("unreal-projectile", "engine") if count % 2 else ("unity", "exact")
        physics = Physics(engine, 0.02, gravity=(0, 0), contacts=contacts)
        restitution, friction = random.uniform(0, 1), random.uniform(0, 0.6)
        # Seen from the wall, which is the line y = 0, with the ball at (0, 1 + its radius).
        along, towards = random.uniform(-20, 20), random.uniform(2, 20)
        if count % 2:
            lost = friction * along
        else:  # A disc that grips loses a third of its speed along the wall.
            lost = np.sign(along) * min(abs(along) / 3, friction * (1 + restitution) * towards)
        times = np.arange(51) * physics.dt
        after = np.maximum(times - 1 / towards, 0)
        expected = 1.25j + complex(along, -towards) * times
        expected += complex(-lost, (1 + restitution) * towards) * after

        tilt = cmath.rect(1, random.uniform(-3, 3))
        corners = tuple(corner * tilt for corner in box_corners(-1j, 100 + 2j, 0.0))
        wall = Fixture("wall", corners, 0.0, restitution, friction)
        scene = Scene(muzzle=1.25j * tilt, ball_radius=0.25, fixtures=(wall,))
        line = predict_bounces(physics, scene, pair(complex(along, -towards) * tilt), steps=50)
        name = f"shot {count + 1} ({engine}, {contacts} contacts)"
        yield Outcome(name, abs(np.resize(line.points, 51) - expected * tilt))
