"""Tries one change against a log: can it bring every row within that row's rounding?"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from sandbox.diagnosis.changes import Change, Finding
from sandbox.diagnosis.fitting.flier import Flier
from sandbox.diagnosis.fitting.least_squares import SLACK, Fit, inverse, least_squares, move_within
from sandbox.diagnosis.fitting.tidying import short_launches, shortest_values
from sandbox.diagnosis.guess import (
    Guess,
    Knob,
    number_knob,
    part_knobs,
    physics_of,
    seeded,
    seeds_of,
    turned,
)
from sandbox.diagnosis.logs.log import FEWEST_ROWS
from sandbox.diagnosis.tracks.track import Track
from sandbox.numeric import Array

_HORIZONS = (200, 1500)  # Steps. Most changes fail on the first few, which cost little to fly.
_SETTLED = 0.05  # A fit ends when it would move no miss by more,
_SETTLED_EARLY = 0.5  # or by more than this, if further rows are to come.
_VERIFIED = 1.25  # For a real flight. Over `SLACK`, which holds for the fit's linear model of it.
_PHASES = (0.5, 0.15, 0.85)  # Of a step: where to start looking for a first frame.


class Trial:
    """A log, a belief, and the parts of the launch that nobody gave, which every fit may turn."""

    def __init__(self, track: Track, belief: Guess, known: set[str]) -> None:
        self.track, self.belief, self.known = track, belief, known
        self.physics, self.flier = physics_of(belief), Flier(track)
        steps = track.timing.times(self.physics.dt) / self.physics.dt
        counts = np.searchsorted(steps, _HORIZONS).tolist()
        early = [track.first(rows) for rows in counts if 2 * FEWEST_ROWS < rows < len(track) / 2]
        self._stages = [*map(Flier, early), self.flier]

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
                fit = self._fit(guess, change.knobs + launch + phase, hopeless)
                if found := self._tidied(change, launch + phase, fit):
                    return found
                if phase and fit.scatter > hopeless:
                    break
        return None

    def nearest(self, change: Change) -> Guess:
        """By least squares, whether or not that explains the log."""
        guess = self.belief | change.sets
        knobs = change.knobs + self._launch_knobs(guess)
        return turned(guess, knobs, self._fit(guess, knobs).values)

    def margins(self, guess: Guess, knobs: tuple[Knob, ...]) -> dict[str, float]:
        """Of a guess that fits, were these turned too."""
        knobs += self._launch_knobs(guess)
        slopes = least_squares(self.flier.misses, guess, knobs, np.inf).slopes
        return _by_field(knobs, self._margins(slopes, guess))

    def _fit(self, guess: Guess, knobs: tuple[Knob, ...], hopeless: float | None = None) -> Fit:
        """On ever more rows. With `hopeless`, only for as long as those so far can be met."""
        for stage in self._stages:
            enough = _SETTLED if stage is self.flier else _SETTLED_EARLY
            rough = stage.rough_misses(physics_of(guess))
            fit = least_squares(stage.misses, guess, knobs, enough, hopeless, rough)
            if hopeless and fit.scatter > SLACK:
                break
            knobs = seeded(knobs, fit.values)
        return fit

    def _tidied(self, change: Change, free: tuple[Knob, ...], fit: Fit) -> Finding | None:
        """`fit` turned the change's knobs, and then the `free` ones, which are no part of it."""
        if fit.scatter > SLACK or move_within(fit.slopes, fit.misses) is None:
            return None
        knobs, own = change.knobs + free, len(change.knobs)
        guess = self.belief | change.sets
        if own and self.flier.rough_misses(physics_of(guess)):  # Margins need the true slopes.
            fit = least_squares(self.flier.misses, guess, seeded(knobs, fit.values), _SETTLED)
        guess = turned(guess, knobs, fit.values)
        margins = self._margins(fit.slopes, guess)
        is_at_steps = self.track.is_at_steps(physics_of(guess).dt)
        settled = shortest_values(change.knobs, fit, margins, is_at_steps)
        if settled is None:
            return None
        short, digits = settled
        margins += np.abs(short.values - fit.values)
        guess = turned(guess, knobs, short.values)

        rest = Fit(short.values[own:], short.misses, short.slopes[:, own:])
        if own and np.abs(self.flier.misses(guess)).max() > SLACK:  # The model was too rough.
            rest = self._fit(guess, seeded(free, rest.values))
        for values in short_launches(rest, margins[own:]):
            misses = self.flier.misses(guess := turned(guess, free, values))
            if np.abs(misses).max() <= _VERIFIED:
                cost, scatter = change.cost + digits, np.sqrt(np.mean(misses**2))
                return Finding(change, guess, cost, _by_field(knobs, margins), scatter)
        return None

    def _margins(self, slopes: Array, guess: Guess) -> Array:
        """For each knob: three standard deviations of the rounding, and the most of float32."""
        effects, columns = inverse(slopes), self.track.columns_at(physics_of(guess).dt)
        share = (self.track.rounding / self.track.allowed)[:, :columns].ravel()
        margins: Array = np.sqrt(3 * effects**2 @ share**2) + np.abs(effects) @ (1 - share)
        return margins

    def _launch_knobs(self, guess: Guess) -> tuple[Knob, ...]:
        unknown = [name for name in ("origin", "velocity") if name not in self.known]
        return tuple(knob for name in unknown for knob in part_knobs(name, guess[name]))

    def _phases(self, guess: Guess, change: Change) -> Iterator[tuple[Knob, ...]]:
        """A first frame may be drawn at the launch, before it, or anywhere in a step."""
        yield ()
        dt, timing = physics_of(guess).dt, self.track.timing
        if self.track.is_at_steps(dt) or guess["by_frame"] or "delay" in change.causes:
            return
        frame = float(np.diff(timing.counts[:9]).max()) * (timing.beat or dt) / dt
        # Slowing can hide a first move that is only a little short.
        late = max(self.track.late_start(dt) / dt, 0.01 if self.track.waited else 0.0)
        for start in (-late, *_PHASES) if late else _PHASES:
            yield (number_knob("delay", start, typical=1.0, least=-frame, most=1 + frame),)

    def _sag(self, guess: Guess) -> float:
        physics, track = physics_of(guess), self.track
        if track.is_at_steps(physics.dt):
            return 0.0
        return physics.pull * physics.dt**2 / 4 / float(np.median(track.allowed[:, : track.size]))


def _by_field(knobs: tuple[Knob, ...], margins: Array) -> dict[str, float]:
    found: dict[str, float] = {}
    for knob, margin in zip(knobs, margins.tolist(), strict=True):
        found[knob.field] = max(found.get(knob.field, 0.0), margin * knob.multiplies)
    return found
