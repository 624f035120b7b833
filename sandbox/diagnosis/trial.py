"""Tries one change against a log: can it bring every row within that row's rounding?"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from sandbox.diagnosis.changes import Change
from sandbox.diagnosis.fitting import SLACK, Fit, inverse, least_squares, move_within
from sandbox.diagnosis.guess import (
    Flier,
    Guess,
    Knob,
    bounds_of,
    number_knob,
    part_knobs,
    physics_of,
    seeds_of,
    turned,
)
from sandbox.diagnosis.logs.log import FEWEST_ROWS
from sandbox.diagnosis.rounding import to_digits, to_within
from sandbox.diagnosis.track import Track
from sandbox.numeric import TINY, Array

_HORIZONS = (200, 1500)  # Steps. Most changes fail on the first few, which cost little to fly.
_PHASES = (0.5, 0.15, 0.85)  # Of a step: where to start looking for a first frame.
_VERIFIED = 1.25  # For a real flight. Over `SLACK`, which holds for the fit's linear model of it.
_USUAL = 0.5  # The cost in digits of a value that needs no explaining.
_MOST_DIGITS = 7


class Finding(NamedTuple):
    change: Change
    guess: Guess
    cost: float
    margins: dict[str, float]  # How far each fitted field may be from the truth.
    scatter: float = 0.0  # The root mean square of the misses, as shares of what is allowed.


class Trial:
    """A log, a belief, and the parts of the launch that nobody gave, which every fit may turn."""

    def __init__(self, track: Track, belief: Guess, known: set[str]) -> None:
        self.track, self.belief, self.known = track, belief, known
        dt = physics_of(belief).dt
        counts = np.searchsorted(track.timing.times(dt) / dt, _HORIZONS).tolist()
        early = [track.first(rows) for rows in counts if 2 * FEWEST_ROWS < rows < len(track) / 2]
        self._stages = [*early, track]
        self._fliers = {stage: Flier(*stage.timing[:2]) for stage in self._stages}

    def first(self, rows: int, columns: int | None = None) -> "Trial":
        return Trial(self.track.first(rows, columns), self.belief, self.known)

    def finding(self, change: Change) -> Finding | None:
        guess = self.belief | change.sets
        # The engine may refuse such a setting, or the flight may blow up.
        with suppress(ValueError), np.errstate(all="ignore"):
            knobs = change.knobs + self._launch_knobs(guess)
            start = turned(guess, knobs, seeds_of(knobs))
            for phase in self._phases(start, change):
                # Once the launch can slide along the path, a phase only takes rows from a step's
                # chord to its arc. Misses far over that sag are past any phase.
                hopeless = 2 * SLACK + self._sag(start)
                fit = self._fit(guess, knobs + phase, hopeless)
                is_within = move_within(fit.slopes, fit.misses) is not None
                if is_within and (found := self._tidied(change, guess, knobs + phase, fit)):
                    return found
                can_slide = phase or not self.known
                if can_slide and not self.track.waited and fit.misses.std() > hopeless:
                    break
        return None

    def nearest(self) -> Guess:
        """The belief with the launch of least squares, whether or not that explains the log."""
        knobs = self._launch_knobs(self.belief)
        return turned(self.belief, knobs, self._fit(self.belief, knobs).values)

    def margins(self, guess: Guess, knobs: tuple[Knob, ...]) -> dict[str, float]:
        """Of a guess that fits, were these turned too."""
        knobs += self._launch_knobs(guess)
        fit = least_squares(
            self._misses_at(guess, knobs, self.track), seeds_of(knobs), bounds_of(knobs), np.inf
        )
        return _by_field(knobs, self._margins(fit, guess))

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
        for start in _PHASES + ((-0.2 * frame, -0.7 * frame) if least else ()):
            bounds = (
                (least, 1 + frame) if self.known or least else (max(start - 0.3, 0), start + 0.3)
            )
            yield (number_knob("delay", start, typical=1.0, least=bounds[0], most=bounds[1]),)

    def _sag(self, guess: Guess) -> float:
        physics, track = physics_of(guess), self.track
        if track.is_at_steps(physics.dt):
            return 0.0
        return physics.pull * physics.dt**2 / 4 / float(np.median(track.allowed[:, : track.size]))

    def _misses(self, guess: Guess, stage: Track) -> Array:
        """As shares of what is allowed."""
        columns = self._columns(guess)
        rows = self._fliers[stage].rows(guess)[:, :columns]
        misses: Array = ((rows - stage.values[:, :columns]) / stage.allowed[:, :columns]).ravel()
        return misses

    def _misses_at(
        self, guess: Guess, knobs: tuple[Knob, ...], stage: Track
    ) -> Callable[[Array], Array]:
        return lambda values: self._misses(turned(guess, knobs, values), stage)

    def _columns(self, guess: Guess) -> int:
        """Between steps, a logged velocity may be the last step's or the next one's."""
        track = self.track
        return track.values.shape[1] if track.is_at_steps(physics_of(guess).dt) else track.size

    def _fit(self, guess: Guess, knobs: tuple[Knob, ...], hopeless: float | None = None) -> Fit:
        values = seeds_of(knobs)
        for stage in self._stages:
            misses_at = self._misses_at(guess, knobs, stage)
            fit = least_squares(
                misses_at,
                values,
                bounds_of(knobs),
                enough=0.05,
                hopeless=hopeless,
            )
            values = fit.values
            if hopeless and np.mean(fit.misses**2) > SLACK**2:
                break
        return fit

    def _margins(self, fit: Fit, guess: Guess) -> Array:
        """Three standard deviations of the rounding, and the most that float32 can add."""
        effects, track = inverse(fit.slopes), self.track
        share = (track.rounding / track.allowed)[:, : self._columns(guess)].ravel()
        margins: Array = np.sqrt(3 * effects**2 @ share**2) + np.abs(effects) @ (1 - share)
        return margins

    def _tidied(
        self, change: Change, guess: Guess, knobs: tuple[Knob, ...], fit: Fit
    ) -> Finding | None:
        """With the shortest values that still explain the log."""
        values, misses, slopes = fit.values.copy(), fit.misses, fit.slopes.copy()
        margins, cost = self._margins(fit, turned(guess, knobs, values)), change.cost
        # First those that may not have changed at all, before another's rounding shifts them.
        moved = np.abs(values - [knob.start for knob in knobs]) > margins
        for place, knob in sorted(enumerate(change.knobs), key=lambda pair: bool(moved[pair[0]])):
            own, slopes[:, place] = fit.slopes[:, place], 0.0
            is_whole = knob.field == "delay" and self.track.is_at_steps(physics_of(guess).dt)
            for digits, value in _short_values(knob, values[place], margins[place], is_whole):
                tried = misses + own * (value - values[place])
                if (move := move_within(slopes, tried)) is not None:
                    values[place], cost = value, cost + digits
                    values, misses = values + move, tried + slopes @ move
                    break
            else:
                return None
        settled = len(change.knobs)
        guess, free = turned(guess, knobs, values), knobs[settled:]
        if settled and np.abs(self._misses(guess, self.track)).max() > SLACK:
            free = tuple(k._replace(seed=v) for k, v in zip(free, values[settled:], strict=True))
            fit, settled = self._fit(guess, free), 0
            values, misses, slopes = fit
        move = move_within(slopes, misses)
        if move is None:
            return None
        spans = 0.02 / (np.abs(slopes).max(axis=0) + TINY)  # Each moves no row by more than that.
        short = [*map(to_within, (values + move)[settled:], spans[settled:])]
        guess = turned(guess, free, np.array(short))
        misses = self._misses(guess, self.track)
        if np.abs(misses).max() > _VERIFIED:
            return None
        return Finding(change, guess, cost, _by_field(knobs, margins), np.sqrt(np.mean(misses**2)))


def _short_values(
    knob: Knob, fitted: float, margin: float, is_whole: bool
) -> Iterator[tuple[float, float]]:
    """Values near the fitted one, each with its cost in digits, cheapest first."""
    offers = [(0.0, knob.start)]
    offers += [(_USUAL, value) for value in sorted(knob.usual, key=lambda at: abs(at - fitted))]
    if is_whole:
        offers = [(_USUAL if round(fitted) == 1 else 1.5, float(round(fitted)))]
    else:
        for digits in range(1, _MOST_DIGITS + 3):
            cost = float(min(digits, _MOST_DIGITS))
            offers.append((cost, to_digits(fitted, digits)))
            offers.append((cost, to_digits(fitted * knob.multiplies, digits) / knob.multiplies))
            if 0.5 < fitted < 1 and knob.field in ("drag", "step"):  # 0.995 is as short as 0.005.
                offers.append((cost, to_digits(1 - to_digits(1 - fitted, digits), 15)))
    seen = set()
    for cost, value in offers:
        is_near = is_whole or abs(value - fitted) <= 3 * margin + 1e-8 * abs(fitted)
        if is_near and value not in seen and knob.least <= value <= knob.most:
            seen.add(value)
            yield cost, value


def _by_field(knobs: tuple[Knob, ...], margins: Array) -> dict[str, float]:
    found: dict[str, float] = {}
    for knob, margin in zip(knobs, margins.tolist(), strict=True):
        found[knob.field] = max(found.get(knob.field, 0.0), margin * knob.multiplies)
    return found
