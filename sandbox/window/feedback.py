"""Notices what has just happened in play, sounds it, and times the celebration of a win."""

import math
from collections.abc import Iterator

from sandbox.play.session import Session
from sandbox.window.sounds import Sound
from sandbox.window.view.effects import QUIET_SPEED
from sandbox.world.world import Impact

STAR_EVERY = 0.35  # Seconds.

_LOUDEST_SPEED = 20.0  # m/s.
_CHORD = (0, 4, 7)  # Semitones, for each star.


class Feedback:
    """For one session."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.since_end = 0.0  # Real seconds since the challenge was won or lost.
        self._fired = self._latest_shots()

    def update(self, seconds: float, impacts: list[Impact]) -> Iterator[Sound]:
        session, run = self._session, self._session.challenge_run
        if (fired := self._latest_shots()) != self._fired:
            self._fired = fired
            yield Sound("fire")
        for goal in {impact.goal for impact in impacts if impact.goal}:
            yield Sound("hurt" if session.duel and goal is session.duel.player else "hit")
        hardest = max((impact.speed for impact in impacts), default=0.0)
        if (speed := hardest / session.scene.terms.factor("speed")) > QUIET_SPEED:
            yield Sound("bounce", loudness=math.sqrt(min(speed / _LOUDEST_SPEED, 1.0)))
        if run and run.is_over:
            before, self.since_end = self.since_end, self.since_end + seconds
            for place, semitones in enumerate(_CHORD[: run.stars or 1], 1):
                if before < place * STAR_EVERY <= self.since_end:
                    yield Sound("star" if run.is_won else "lose", semitones)

    def _latest_shots(self) -> object:
        duel = self._session.duel
        return self._session.last_shot, duel and duel.shots_fired
