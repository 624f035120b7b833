"""The line against the ball, which flies in the window's own world under ragged frame times."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from sandbox.aiming.by_time import aim_by_time
from sandbox.ballistics.flight import predict
from sandbox.ballistics.models import MODELS
from sandbox.engines.contacts.overlapping import BULLET, CANNON
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES
from sandbox.numeric import Array, pair
from sandbox.scenes.converting import in_units, with_physics
from sandbox.scenes.reference import REFERENCE
from sandbox.scenes.scene import Scene
from sandbox.scenes.units import Units, tick_of, usual_units
from sandbox.world.bounces import line_through
from sandbox.world.loading import shipped_scenes
from sandbox.world.loose_bodies import gravity_of
from sandbox.world.world import World

FLIGHTS = 300
BOUNCING_SHOTS = 240
_TIMESTEPS = (0.005, 0.01, 1 / 60, 0.02, 0.02, 1 / 30, 0.1)
_FLIGHT_DRAGS = (0.0, 1e-13, 1e-7, 0.1, 0.5, 1.0, 5.0, 60.0)
_BOUNCE_DRAGS = (0.0, 0.1, 0.3, 0.6)
# These turn depth into speed, so each bounce multiplies a rounding error by 20 or more.
_MAGNIFYING = (BULLET, CANNON)


class Outcome(NamedTuple):
    shot: str
    errors: Array  # Metres, at each step.


class Worst(NamedTuple):
    cases: int
    worst_error: float
    worst_shot: str
    worst_step: int


def worst_of(outcomes: Iterable[Outcome]) -> Worst:
    outcomes = list(outcomes)
    worst = outcomes[int(np.argmax([outcome.errors.max() for outcome in outcomes]))]
    return Worst(len(outcomes), float(worst.errors.max()), worst.shot, int(worst.errors.argmax()))


class Setting(NamedTuple):
    physics: Physics
    units: Units

    def velocity(self, speed: float, angle: float) -> complex:
        """From metres a second, and radians above the level."""
        return self.units.from_metres(cmath.rect(speed, angle)) * tick_of(self.physics)


Settings = Callable[[int, tuple[float, ...]], Setting]  # From a shot's number and some drags.


def drawn_settings(random: Random, engines: list[str]) -> Settings:
    """Each engine in turn, in its usual units, with settings of all sorts."""

    def draw(count: int, drags: tuple[float, ...]) -> Setting:
        engine = engines[count % len(engines)]
        preset, dt = ENGINES[engine], random.choice(_TIMESTEPS)
        units, tick, mass = usual_units(preset), preset.tick, random.uniform(1, 10)
        rate = min(random.choice(drags), 1 / dt if engine.startswith("matter") else math.inf)
        gravity = units.from_metres(-1j * random.uniform(5, 20)) * tick**2
        force = units.from_metres(random.choice([0.0, random.uniform(-5, 5)])) * tick**2
        physics = Physics(
            engine,
            dt / tick,
            pair(gravity / preset.gravity_scale),
            preset.drag_unit.from_rate(rate * tick),
            random.choice([0.0, 0.0, 0.0, 0.005]) * units.metres,
            pair(force / preset.force_scale),
            mass,
            contacts=random.choice(["engine", "engine", "exact"]),
        )
        return Setting(physics, units)

    return draw


def held_settings(physics: Physics) -> Settings:
    """The user's own, in the units that their gravity suggests."""
    gravity, units = gravity_of(physics) / tick_of(physics) ** 2, usual_units(physics.preset)
    if gravity:
        is_small = abs(gravity) * units.metres > 100
        units = Units("pixel" if is_small else units.length, y_down=gravity.imag > 0)
    return lambda _count, _drags: Setting(physics, units)


def reference_flight(random: Random) -> dict[str, Outcome]:
    return _fly(random, "the reference shot", REFERENCE, REFERENCE.velocity, 50)


