"""The prediction line through bounces.

Free flight comes from the closed form, where there is one, from one solid to the next. Only the
steps near a solid are taken by the engine's contact rule.
"""

import numpy as np

from sandbox.arguments import MAX_STEPS, Vector, number, refuse, whole_number
from sandbox.engines.physics import Physics
from sandbox.numeric import Array
from sandbox.scenes.scene import Scene
from sandbox.world.arcs import arcs_for, steps_to_land
from sandbox.world.ball import Ball
from sandbox.world.bounce_line import BounceLine, Ending
from sandbox.world.model_lines import most_steps
from sandbox.world.obstacles import Obstacles, obstacles_of
from sandbox.world.projectile import planar
from sandbox.world.pymunk_ball import PymunkBall, StandInForPymunk, is_pymunks_own

MAX_BOUNCES = 100

_WALK = 16  # Steps taken one by one, where a stretch would not get far.


def predict_bounces(
    physics: Physics,
    scene: Scene,
    velocity: Vector,
    *,
    origin: Vector | None = None,
    spin: float = 0.0,
    bounces: int = 5,
    steps: int | None = None,
) -> BounceLine:
    """The line through `bounces` bounces, up to the next contact.

    It ends sooner at a crate, where the ball starts to roll, or after `steps` (30 s if omitted).
    `origin` is the scene's cannon if omitted, and `spin` is in rad/s, from +x towards +y.
    """
    if not isinstance(scene, Scene):
        raise refuse("scene", "a Scene, as load_scene returns", scene)
    launch = planar(physics, "velocity", velocity)
    start = scene.muzzle if origin is None else planar(physics, "origin", origin)
    obstacles = obstacles_of(scene, physics)
    if origin is not None and obstacles.encloses(start):
        raise refuse("origin", "at least the ball's radius clear of the scene's bodies", origin)
    line = line_through(
        obstacles,
        physics,
        start,
        launch,
        number("spin", spin),
        whole_number("bounces", bounces, 0, MAX_BOUNCES),
        None if steps is None else whole_number("steps", steps, 0, MAX_STEPS),
    )
    if line.error:
        raise ValueError(line.error)
    return line


def line_through(
    obstacles: Obstacles,
    physics: Physics,
    origin: complex,
    velocity: complex,
    spin: float,
    bounces: int,
    steps: int | None = None,
) -> BounceLine:
    launch, steps = (origin, velocity, spin), most_steps(physics) if steps is None else steps
    ball = (StandInForPymunk if is_pymunks_own(physics) else Ball)(physics, obstacles, launch)
    tracing = _Tracing(ball, obstacles, bounces, steps)
    if ball.is_in_doubt:
        tracing = _Tracing(PymunkBall(physics, obstacles, launch), obstacles, bounces, steps)
    return tracing.line()


class _Tracing:
    """Takes a ball to the end of its line."""

    def __init__(self, ball: Ball, obstacles: Obstacles, bounces: int, steps: int) -> None:
        self._ball, self._obstacles, self._bounces, self._steps = ball, obstacles, bounces, steps
        self._arcs = arcs_for(ball.physics)
        self._sieve = obstacles.sieve(ball.margin, ball.skin, ball.category)
        self._points: list[Array | list[complex]] = [[ball.position]]
        self._velocities: list[Array | list[complex]] = [[ball.velocity]]
        self._error: str | None = None
        try:
            least = steps if isinstance(ball, PymunkBall) else 0
            while self._walk(least):
                least = 1 if self._skip() else _WALK
        except ValueError as error:
            self._error = f"{error}, in step {ball.steps + 1:,}"
        ball.retire()

    def _skip(self) -> int:
        """Takes at once as many steps as come near nothing."""
        ball, up = self._ball, self._ball.around.up
        height = ball.position.imag * up - ball.around.ground
        steps = steps_to_land(ball.physics, height, ball.velocity.imag * up, up)
        points, velocities = self._arcs.ahead(
            ball.position, ball.velocity, min(steps, self._steps - ball.steps)
        )
        if clear := self._sieve.clear_segments(points):
            self._points.append(points[1 : clear + 1])
            self._velocities.append(velocities[1 : clear + 1])
            ball.skip(clear, points.item(clear), velocities.item(clear))
        return clear

    def _walk(self, least: int) -> bool:
        """Takes at least so many steps one by one, and more until it is clear of the fixtures.
        Returns whether the line goes on."""
        ball, log, until = self._ball, self._ball.log, self._ball.steps + least
        points: list[complex] = []
        velocities: list[complex] = []
        self._points.append(points)
        self._velocities.append(velocities)
        while ball.steps < self._steps and len(log.contacts) <= self._bounces:
            if log.is_closed or ball.is_in_doubt:
                break
            if ball.steps >= until and not ball.is_near_a_fixture:
                return True
            ball.step()
            points.append(ball.position)
            velocities.append(ball.velocity)
        return False

    def line(self) -> BounceLine:
        ball, dt = self._ball, self._ball.physics.dt
        points, velocities = np.concatenate(self._points), np.concatenate(self._velocities)
        times = np.arange(len(points)) * dt
        contacts = ball.log.contacts[: self._bounces + 1]
        ending: Ending = "error" if self._error else "time"
        if contacts and (len(contacts) > self._bounces or ball.log.is_closed):
            ending = contacts[-1].kind
        return BounceLine(
            times,
            points.view(float).reshape(-1, 2),
            velocities.view(float).reshape(-1, 2),
            ending,
            free_steps=(ball.first_changed_step or len(points)) - 1,
            certain_steps=self._obstacles.loose_bodies.steps_out_of_reach(points, times),
            contacts=contacts,
            faults=ball.log.faults,
            limited=ball.stepper.limited,
            stand_in=ball.physics.stand_in,
            error=self._error,
            corners=[
                ((step - 1 + part) * dt, place)
                for step, corners in ball.corners.items()
                for part, place in corners
            ],
        )
