"""Cuts lines and polygons down to what is seen. Zoomed in, they span millions of pixels."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np
import pygame

from sandbox.numeric import Array, pair

_BEND = 1.3  # Merging points up to this total moves a line by about a fifth of a pixel.


def is_inside(point: complex, area: pygame.Rect) -> bool:
    """Unlike `Rect.collidepoint`, it takes numbers of any size."""
    return area.left <= point.real <= area.right and area.top <= point.imag <= area.bottom


def bounding_box(points: Iterable[complex]) -> tuple[complex, complex]:
    """Its least and its greatest corner."""
    xs, ys = zip(*map(pair, points), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def visible_runs(points: Array, area: pygame.Rect) -> list[Array]:
    """The unbroken pieces of a polyline that lie in or near `area`."""
    if abs(points - complex(*area.center)).max() < max(area.size):
        return [points]
    starts, along = points[:-1], points[1:] - points[:-1]
    enters, leaves = np.zeros(len(along)), np.ones(len(along))
    for start, change, low, high in (
        (starts.real, along.real, area.left, area.right),
        (starts.imag, along.imag, area.top, area.bottom),
    ):
        change = np.where(abs(change) < 1e-9, 1e-9, change)
        at_low, at_high = (low - start) / change, (high - start) / change
        enters = np.maximum(enters, np.minimum(at_low, at_high))
        leaves = np.minimum(leaves, np.maximum(at_low, at_high))
    seen = (enters < leaves).nonzero()[0]
    runs = np.split(seen, (np.diff(seen) > 1).nonzero()[0] + 1) if len(seen) else []
    firsts, lasts = starts + enters * along, starts + leaves * along
    return [np.append(firsts[run[0]], lasts[run]) for run in runs]


def thinned(points: Array) -> Array:
    """Fewer points where the line is nearly straight. Corners stay."""
    if len(points) < 8:
        return points
    along = points[1:] - points[:-1]
    turn = along[1:] * along[:-1].conjugate()
    bend = np.sqrt(abs(np.arctan2(turn.imag, turn.real) * along[1:])).cumsum() // _BEND
    keep = np.ones(len(points), bool)
    keep[2:-1] = bend[1:] != bend[:-1]
    kept: Array = points[keep]
    return kept


def dashes(points: Array, pattern: tuple[float, ...], scale: float) -> Array:
    """Rows of (start, end). `pattern` is lengths on, off, on, off and so on."""
    reached = np.zeros(len(points))
    abs(points[1:] - points[:-1]).cumsum(out=reached[1:])
    edges = [0, *accumulate(length * scale for length in pattern)]
    marks = np.arange(0, reached[-1], edges[-1])[:, None] + edges[:-1]
    ends: Array = np.interp(marks.ravel(), reached, points).reshape(-1, 2)
    return ends


def clipped_polygon(corners: list[complex], area: pygame.Rect) -> list[complex]:
    """One that is near `area` is left for pygame to clip."""
    if max(map(abs, corners)) < area.right + area.bottom:
        return corners
    for outward, limit in ((1, area.right), (-1, -area.left), (1j, area.bottom), (-1j, -area.top)):
        excess = [(corner / outward).real - limit for corner in corners]
        if max(excess, default=0) <= 0:
            continue
        kept = []
        for index, corner in enumerate(corners):
            before, here = excess[index - 1], excess[index]
            if (before > 0) != (here > 0):
                kept.append(corner + (corners[index - 1] - corner) * here / (here - before))
            if here <= 0:
                kept.append(corner)
        corners = kept
    return corners
