"""A target in play, which notices the balls that pass through it."""

from collections.abc import Iterator
from itertools import pairwise

import pymunk

from sandbox.numeric import pair
from sandbox.scenes.scene import Target
from sandbox.world.tracked_ball import TrackedBall


class Goal:
    def __init__(self, target: Target, ball_radius: float) -> None:
        self.target = target
        self.hit_at: float | None = None  # The latest hit.
        self._ball_radius = ball_radius
        self._shape = pymunk.Circle(pymunk.Body(body_type=pymunk.Body.STATIC), target.radius)
        self._shape.cache_bb()
        far_end = target.end if target.speed else target.start
        self._middle = (target.start + far_end) / 2
        self._reach = abs(far_end - self._middle) + target.radius + ball_radius

    def entries(self, balls: list[TrackedBall]) -> Iterator[float]:
        """The times at which balls entered the target, in their latest steps."""
        middle, reach = self._middle, self._reach
        for ball in [ball for ball in balls if abs(ball.trail[-1] - middle) <= reach + ball.stride]:
            start, end = ball.trail[-2:]  # Near, or else with no stride to go by.
            is_far = abs(start - middle) > reach + abs(end - start)
            if is_far and len(ball.trail) - 1 not in ball.ball.corners:
                continue
            for (began, start), (ended, end) in pairwise(ball.way_to(len(ball.trail) - 1)):
                # Seen from the target, which may be moving, the ball's path is still a segment.
                a, b = start - self.target.position(began), end - self.target.position(ended)
                was_outside = abs(a) >= self.target.radius + self._ball_radius
                if was_outside and (
                    hit := self._shape.segment_query(pair(a), pair(b), self._ball_radius)
                ):
                    yield began + hit.alpha * (ended - began)
