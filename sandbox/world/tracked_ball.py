"""One fired ball, from the muzzle until it is cleared away, and the record of where it has been."""

import math
from bisect import bisect_right
from itertools import pairwise

from sandbox.scenes.units import tick_of
from sandbox.world.ball import Ball
from sandbox.world.events import Contact, Fault
from sandbox.world.loose_bodies import LooseBodies
from sandbox.world.shapes import Disc

LONGEST_FLIGHT = 30.0  # Seconds.
LOOSE_TIME = 4.0  # Seconds that a ball rolls about before it is cleared away.


class TrackedBall:
    def __init__(self, ball: Ball, time: float) -> None:
        self.ball, self.physics, self.fired_at = ball, ball.physics, time
        self.times, self.trail = [time], [ball.position]
        self.velocities = [ball.velocity]  # The engine's own, so they end where it comes loose.
        self.dt = ball.physics.dt
        self.stride = 0.0  # The last step's length, or inf unless it was free flight.
        self.turn = 0.0  # Radians, at the last of `times`.
        self.ends_at = time + LONGEST_FLIGHT / tick_of(ball.physics)
        self.is_flying = True
        self.loose: Disc | None = None
        self.error: str | None = None  # Why a typed step could not go on.
        self._contacts_told = 0

    @property
    def flown_steps(self) -> int:
        """How much of the trail was flown by the engine's rule."""
        return self.ball.steps

    @property
    def faults(self) -> list[Fault]:
        return self.ball.log.faults

    @property
    def met_crate(self) -> bool:
        return any(contact.kind == "crate" for contact in self.ball.log.contacts[-1:])

    def fly(self, loose_bodies: LooseBodies) -> list[Contact]:
        """Takes one step, and returns the contacts in it."""
        ball, dt = self.ball, self.dt
        try:
            self.stride = ball.step()
        except ValueError as error:
            self.error, self.ends_at = f"{error}, in step {ball.steps + 1:,}", self.times[-1]
            self.stop_flying()
            return []
        self.times.append(self.times[-1] + dt)
        self.trail.append(ball.position)
        self.velocities.append(ball.velocity)
        self.turn += ball.spin * dt
        return self._new_contacts(loose_bodies) if self.stride == math.inf else []

    def _new_contacts(self, loose_bodies: LooseBodies) -> list[Contact]:
        ball, told = self.ball, self._contacts_told
        self._contacts_told = len(ball.log.contacts)
        if ball.log.is_closed:
            self.stop_flying()
            self.loose = loose_bodies.add_ball(
                self.physics, ball.position, ball.velocity, ball.spin
            )
            self.loose.body.angle = self.turn
            self.ends_at = self.times[-1] + LOOSE_TIME / tick_of(self.physics)
        return ball.log.contacts[told:]

    def stop_flying(self) -> None:
        if self.is_flying:
            self.is_flying = False
            self.ball.retire()

    def record_loose(self, time: float) -> bool:
        """Returns whether there was a move to record. A longer step may have run ahead."""
        if not self.loose or time <= self.times[-1]:
            return False
        self.times.append(time)
        self.trail.append(complex(*self.loose.body.position))
        self.turn = self.loose.body.angle
        return True

    def row_at(self, time: float) -> int:
        """The row that the ball is heading for at `time`, or has last reached."""
        return min(bisect_right(self.times, time), len(self.times) - 1)

    def way_to(self, row: int) -> list[tuple[float, complex]]:
        """Times and places from the row before to this one, with any bounce between the two."""
        began, ended = self.times[row - 1], self.times[row]
        way = [(began, self.trail[row - 1]), (ended, self.trail[row])]
        if corners := self.ball.corners.get(row):
            way[1:1] = [(began + part * (ended - began), place) for part, place in corners]
        return way

    def position_at(self, time: float) -> complex:
        times, trail = self.times, self.trail
        if 0 < self.stride < math.inf and (began := times[-2]) <= time < (ended := times[-1]):
            start, end = trail[-2], trail[-1]  # As for nearly every ball in every frame.
        elif (row := self.row_at(time)) == 0 or time >= times[row]:
            return trail[row]
        else:
            legs = pairwise(self.way_to(row))
            (began, start), (ended, end) = next(leg for leg in legs if time < leg[1][0])
        return end + (start - end) * ((ended - time) / (ended - began))
