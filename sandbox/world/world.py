"""The fixed-timestep loop that both the window and the headless check drive.

Every time here is in the physics' own unit, except the real seconds that a frame took.
"""

from typing import NamedTuple

from sandbox.scenes.scene import Scene
from sandbox.scenes.units import tick_of
from sandbox.world.ball import Ball
from sandbox.world.clock import Clock
from sandbox.world.goals import Goal
from sandbox.world.loose_bodies import Pose
from sandbox.world.obstacles import Obstacles
from sandbox.world.pymunk_ball import PymunkBall, is_pymunks_own
from sandbox.world.tracked_ball import TrackedBall

MAX_BALLS = 256  # Past either count, the oldest is cleared away.
MAX_LOOSE = 10

_INSTANT = 1e-9  # Above the rounding error of a sum of timesteps.


class Impact(NamedTuple):
    time: float
    position: complex
    normal: complex
    speed: float
    goal: Goal | None = None  # Set when this is a hit on a target.


class World:
    def __init__(self, scene: Scene, *, settle: bool = True) -> None:
        """Unless they `settle` first, crates start exactly as the scene has them."""
        self.scene = scene
        self.physics = scene.physics  # A ball keeps the settings that it was fired with.
        self.clock = Clock()
        self.obstacles = Obstacles(scene, settle)
        self.goals = [Goal(target, scene.ball_radius) for target in scene.targets]
        self.balls: list[TrackedBall] = []
        self.time = self._earlier_time = 0.0
        self._caught_up = 0.0  # No flying ball is behind this time.
        self._unseen: list[Impact] = []

    def fire(
        self, velocity: complex, spin: float = 0.0, origin: complex | None = None
    ) -> TrackedBall:
        origin = self.scene.muzzle if origin is None else origin
        kind = PymunkBall if is_pymunks_own(self.physics) else Ball
        ball = kind(self.physics, self.obstacles, (origin, velocity, spin))
        self.balls.append(TrackedBall(ball, self.time))
        if len(self.balls) > MAX_BALLS:
            self._clear_away(self.balls[0])
        return self.balls[-1]

    def clear_shots(self) -> None:
        """Takes away the balls, and their hits on the targets."""
        for ball in self.balls.copy():
            self._clear_away(ball)
        self._unseen = []
        for goal in self.goals:
            goal.hit_at = None

    def advance(self, frame_seconds: float) -> list[Impact]:
        """One frame's worth of fixed updates. Returns the impacts that the drawn balls reached."""
        for _ in range(
            self.clock.steps_due(frame_seconds, self.physics.dt * tick_of(self.physics))
        ):
            self._fixed_update()
        self._catch_up(self.shown_time)
        shown = self.shown_time + _INSTANT
        seen = [impact for impact in self._unseen if impact.time <= shown]
        self._unseen = [impact for impact in self._unseen if impact.time > shown]
        for impact in seen:
            if impact.goal:
                impact.goal.hit_at = impact.time
        return seen

    def single_step(self) -> None:
        self.clock.paused, self.clock.blend = True, 1.0
        self._fixed_update()
        self._catch_up(self.time)

    @property
    def shown_time(self) -> float:
        """Frames are drawn between the last two states, so this is a little behind `time`."""
        return self._earlier_time + self.clock.blend * (self.time - self._earlier_time)

    def shown_crates(self) -> list[Pose]:
        loose_bodies = self.obstacles.loose_bodies
        pairs = zip(loose_bodies.earlier_poses, loose_bodies.poses, strict=True)
        return [earlier.towards(later, self.clock.blend) for earlier, later in pairs]

    def _fixed_update(self) -> None:
        self._catch_up(self.time)
        self._earlier_time, self.time = self.time, self.time + self.physics.dt
        self.obstacles.loose_bodies.step(self.physics)
        loose = [ball for ball in self.balls if ball.loose]
        self._look_for_hits([ball for ball in loose if ball.record_loose(self.time)])
        # Shorter steps wait until they are shown, which spreads them over the frames of this one.
        self._catch_up(self.time, least_dt=self.physics.dt)

        spent = [ball for ball in self.balls if ball.ends_at <= self._earlier_time]
        for ball in dict.fromkeys(loose[:-MAX_LOOSE] + spent):
            self._clear_away(ball)

    def _catch_up(self, time: float, least_dt: float = 0.0) -> None:
        """Steps the flying balls whose dt is at least `least_dt` until they reach `time`."""
        if time <= self._caught_up:
            return
        late, loose_bodies = self.balls, self.obstacles.loose_bodies
        before = time - _INSTANT
        while late := [ball for ball in late if ball.times[-1] < before and ball.is_flying]:
            if not (due := [ball for ball in late if ball.dt >= least_dt]):
                return
            for ball in due:
                for contact in ball.fly(loose_bodies):
                    place, normal = complex(*contact.position), complex(*contact.normal)
                    when = ball.fired_at + contact.time
                    self._unseen.append(Impact(when, place, normal, contact.speed))
            self._look_for_hits([ball for ball in due if not ball.error])
        self._caught_up = time

    def _look_for_hits(self, moved: list[TrackedBall]) -> None:
        up = 1j * self.scene.units.up
        for goal in self.goals:
            for time in goal.entries(moved):
                self._unseen.append(Impact(time, goal.target.position(time), up, 0.0, goal))

    def _clear_away(self, ball: TrackedBall) -> None:
        self.balls.remove(ball)
        ball.stop_flying()
        if ball.loose:
            self.obstacles.loose_bodies.remove_ball(ball.loose)
