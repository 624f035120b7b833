"""`aim_in_scene`: the shots that get past a scene's obstacles, straight or off them."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sandbox.aiming.by_speed import solutions
from sandbox.aiming.problem import Problem, pose
from sandbox.aiming.shot import Hit, Shot
from sandbox.arguments import MAX_STEPS, SMALLEST, Vector, number, refuse, whole_number
from sandbox.ballistics.flight import predict
from sandbox.engines.physics import Physics
from sandbox.numeric import Array, Value, pair
from sandbox.scenes.scene import Scene, Target
from sandbox.world.bank_shots import EXACT, search
from sandbox.world.bounces import line_through
from sandbox.world.model_lines import most_steps
from sandbox.world.obstacles import Obstacles, obstacles_of
from sandbox.world.passes import Pass, closest_passes, sure_until
from sandbox.world.projectile import planar

MOST_BANKS = 3

_MOST_TRIES = 100_000


def aim_in_scene(
    physics: Physics,
    scene: Scene,
    target: Vector | Target,
    speed: float,
    bounces: int = 0,
    *,
    origin: Vector | None = None,
    target_velocity: Vector | None = None,
    target_acceleration: Vector | None = None,
    shooter_velocity: Vector | None = None,
    barrel: float = 0.0,
    spin: float = 0.0,
    within: float = 0.0,
    now: float = 0.0,
    tries: int = 5000,
    model: str = "discrete",
    max_time: float | None = None,
) -> list[Shot]:
    """The shots from the scene's cannon that arrive with up to `bounces` bounces, earliest first.

    `target` is a point, or one of the scene's targets, which has been patrolling until `now`.
    Where an engine's bounces leave no exact hit, a bank shot that passes `within` so much counts.
    `tries` bounds the lines flown between those that are 1° apart, and so the time taken.
    """
    if not isinstance(scene, Scene):
        raise refuse("scene", "a Scene, as load_scene returns", scene)
    start = scene.muzzle if origin is None else planar(physics, "origin", origin)
    patrol = target if isinstance(target, Target) and target.speed else None
    point = target.start if isinstance(target, Target) else planar(physics, "target", target)
    motion = target_velocity, target_acceleration, shooter_velocity
    problem = pose(physics, pair(start), pair(point), model, *motion, barrel, max_time)
    if patrol and problem.target_moves:
        raise ValueError("a scene's target has its own motion: give a point with target_velocity")
    obstacles = obstacles_of(scene, physics)
    if obstacles.encloses(start) and not problem.barrel:
        raise refuse(
            "origin", "at least the ball's radius clear of the scene's bodies", pair(start)
        )
    speed, spin = number("speed", speed, SMALLEST), number("spin", spin)
    gun = _Gun(problem, obstacles, speed, spin, patrol, number("now", now, 0.0))
    bounces, within = whole_number("bounces", bounces, 0, MOST_BANKS), number("within", within, 0.0)
    tries = whole_number("tries", tries, 0, _MOST_TRIES)

    shots = list(gun.straight_shots())
    if bounces and problem.model.is_discrete:  # The textbook models know nothing of bounces.
        longest = gun.longest if max_time is None else problem.max_time
        passes = search(lambda angle: gun.passes(angle, bounces, longest), within, tries)
        shots += [shot for shot in map(gun.shot, passes) if shot.miss <= within]
    return sorted(shots, key=lambda shot: shot.time)


class _Gun(NamedTuple):
    """Fires into the scene, and watches the target."""

    problem: Problem
    obstacles: Obstacles
    speed: float
    spin: float
    patrol: Target | None
    now: float

    @property
    def physics(self) -> Physics:
        return self.problem.model.physics

    @property
    def origin(self) -> complex:
        return complex(*self.problem.origin[:2])

    @property
    def longest(self) -> float:
        """The time for which the scene flies a ball."""
        return most_steps(self.physics) * self.physics.dt

    def passes(self, angle: float, bounces: int, time: float) -> list[Pass]:
        """Flies a shot for `time`, and gives its closest pass after each number of bounces."""
        way, problem = cmath.rect(1.0, angle), self.problem
        start = self.origin + problem.barrel * way
        if problem.barrel and self.obstacles.encloses(start):
            return []
        launch = self.speed * way + complex(*problem.shooter_velocity[:2])
        steps = min(math.ceil(time / self.physics.dt), MAX_STEPS)
        line = line_through(self.obstacles, self.physics, start, launch, self.spin, bounces, steps)
        found = closest_passes(angle, line, self._target_at(line.path_times))
        return [each for each in found if each.time <= problem.max_time]

    def straight_shots(self) -> Iterator[Shot]:
        """Those of `aim` that are not stopped on the way."""
        for problem, earliest in self._legs():
            for hit in solutions(problem, self.speed):
                if hit.time >= earliest and (shot := self._if_clear(problem.shot(hit))):
                    yield shot

    def shot(self, found: Pass) -> Shot:
        muzzle = cmath.rect(self.speed, found.angle)
        shot = self.problem.shot(Hit(found.time, (*pair(muzzle), 0.0)))
        path = found.path
        miss = float(abs(path[-1] - self._target_at(found.time)))  # A patrol may turn in a step.
        return shot._replace(
            bounces=len(found.solids), miss=miss * (miss > 2 * EXACT), path=_rows(path)
        )

    def _if_clear(self, shot: Shot) -> Shot | None:
        dt, model = self.physics.dt, self.problem.model
        flight = predict(self.physics, shot.start, shot.velocity, int(shot.time / dt), model.name)
        path = np.append(flight.points, complex(*flight.position_at(shot.time)))
        if model.is_discrete:
            # The nearest pass may be an earlier hit by the same shot, so this one is looked up.
            launch = complex(*shot.start), complex(*shot.velocity), self.spin
            line = line_through(self.obstacles, self.physics, *launch, 0, len(path) - 1)
            is_clear = shot.time <= sure_until(line) and (
                abs(np.interp(shot.time, line.path_times, line.path) - path[-1]) <= EXACT
            )
        else:
            is_clear = not self.obstacles.first_touch(path)
        is_clear = is_clear and not self.obstacles.encloses(complex(*shot.start))
        return shot._replace(path=_rows(path)) if is_clear else None

    def _legs(self) -> Iterator[tuple[Problem, float]]:
        """The target as `aim` takes it, for each straight run, and when that run begins."""
        if not self.patrol:
            yield self.problem, 0.0
            return
        longest = min(self.longest, self.problem.max_time)
        for start, velocity, begins, ends in self.patrol.legs(self.now, longest):
            offset, motion = (*pair(start - self.origin), 0.0), (*pair(velocity), 0.0)
            leg = self.problem._replace(offset=offset, target_velocity=motion, max_time=ends)
            yield leg, begins

    def _target_at(self, time: Value) -> Value:
        if self.patrol:
            return self.patrol.position(self.now + time)
        x, y, _ = self.problem.target_at(time)
        return self.origin + x + 1j * y


def _rows(points: Array) -> Array:
    return points.view(float).reshape(-1, 2)
