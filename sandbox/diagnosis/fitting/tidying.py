"""From a least-squares fit to the shortest values that keep every row within its rounding."""

from collections.abc import Iterator

import numpy as np

from sandbox.diagnosis.fitting.least_squares import Fit, move_within
from sandbox.diagnosis.guess import Knob
from sandbox.diagnosis.rounding import to_digits, to_within
from sandbox.numeric import TINY, Array

_USUAL = 0.5  # The cost in digits of a value that needs no explaining.
_MOST_DIGITS = 7


def shortest_values(
    knobs: tuple[Knob, ...], fit: Fit, margins: Array, is_at_steps: bool
) -> tuple[Fit, float] | None:
    """Fixes each knob in turn, in the fit's linear model, and counts the digits that took."""
    values, misses, slopes, cost = fit.values.copy(), fit.misses, fit.slopes.copy(), 0.0
    # First those that may not have changed at all, before another's rounding shifts them.
    has_moved = [abs(values[at] - knob.start) > margins[at] for at, knob in enumerate(knobs)]
    for place in np.argsort(has_moved, kind="stable").tolist():
        slopes[:, place] = 0.0
        for digits, value in _offers(knobs[place], values[place], margins[place], is_at_steps):
            tried = misses + fit.slopes[:, place] * (value - values[place])
            if (move := move_within(slopes, tried)) is not None:
                values[place], cost = value, cost + digits
                values, misses = values + move, tried + slopes @ move
                break
        else:
            return None
    return Fit(values, misses, slopes), cost


def _offers(
    knob: Knob, fitted: float, margin: float, is_at_steps: bool
) -> list[tuple[float, float]]:
    """Values near the fitted one, each with its cost in digits, cheapest first."""
    if knob.field == "delay" and is_at_steps:
        return [(_USUAL if round(fitted) == 1 else 1.5, float(round(fitted)))]
    costs = {knob.start: 0.0}
    for value in sorted(knob.usual, key=lambda usual: abs(usual - fitted)):
        costs.setdefault(value, _USUAL)
    for digits in range(1, _MOST_DIGITS + 3):
        short = [to_digits(fitted * scale, digits) / scale for scale in (1.0, knob.multiplies)]
        if 0.5 < fitted < 1 and knob.field in ("drag", "step"):  # 0.995 is as short as 0.005.
            short.append(to_digits(1 - to_digits(1 - fitted, digits), 15))
        for value in short:
            costs.setdefault(value, min(digits, _MOST_DIGITS))
    reach = 3 * margin + 1e-8 * abs(fitted)
    least, most = max(fitted - reach, knob.least), min(fitted + reach, knob.most)
    return [(cost, value) for value, cost in costs.items() if least <= value <= most]


def short_launches(fit: Fit, margins: Array) -> Iterator[Array]:
    move = move_within(fit.slopes, fit.misses)
    if move is None:
        return
    spans = 0.02 / (np.abs(fit.slopes).max(axis=0) + TINY)  # Each moves no row by more than that.
    fine = np.array([*map(to_within, fit.values + move, spans)])
    # A value two digits rounder than its margin is seldom so by chance: 100, not 99.999989.
    round_ = np.array([*map(to_within, fine, 100 * margins)])
    is_round = np.abs(round_ - fine) <= margins
    if (round_ != fine)[is_round].any():
        yield np.where(is_round, round_, fine)
    yield fine
