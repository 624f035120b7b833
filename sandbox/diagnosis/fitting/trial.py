"""Tries one change against a log: can it bring every row within that row's rounding?"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from sandbox.diagnosis.changes.settings import Change, Finding
from sandbox.diagnosis.fitting.comparison import Comparison
from sandbox.diagnosis.fitting.least_squares import SLACK
from sandbox.diagnosis.fitting.tidying import margins_by_field, tidied
from sandbox.diagnosis.guess import (
    Guess,
    Knob,
    number_knob,
    part_knobs,
    physics_of,
    seeds_of,
    turned,
)
from sandbox.diagnosis.tracks.track import Track

_PHASES = (0.5, 0.15, 0.85)  # Of a step: where to start looking for a first frame.


class Trial:
    """A log, a belief, and the parts of the launch that nobody gave, which every fit may turn."""

    def __init__(self, track: Track, belief: Guess, known: set[str]) -> None:
        self.track, self.belief, self.known = track, belief, known
        self._comparison = Comparison(track, physics_of(belief).dt)

    def first(self, rows: int, columns: int | None = None) -> "Trial":
        return Trial(self.track.first(rows, columns), self.belief, self.known)

    def finding(self, change: Change) -> Finding | None:
        guess = self.belief | change.sets
        # The engine may refuse such a setting, or the flight may blow up.
        with suppress(ValueError), np.errstate(all="ignore"):
            launch = self._launch_knobs(guess)
            start = turned(guess, change.knobs, seeds_of(change.knobs))
            # Once the launch can slide along the path, a phase only takes rows from a step's chord
            # to its arc. Misses far over that sag are past any phase.
            hopeless = 2 * SLACK + self._sag(start)
            for phase in self._phases(start, change):
                fit = self._comparison.fit(guess, change.knobs + launch + phase, hopeless)
                if found := tidied(self._comparison, change, guess, launch + phase, fit):
                    return found
                can_slide = phase or not self.known
                if can_slide and not self.track.waited and fit.misses.std() > hopeless:
                    break
        return None

    def nearest(self, change: Change) -> Guess:
        """By least squares, whether or not that explains the log."""
        guess = self.belief | change.sets
        knobs = change.knobs + self._launch_knobs(guess)
        return turned(guess, knobs, self._comparison.fit(guess, knobs).values)

    def margins(self, guess: Guess, knobs: tuple[Knob, ...]) -> dict[str, float]:
        """Of a guess that fits, were these turned too."""
        knobs += self._launch_knobs(guess)
        slopes = self._comparison.slopes(guess, knobs)
        return margins_by_field(knobs, self._comparison.margins(slopes, guess))

    def _launch_knobs(self, guess: Guess) -> tuple[Knob, ...]:
        unknown = [name for name in ("origin", "velocity") if name not in self.known]
        return tuple(knob for name in unknown for knob in part_knobs(name, guess[name]))

    def _phases(self, guess: Guess, change: Change) -> Iterator[tuple[Knob, ...]]:
        """A first frame may be drawn at the launch, or anywhere in a step."""
        yield ()
        dt, timing = physics_of(guess).dt, self.track.timing
        if self.track.is_at_steps(dt) or guess["by_frame"] or "delay" in change.causes:
            return
        frame = float(np.diff(timing.counts[:9]).max()) * (timing.beat or dt) / dt
        least = -frame if self.track.waited else 0.0
        turned_parts = [knob.field for knob in change.knobs]
        is_free = all(turned_parts.count(name) > 1 for name in self.known)
        for start in _PHASES + ((-0.2 * frame, -0.7 * frame) if least else ()):
            knob = number_knob("delay", start, typical=1.0, least=least, most=1 + frame)
            if is_free and not least:  # Every step is then alike, so keep to this one.
                knob = knob._replace(least=max(start - 0.3, 0), most=start + 0.3)
            yield (knob,)

    def _sag(self, guess: Guess) -> float:
        physics, track = physics_of(guess), self.track
        if track.is_at_steps(physics.dt):
            return 0.0
        return physics.pull * physics.dt**2 / 4 / float(np.median(track.allowed[:, : track.size]))