def flights(random: Random, settings: Settings) -> Iterator[dict[str, Outcome]]:
    """For each shot in open sky, how every model did."""
    for count in range(FLIGHTS):
        physics, units = setting = settings(count, _FLIGHT_DRAGS)
        origin = units.from_metres(complex(random.uniform(-50, 50), random.uniform(-50, 50)))
        speed = random.uniform(300, 700) if count % 10 == 0 else random.uniform(1, 60)
        velocity = setting.velocity(speed, random.uniform(-math.pi, math.pi))
        sky = Scene(physics=physics, muzzle=origin, units=units)
        steps = min(random.randint(50, 250), _steps_in_the_world(physics))
        yield _fly(random, _describe(count, physics, velocity), sky, velocity, steps)


def bouncing_shots(random: Random, settings: Settings) -> Iterator[Outcome]:
    for count in range(BOUNCING_SHOTS):
        physics, units = setting = settings(count, _BOUNCE_DRAGS)
        place = random.choice([0, random.randrange(len(shipped_scenes()))])
        scene = with_physics(_shipped_in(place, units), physics)
        velocity = setting.velocity(random.uniform(5, 50), random.uniform(-0.3, 1.4))
        if random.random() < 1 / 3:
            velocity = _at_an_edge(random, scene, setting) or velocity
        spin, world = random.uniform(-50, 50) * tick_of(physics), World(scene)
        steps = min(600, _steps_in_the_world(physics))
        bounces = 3 if physics.contact_rule in _MAGNIFYING else 6
        line = line_through(world.obstacles, physics, scene.muzzle, velocity, spin, bounces, steps)
        if line.error:
            raise ValueError(line.error)
        trail = _trail(random, world, velocity, spin, line.certain_steps)
        name = f"{_describe(count, physics, velocity)}, in {scene.title}"
        yield Outcome(name, abs(trail - line.points[: len(trail)]) * units.metres)


@cache
def _shipped_in(place: int, units: Units) -> Scene:
    return in_units(replace(shipped_scenes()[place], targets=(), challenge=None), units)


def _steps_in_the_world(physics: Physics) -> int:
    """Safely fewer than a ball takes before it is cleared away."""
    return int(25 / tick_of(physics) / physics.dt)


def _at_an_edge(random: Random, scene: Scene, setting: Setting) -> complex | None:
    """A launch that clips a corner, or grazes a bumper or the ground."""
    fixture = random.choice(scene.fixtures)
    if fixture.kind == "ground":
        return setting.velocity(random.uniform(30, 100), random.uniform(-0.02, 0.03))
    corner, time = random.choice(fixture.corners), random.uniform(0.4, 1.2) / tick_of(scene.physics)
    reach = fixture.radius + scene.ball_radius * random.choice([0.0, 0.5, 0.999])
    above = 1j * scene.units.up * (corner - scene.muzzle) / abs(corner - scene.muzzle)
    shot = aim_by_time(scene.physics, pair(scene.muzzle), pair(corner + reach * above), time)
    return complex(*shot.velocity) if shot else None


def _fly(
    random: Random, name: str, sky: Scene, velocity: complex, steps: int
) -> dict[str, Outcome]:
    launch = sky.physics, pair(sky.muzzle), pair(velocity), steps
    lines = {model: predict(*launch, model).points for model in MODELS}
    trail = _trail(random, World(sky), velocity, 0.0, steps)
    return {
        model: Outcome(name, abs(line - trail) * sky.units.metres) for model, line in lines.items()
    }


def _trail(random: Random, world: World, velocity: complex, spin: float, steps: int) -> Array:
    ball = world.fire(velocity, spin)
    while len(ball.trail) <= steps and world.balls:
        world.advance(random.choice([1 / 144, 1 / 60, 1 / 30, random.uniform(0, 0.3)]))
    # A ball that was cleared away early stays where it was, which the line will not match.
    return np.array(ball.trail + ball.trail[-1:] * steps)[: steps + 1]


def _describe(count: int, physics: Physics, velocity: complex) -> str:
    return (
        f"shot {count + 1} ({physics.name}, dt {physics.dt:.4g}, drag {physics.drags[0]:.4g}, "
        f"quadratic {physics.quadratic_drag:g}, {physics.contacts} contacts, "
        f"speed {abs(velocity):.4g} at {math.degrees(cmath.phase(velocity)):.1f} deg)"
    )
