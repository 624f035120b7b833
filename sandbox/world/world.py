"""The fixed-timestep loop that both the window and the headless check drive."""

from dataclasses import dataclass, field
from typing import NamedTuple

import pymunk

from sandbox.scenes.scene import Scene
from sandbox.world.ball import Ball
from sandbox.world.clock import Clock
from sandbox.world.goals import Goal
from sandbox.world.loose_bodies import Pose
from sandbox.world.obstacles import Obstacles
from sandbox.world.tracked_ball import TrackedBall

MAX_BALLS = 256  # Past either count, the oldest is cleared away.
MAX_LOOSE = 10


class Impact(NamedTuple):
    time: float
    position: complex
    normal: complex
    speed: float
    goal: Goal | None = None  # Set when this is a hit on a target.


@dataclass
class _Lane:
    """The balls in flight that share a timestep. There is a second only after dt has changed."""

    dt: float
    time: float
    space: pymunk.Space = field(default_factory=pymunk.Space)
    flying: list[TrackedBall] = field(default_factory=list)


class World:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.physics = scene.physics  # A ball keeps the settings it was tracked with.
        self.clock = Clock()
        self.obstacles = Obstacles(scene)
        self.goals = [Goal(target, scene.ball_radius) for target in scene.targets]
        self.balls: list[TrackedBall] = []
        self.time = self._earlier_time = 0.0
        self._lanes: list[_Lane] = []
        self._unseen: list[Impact] = []
        # Only the garbage collector can free a body, and freeing hundreds would drop a frame.
        self._spare_bodies: list[pymunk.Body] = []

    def fire(self, velocity: complex, spin: float = 0.0) -> TrackedBall:
        lanes, dt = self._lanes, self.physics.dt
        if not lanes or (lanes[-1].dt, lanes[-1].time) != (dt, self.time):
            lanes.append(_Lane(dt, self.time))
        space, spare = lanes[-1].space, self._spare_bodies.pop() if self._spare_bodies else None
        ball = Ball(self.physics, self.scene.muzzle, velocity, spin, space, self.obstacles, spare)
        tracked = TrackedBall(ball, self.time)
        lanes[-1].flying.append(tracked)
        self.balls.append(tracked)
        if len(self.balls) > MAX_BALLS:
            self._clear_away(self.balls[0])
        return tracked

    def advance(self, frame_seconds: float) -> list[Impact]:
        """One frame's worth of fixed updates. Returns the impacts that the drawn balls reached."""
        for _ in range(self.clock.steps_due(frame_seconds, self.physics.dt)):
            self._fixed_update()
        self._catch_up(self.shown_time)
        shown = self.shown_time + 1e-9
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
        loose = [tracked for tracked in self.balls if tracked.loose]
        self._look_for_hits([tracked for tracked in loose if tracked.record_loose(self.time)])
        # Shorter steps wait until they are shown, which spreads them over the frames of this one.
        self._catch_up(self.time, least_dt=self.physics.dt)

        spent = [tracked for tracked in self.balls if tracked.ends_at <= self._earlier_time]
        for tracked in dict.fromkeys(loose[:-MAX_LOOSE] + spent):
            self._clear_away(tracked)
        self._lanes = [lane for lane in self._lanes if lane.flying]

    def _catch_up(self, time: float, least_dt: float = 0.0) -> None:
        """Steps the lanes whose dt is at least `least_dt` until they reach `time`."""
        for lane in self._lanes:
            while lane.time < time - 1e-9 and lane.dt >= least_dt:
                self._step_lane(lane)

    def _step_lane(self, lane: _Lane) -> None:
        contacts = [(tracked, met) for tracked in lane.flying if (met := tracked.ball.prepare())]
        lane.space.step(lane.dt)
        lane.time += lane.dt
        for tracked in lane.flying:
            tracked.record_flight(lane.time)
        self._look_for_hits(lane.flying)
        for tracked, contact in contacts:
            normal = complex(*contact.normal)
            self._unseen.append(Impact(lane.time, tracked.trail[-1], normal, contact.speed))
            if contact.kind != "bounce":
                self._release(lane, tracked)
                tracked.come_loose(self.obstacles.loose_bodies, contact.kind == "crate")

    def _look_for_hits(self, moved: list[TrackedBall]) -> None:
        for goal in self.goals:
            for time in goal.entries(moved):
                self._unseen.append(Impact(time, goal.target.position(time), 1j, 0.0, goal))

    def _release(self, lane: _Lane, tracked: TrackedBall) -> None:
        lane.flying.remove(tracked)
        lane.space.remove(tracked.ball.body)
        self._spare_bodies.append(tracked.ball.body)

    def _clear_away(self, tracked: TrackedBall) -> None:
        self.balls.remove(tracked)
        if tracked.loose:
            self.obstacles.loose_bodies.remove_ball(tracked.loose)
        for lane in self._lanes:
            if tracked in lane.flying:
                self._release(lane, tracked)
