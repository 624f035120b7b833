"""Tries one change against a log: can it bring every row within that row's rounding?"""

from collections.abc import Iterator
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
    turned,
)
from sandbox.diagnosis.rounding import to_digits, to_within
from sandbox.diagnosis.track import Track
from sandbox.numeric import TINY, Array

_HORIZONS = (200, 1500)  # Rows. Most changes fail on the first few, which cost little to fly.
_PHASES = (0.5, 0.15, 0.85)  # Of a step: where to start looking for a first frame.
_VERIFIED = 1.25  # For a real flight. Over `SLACK`, which holds for the fit's linear model of it.
_USUAL = 0.5  # The cost in digits of a value that needs no explaining.
_MOST_DIGITS = 7


class Finding(NamedTuple):
    change: Change
    guess: Guess
    cost: float
    margins: dict[str, float]  # How far each fitted field may be from the truth.


class Trial:
    """A log, a belief, and the parts of the launch that nobody gave, which every fit may turn."""

    def __init__(self, track: Track, belief: Guess, known: set[str]) -> None:
        self.track, self.belief, self.known = track, belief, known
        self._stages = [track.first(rows) for rows in _HORIZONS if rows < len(track) / 2] + [track]
        self._fliers = {stage: Flier(*stage.timing[:2]) for stage in self._stages}

    def finding(self, change: Change) -> Finding | None:
        guess = self.belief | change.sets
        with suppress(ValueError):  # The engine refuses such a setting, or the flight blows up.
            knobs = change.knobs + self._launch_knobs(guess)
            start = turned(guess, knobs, np.array([knob.start for knob in knobs]))
            for phase in self._phases(start, change):
                fit = self._fit(guess, knobs + phase, can_give_up=True)
                if move_within(fit.slopes, fit.misses) is not None:
                    if found := self._tidied(change, guess, knobs + phase, fit):
                        return found
                elif self._is_past_any_phase(fit, start, bool(phase)):
                    break
        return None

    def nearest(self, change: Change) -> Finding:
        """By least squares, whether or not that explains the log."""
        guess = self.belief | change.sets
        knobs = change.knobs + self._launch_knobs(guess)
        fit = self._fit(guess, knobs, can_give_up=False)
        guess = turned(guess, knobs, fit.values)
        return Finding(change, guess, change.cost, _by_field(knobs, self._margins(fit, guess)))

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
            yield (number_knob("delay", start, typical=1.0, least=least, most=1 + frame),)

    def _is_past_any_phase(self, fit: Fit, guess: Guess, was_turned: bool) -> bool:
        """Once the launch can slide along the path, a phase only moves rows from chord to arc."""
        physics, allowed = physics_of(guess), self.track.allowed[:, : self.track.size]
        if self.track.waited or (self.known and not was_turned):
            return False
        sag = physics.pull * physics.dt**2 / np.median(allowed)
        return bool(np.sqrt(np.mean(fit.misses**2)) > 1 + sag / 4)

    def _misses(self, guess: Guess, stage: Track) -> Array:
        """As shares of what is allowed."""
        columns = self._columns(guess)
        rows = self._fliers[stage].rows(guess)[:, :columns]
        misses: Array = ((rows - stage.values[:, :columns]) / stage.allowed[:, :columns]).ravel()
        return misses

    def _columns(self, guess: Guess) -> int:
        """Between steps, a logged velocity may be the last step's or the next one's."""
        track = self.track
        return track.values.shape[1] if track.is_at_steps(physics_of(guess).dt) else track.size

    def _fit(self, guess: Guess, knobs: tuple[Knob, ...], can_give_up: bool) -> Fit:
        values = np.array([knob.start for knob in knobs])
        for stage in self._stages:

            def misses_at(values: Array, stage: Track = stage) -> Array:
                return self._misses(turned(guess, knobs, values), stage)

            fit = least_squares(misses_at, values, bounds_of(knobs), enough=0.05)
            values = fit.values
            if can_give_up and np.mean(fit.misses**2) > SLACK**2:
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
            free = tuple(k._replace(start=v) for k, v in zip(free, values[settled:], strict=True))
            fit, settled = self._fit(guess, free, can_give_up=False), 0
            values, misses, slopes = fit
        move = move_within(slopes, misses)
        if move is None:
            return None
        spans = 0.02 / (np.abs(slopes).max(axis=0) + TINY)  # Each moves no row by more than that.
        short = [*map(to_within, (values + move)[settled:], spans[settled:])]
        guess = turned(guess, free, np.array(short))
        if np.abs(self._misses(guess, self.track)).max() > _VERIFIED:
            return None
        return Finding(change, guess, cost, _by_field(knobs, margins))


def _short_values(
    knob: Knob, fitted: float, margin: float, is_whole: bool
) -> Iterator[tuple[float, float]]:
    """Values near the fitted one, each with its cost in digits, cheapest first."""
    offers = [(0.0, knob.start)] if knob.field not in ("delay", "max_speed") else []
    offers += [(_USUAL, value) for value in sorted(knob.usual, key=lambda at: abs(at - fitted))]
    if is_whole:
        offers.append((1.5, float(round(fitted))))
    else:
        for digits in range(1, _MOST_DIGITS + 3):
            cost = float(min(digits, _MOST_DIGITS))
            offers.append((cost, to_digits(fitted, digits)))
            offers.append((cost, to_digits(fitted * knob.multiplies, digits) / knob.multiplies))
            if 0.5 < fitted < 1 and knob.field in ("drag", "step"):  # 0.995 is as short as 0.005.
                offers.append((cost, to_digits(1 - to_digits(1 - fitted, digits), 15)))
    seen = set()
    for cost, value in offers:
        is_near = abs(value - fitted) <= 3 * margin + 1e-8 * abs(fitted)
        if is_near and value not in seen and knob.least <= value <= knob.most:
            seen.add(value)
            yield cost, value


def _by_field(knobs: tuple[Knob, ...], margins: Array) -> dict[str, float]:
    found: dict[str, float] = {}
    for knob, margin in zip(knobs, margins.tolist(), strict=True):
        found[knob.field] = max(found.get(knob.field, 0.0), margin * knob.multiplies)
    return found
