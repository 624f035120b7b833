"""How far guesses are from a track, in shares of what each of its values is allowed."""

from collections.abc import Callable

import numpy as np

from sandbox.diagnosis.fitting.least_squares import SLACK, Fit, inverse, least_squares
from sandbox.diagnosis.guess import Flier, Guess, Knob, bounds_of, physics_of, seeds_of, turned
from sandbox.diagnosis.logs.log import FEWEST_ROWS
from sandbox.diagnosis.tracks.track import Track
from sandbox.numeric import Array

_HORIZONS = (200, 1500)  # Steps. Most changes fail on the first few, which cost little to fly.
_SETTLED = 0.05  # A fit ends when it would move no miss by more.


class Comparison:
    def __init__(self, track: Track, dt: float) -> None:
        self.track = track
        counts = np.searchsorted(track.timing.times(dt) / dt, _HORIZONS).tolist()
        early = [track.first(rows) for rows in counts if 2 * FEWEST_ROWS < rows < len(track) / 2]
        self._fliers = {stage: Flier(*stage.timing[:2]) for stage in (*early, track)}

    def misses(self, guess: Guess, stage: Track | None = None) -> Array:
        stage, columns = stage or self.track, self.track.columns_at(physics_of(guess).dt)
        rows = self._fliers[stage].rows(guess)[:, :columns]
        misses: Array = ((rows - stage.values[:, :columns]) / stage.allowed[:, :columns]).ravel()
        return misses

    def fit(self, guess: Guess, knobs: tuple[Knob, ...], hopeless: float | None = None) -> Fit:
        """On ever more rows. With `hopeless`, only for as long as those so far can be met."""
        values = seeds_of(knobs)
        for stage in self._fliers:
            misses_at = self._misses_at(guess, knobs, stage)
            fit = least_squares(misses_at, values, bounds_of(knobs), _SETTLED, hopeless)
            values = fit.values
            if hopeless and np.mean(fit.misses**2) > SLACK**2:
                break
        return fit

    def margins(self, slopes: Array, guess: Guess) -> Array:
        """For each knob: three standard deviations of the rounding, and the most of float32."""
        effects, track = inverse(slopes), self.track
        share = (track.rounding / track.allowed)[
            :, : track.columns_at(physics_of(guess).dt)
        ].ravel()
        margins: Array = np.sqrt(3 * effects**2 @ share**2) + np.abs(effects) @ (1 - share)
        return margins

    def slopes(self, guess: Guess, knobs: tuple[Knob, ...]) -> Array:
        misses_at = self._misses_at(guess, knobs, self.track)
        return least_squares(misses_at, seeds_of(knobs), bounds_of(knobs), np.inf).slopes

    def _misses_at(
        self, guess: Guess, knobs: tuple[Knob, ...], stage: Track
    ) -> Callable[[Array], Array]:
        return lambda values: self.misses(turned(guess, knobs, values), stage)
