"""The shots that `check` fires, through the window's own world and under ragged frame times."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from sandbox.aiming.by_design import aim_by_time
from sandbox.ballistics.flight import predict
from sandbox.ballistics.models import MODELS
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES
from sandbox.numeric import Array, pair
from sandbox.scenes.reference import REFERENCE
from sandbox.scenes.scene import Scene
from sandbox.world.bounces import line_through
from sandbox.world.loading import shipped_scenes
from sandbox.world.world import World

FLIGHTS = 300
BOUNCING_SHOTS = 240
_TIMESTEPS = (0.005, 0.01, 1 / 60, 0.02, 0.02, 1 / 30, 0.1)


class Outcome(NamedTuple):
    shot: str
    errors: Array  # Metres between the line and the ball, at each step.


def flights(random: Random, engines: Sequence[str]) -> Iterator[dict[str, Outcome]]:
    """For each shot in open sky, how every model did."""
    yield _fly(random, "the reference shot", REFERENCE.physics, 0j, REFERENCE.velocity, 50)
    for count in range(FLIGHTS):
        physics = _settings(
            random, engines[count % len(engines)], [0.0, 1e-13, 1e-7, 0.1, 0.5, 1.0, 5.0, 60.0]
        )
        origin = complex(random.uniform(-50, 50), random.uniform(-50, 50))
        speed = random.uniform(300, 700) if count % 10 == 0 else random.uniform(1, 60)
        velocity = cmath.rect(speed, random.uniform(-math.pi, math.pi))
        name = _describe(count + 1, physics, velocity)
        yield _fly(random, name, physics, origin, velocity, random.randint(50, 250))


def bouncing_shots(random: Random, engines: Sequence[str]) -> Iterator[Outcome]:
    scenes = shipped_scenes()
    for count in range(BOUNCING_SHOTS):
        scene = scenes[0] if count % 2 else scenes[count // 2 % len(scenes)]
        physics = _settings(random, engines[count % len(engines)], [0.0, 0.1, 0.3, 0.6])
        velocity = cmath.rect(random.uniform(5, 50), random.uniform(-0.3, 1.4))
        if count % 3 == 0:
            velocity = _at_an_edge(random, scene, physics) or velocity
        spin = random.uniform(-50, 50)
        world = World(replace(scene, physics=physics))
        line = line_through(world.obstacles, physics, scene.muzzle, velocity, spin, 6, 600)
        steps = min(len(line.times) - 1, int(25 / physics.dt))
        name = f"{_describe(count + 1, physics, velocity)}, in {scene.title}"
        yield Outcome(
            name, abs(_trail(random, world, velocity, spin, steps) - line.points[: steps + 1])
        )


def _at_an_edge(random: Random, scene: Scene, physics: Physics) -> complex | None:
    """A launch that clips a corner, or grazes a bumper or the ground."""
    fixture = random.choice(scene.fixtures)
    if fixture.kind == "ground":
        return cmath.rect(random.uniform(30, 100), random.uniform(-0.02, 0.03))
    corner, time = random.choice(fixture.corners), random.uniform(0.4, 1.2)
    reach = fixture.radius + scene.ball_radius * random.choice([0.0, 0.5, 0.999])
    spot = corner + reach * 1j * (corner - scene.muzzle) / abs(corner - scene.muzzle)
    shot = aim_by_time(physics, pair(scene.muzzle), pair(spot), time)
    return complex(*shot.velocity) if shot else None


def _settings(random: Random, engine: str, rates: list[float]) -> Physics:
    preset = ENGINES[engine]
    dt, rate = random.choice(_TIMESTEPS), random.choice(rates)
    if engine.startswith("matter"):
        rate = min(rate, 1 / dt)
    return Physics(
        engine,
        dt,
        gravity=(0.0, -random.uniform(5, 20) / preset.gravity_scale),
        drag=preset.drag_unit.from_rate(rate),
        quadratic_drag=random.choice([0.0, 0.0, 0.0, 0.005]),
        force=(random.choice([0.0, random.uniform(-5, 5)]) / preset.force_scale, 0.0),
        mass=random.uniform(1, 10),
    )


def _fly(
    random: Random, name: str, physics: Physics, origin: complex, velocity: complex, steps: int
) -> dict[str, Outcome]:
    trail = _trail(random, World(Scene(physics=physics, muzzle=origin)), velocity, 0.0, steps)
    lines = {
        model: predict(physics, pair(origin), pair(velocity), steps, model) for model in MODELS
    }
    return {model: Outcome(name, abs(line.points - trail)) for model, line in lines.items()}


def _trail(random: Random, world: World, velocity: complex, spin: float, steps: int) -> Array:
    ball = world.fire(velocity, spin)
    while len(ball.trail) <= steps and world.balls:
        world.advance(random.choice([1 / 144, 1 / 60, 1 / 30, random.uniform(0, 0.3)]))
    # A ball that was cleared away early stays where it was, which the line will not match.
    return np.array(ball.trail + ball.trail[-1:] * steps)[: steps + 1]


def _describe(number: int, physics: Physics, velocity: complex) -> str:
    return (
        f"shot {number} ({physics.engine}, dt {physics.dt:.4g}, drag {physics.drags[0]:.4g}, "
        f"quadratic {physics.quadratic_drag:g}, {abs(velocity):.1f} m/s "
        f"at {math.degrees(cmath.phase(velocity)):.1f} deg)"
    )
