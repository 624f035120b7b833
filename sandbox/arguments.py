"""Checks on what callers pass in. Each raises ValueError, naming the argument and what it takes."""

import math
import re
import reprlib
from collections.abc import Collection, Iterable
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from sandbox.numeric import Array, Triple

Vector: TypeAlias = Iterable[float]

MAX_STEPS = 1_000_000  # 5.5 hours at 50 Hz, and 60 MB of rows.
LARGEST = 1e12  # Products of several such numbers are still far from overflow.
SMALLEST = 1e-12


def refuse(name: str, accepted: str, value: Any) -> ValueError:
    shown = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    return ValueError(f"{name} must be {accepted}, not {reprlib.repr(shown)}")


def number(name: str, value: Any, least: float = -LARGEST, most: float = LARGEST) -> float:
    if type(value) not in (float, int):
        value = (
            value.item() if isinstance(value, np.generic | np.ndarray) and not value.ndim else value
        )
        if isinstance(value, bool) or not isinstance(value, int | Real):
            raise refuse(name, "a number", value)
    if not least <= value <= most:
        raise refuse(name, f"a number from {least:g} to {most:g}", value)
    return float(value)


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    is_whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    if not (is_whole and least <= value <= most):
        raise refuse(name, f"a whole number from {least:,} to {most:,}", value)
    return int(value)


def choice(name: str, value: Any, options: Collection[str]) -> str:
    """One of `options`, whatever its letter case and the spaces around it."""
    cleaned = value.strip().lower() if isinstance(value, str) else ""
    if cleaned not in options:
        raise refuse(name, f"one of {', '.join(options)}", value)
    return cleaned


def vector(name: str, value: Any, size: int | None) -> Triple:
    """`value` as three floats. It must have `size` components, or 2 or 3 if that is None."""
    parts = value.tolist() if isinstance(value, np.ndarray) else value
    try:
        count = len(parts)
        if count in (2, 3) and math.hypot(*parts) <= LARGEST:
            if size is not None and count != size:
                raise refuse(name, f"{size}D like the other vectors", value)
            return float(parts[0]), float(parts[1]), float(parts[2]) if count == 3 else 0.0
    except (TypeError, LookupError, OverflowError):
        pass
    raise refuse(name, f"2 or 3 finite numbers, of size up to {LARGEST:g}", value)


def sized_vector(name: str, value: Any, size: int | None) -> tuple[Triple, int]:
    """The first vector of a call, and the size that the others must match."""
    return vector(name, value, size), len(value)


def vectors(name: str, value: Any, size: int) -> Array:
    """`value` as an array of shape (count, size)."""
    accepted = f"rows of {size} finite numbers, of size up to {LARGEST:g}"
    try:
        rows = np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise refuse(name, accepted, value) from None
    if rows.shape == (0,):
        return rows.reshape(0, size)
    if rows.ndim != 2 or rows.shape[1] != size:
        raise ValueError(f"{name} must be {accepted}, not an array of shape {rows.shape}")
    if not np.abs(rows).max(initial=0.0) <= LARGEST:
        row = int((np.abs(rows) <= LARGEST).all(axis=1).argmin())
        raise refuse(f"{name}[{row}]", f"{size} finite numbers", rows[row])
    return rows


def typed_number(text: str) -> float:
    """A number as people type it: "0.02", " 1/60 ", "2e-2", or "0.02f" out of C#."""
    cleaned = text.strip().replace("−", "-")
    top, slash, bottom = re.sub(r"(?<=\d)[fF]\b", "", cleaned).partition("/")
    try:
        return float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        hint = " (write decimals with a point)" if "," in text else ""
        raise ValueError(f"{reprlib.repr(text)} is not a number{hint}") from None
