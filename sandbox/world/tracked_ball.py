"""One fired ball, from the muzzle until it is cleared away, and the record of where it has been."""

from bisect import bisect_right

import pymunk

from sandbox.world.ball import Ball
from sandbox.world.loose_bodies import LooseBodies

LONGEST_FLIGHT = 30.0  # Seconds.
LOOSE_TIME = 4.0  # Seconds that a ball rolls about before it is cleared away.


class TrackedBall:
    def __init__(self, ball: Ball, time: float) -> None:
        self.ball, self.physics, self.fired_at = ball, ball.physics, time
        self.times, self.trail = [time], [ball.position]
        self.velocities = [ball.velocity]  # The engine's own, so they end where it comes loose.
        self.turn = 0.0  # Radians, at the last of `times`.
        self.ends_at = time + LONGEST_FLIGHT
        self.loose: pymunk.Body | None = None
        self.met_crate = False

    @property
    def flown_steps(self) -> int:
        """How much of the trail was flown by the engine's rule."""
        return self.ball.steps

    def record_flight(self, time: float) -> None:
        ball = self.ball
        ball.after_step()
        self.times.append(time)
        self.trail.append(ball.position)
        self.velocities.append(ball.velocity)
        self.turn += ball.spin * self.physics.dt

    def come_loose(self, loose_bodies: LooseBodies, met_crate: bool) -> None:
        ball = self.ball
        self.loose = loose_bodies.add_ball(self.physics, ball.position, ball.velocity, ball.spin)
        self.loose.angle = self.turn
        self.met_crate, self.ends_at = met_crate, self.times[-1] + LOOSE_TIME

    def record_loose(self, time: float) -> bool:
        """Returns whether there was a move to record. A longer step may have run ahead."""
        if not self.loose or time <= self.times[-1]:
            return False
        self.times.append(time)
        self.trail.append(complex(*self.loose.position))
        self.turn = self.loose.angle
        return True

    def row_at(self, time: float) -> int:
        """The row that the ball is heading for at `time`, or has last reached."""
        return min(bisect_right(self.times, time), len(self.times) - 1)

    def position_at(self, time: float) -> complex:
        times, trail = self.times, self.trail
        row = -1 if len(times) > 1 and time >= times[-2] else self.row_at(time)
        if row == 0 or time >= (arrives := times[row]):
            return trail[row]
        end = trail[row]
        return end + (trail[row - 1] - end) * ((arrives - time) / (arrives - times[row - 1]))
