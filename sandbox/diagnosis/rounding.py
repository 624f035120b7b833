"""How far a logged number can be from the true one, and the shortest way to write a number."""

import math

import numpy as np

from sandbox.numeric import TINY, Array

FLOAT32 = 2.0**-24  # The most that one float32 operation is off, as a share of its result.
_MOST_DIGITS = 15


def rounding_of(values: Array) -> Array:
    """Half of the last printed digit, for each value."""
    printed = _half_digit(values, 1e-15)
    # 1.23 widened from float32 is 1.2300000190734863, and those last digits say nothing.
    return _half_digit(values, 2 * FLOAT32) if could_be_float32(values, printed) else printed


def _half_digit(values: Array, noise: float) -> Array:
    """Digits below `noise`, as a share of the value, do not count.

    Programs print either so many decimals or so many significant digits, and drop trailing zeros.
    So both counts are taken over all the values, and the coarser one holds for each.
    """
    sizes = np.abs(values)
    leading = 10.0 ** np.floor(np.log10(sizes + TINY) + 1e-12)

    def finest(unit: Array | float) -> Array | float:
        for _ in range(_MOST_DIGITS):
            if (np.abs(values - np.round(values / unit) * unit) <= noise * sizes).all():
                break
            unit = unit / 10
        return unit

    return np.maximum(finest(1.0), finest(leading)) / 2


def rounding_of_vectors(rows: Array) -> Array:
    """An axis whose numbers are round by chance, as 0, 0.2, 0.4 are, has the others' digits."""
    shared = rounding_of(rows)
    for axis, values in enumerate(rows.T):
        own = rounding_of(values)
        if (np.abs(np.diff(values, 3)) > own[3:]).mean() > 0.25:
            shared[:, axis] = own
    return shared


def could_be_float32(values: Array, rounding: Array) -> bool:
    return bool((np.abs(values - values.astype(np.float32)) <= rounding * 1.001).all())


def to_digits(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def to_within(value: float, margin: float) -> float:
    """With as few decimals as keep it within `margin`."""
    return round(float(value), -math.floor(math.log10(2 * margin + TINY))) + 0.0
