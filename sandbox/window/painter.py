"""Smooth lines, shapes and text. Places are in pixels; widths and type follow the UI scale."""

import cmath
import math
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat

import numpy as np
import pygame

from sandbox.numeric import Array, pair
from sandbox.window import theme
from sandbox.window.geometry import clipped_polygon, dashes, thinned, visible_runs
from sandbox.window.theme import Colour, LineStyle

_LONG_LINE = 10_000  # Pixels. Past this a line is clipped here, before pygame sees it.
_LARGE_CIRCLE = 200  # Pixels. pygame's own circles cost their whole area, seen or not.
_SMALL_CIRCLE = 24  # Pixels. Up to this, a kept image is several times quicker.


class Painter:
    def __init__(self, surface: pygame.Surface, scale: float) -> None:
        self.surface, self.scale = surface, scale

    def px(self, size: float) -> int:
        return round(size * self.scale)

    @property
    def _area(self) -> pygame.Rect:
        return self.surface.get_clip().inflate(16, 16)

    def text(
        self,
        words: str,
        at: tuple[float, float],
        anchor: str = "midleft",
        colour: Colour = theme.TEXT,
        size: float = 13,
        face: str = theme.REGULAR,
        wrap: int = 0,
    ) -> pygame.Rect:
        image = self.render(words, colour, size, face, wrap)
        rect = image.get_rect(**{anchor: at})
        self.surface.blit(image, rect)
        return rect

    def render(
        self,
        words: str,
        colour: Colour = theme.TEXT,
        size: float = 13,
        face: str = theme.REGULAR,
        wrap: int = 0,
    ) -> pygame.Surface:
        return _rendered(words, colour, face, max(self.px(size), 1), wrap)

    def fitted(self, words: str, width: int, size: float = 13, face: str = theme.REGULAR) -> str:
        """Cut short with an ellipsis, if that is what it takes to fit one line."""
        return _fitted(words, width, face, max(self.px(size), 1))

    def box(
        self, rect: pygame.Rect, colour: Colour, radius: float = 6, edge: Colour | None = None
    ) -> None:
        pygame.draw.rect(self.surface, colour, rect, border_radius=self.px(radius))
        if edge:
            pygame.draw.rect(self.surface, edge, rect, 1, border_radius=self.px(radius))

    def path(self, points: Array, style: LineStyle, width: float = 2) -> None:
        surface, colour, pixels = self.surface, pygame.Color(style.colour), max(self.px(width), 1)
        for run in visible_runs(points, self._area) if len(points) > 1 else ():
            if style.dashes:
                starts, ends = dashes(run, style.dashes, self.scale).T
            else:
                corners = thinned(run)
                starts, ends = corners[:-1], corners[1:]
            for start, end in zip(_pixels(starts), _pixels(ends), strict=True):
                pygame.draw.aaline(surface, colour, start, end, pixels)

    def line(self, start: complex, end: complex, colour: Colour, width: float = 1) -> None:
        if abs(start) + abs(end) < _LONG_LINE:
            pygame.draw.aaline(self.surface, colour, pair(start), pair(end), max(self.px(width), 1))
        else:
            self.path(np.array([start, end]), LineStyle(colour), width)

    def polygon(
        self, corners: list[complex], fill: Colour | None, edge: Colour, width: float = 1
    ) -> None:
        points = [(at.real, at.imag) for at in clipped_polygon(corners, self._area)]
        if len(points) < 3:
            return
        if fill:
            pygame.draw.polygon(self.surface, fill, points)
        pixels = max(self.px(width), 1)
        for index, point in enumerate(points):
            pygame.draw.aaline(self.surface, edge, points[index - 1], point, pixels)

    def circle(self, centre: complex, radius: float, colour: Colour, width: float = 0) -> None:
        """A disc, or a ring if it has a width."""
        whole, pixels = max(int(radius), 1), max(self.px(width), 1) if width else 0
        if whole <= _SMALL_CIRCLE and abs(centre) < _LONG_LINE:
            corner = int(centre.real) - whole - 1, int(centre.imag) - whole - 1
            self.surface.blit(_small_circle(whole, colour, pixels), corner)
        elif abs(centre - complex(*self._area.center)) > radius + sum(self._area.size):
            return
        elif radius > _LARGE_CIRCLE:
            corners = [centre + cmath.rect(radius, math.tau * k / 180) for k in range(180)]
            self.polygon(corners, None if width else colour, colour, width or 1)
        else:
            pygame.draw.aacircle(self.surface, colour, pair(centre), whole, pixels)

    def dots(self, points: Array, radius: float, colour: Colour, rim: float = 0) -> None:
        """Many discs of one size, in pixels, with a dark rim if asked."""
        area, image = self._area, _disc(round(radius * 2) / 2, colour, rim)
        seen = points[abs(points - complex(*area.center)) < math.hypot(*area.size) / 2]
        corners = seen - (1 + 1j) * (image.get_width() / 2 - 1)
        self.surface.fblits(zip(repeat(image), _pixels(corners)))

    def arrow(self, start: complex, end: complex, colour: Colour) -> None:
        if abs(end - start) > 2:
            head = (end - start) / abs(end - start) * self.px(8)
            self.line(start, end - head / 2, colour, 2)
            self.polygon([end, end - head * (1 + 0.5j), end - head * (1 - 0.5j)], colour, colour)


@lru_cache(maxsize=16)
def inked_width(text: pygame.Surface) -> int:
    """Wrapped text can come on a wider image than it fills."""
    return text.get_bounding_rect().right


def _pixels(points: Array) -> Iterator[tuple[float, float]]:
    return zip(points.real.tolist(), points.imag.tolist(), strict=True)


@lru_cache(maxsize=512)
def _rendered(words: str, colour: Colour, face: str, pixels: int, wrap: int) -> pygame.Surface:
    words = words.replace("\0", " ")  # SDL refuses it.
    return theme.font(face, pixels).render(words, True, colour, wraplength=wrap)


@lru_cache(maxsize=128)
def _fitted(words: str, width: int, face: str, pixels: int) -> str:
    font = theme.font(face, pixels)
    if font.size(words)[0] <= width:
        return words
    cut = bisect(range(len(words)), width, key=lambda count: font.size(words[:count] + "…")[0])
    return words[: max(cut - 1, 0)] + "…"


@lru_cache(maxsize=128)
def _small_circle(radius: int, colour: Colour, width: int) -> pygame.Surface:
    image = pygame.Surface((2 * radius + 3, 2 * radius + 3), pygame.SRCALPHA)
    image.fill((*colour, 0))
    pygame.draw.aacircle(image, colour, (radius + 1, radius + 1), radius, width)
    return image


@lru_cache(maxsize=64)
def _disc(radius: float, colour: Colour, rim: float) -> pygame.Surface:
    side = 2 * math.ceil(radius + rim) + 3
    large = pygame.Surface((4 * side, 4 * side), pygame.SRCALPHA)
    outer = theme.PANEL if rim else colour
    large.fill((*outer, 0))
    pygame.draw.circle(large, outer, (2 * side, 2 * side), 4 * (radius + rim))
    pygame.draw.circle(large, colour, (2 * side, 2 * side), 4 * radius)
    return pygame.transform.smoothscale(large, (side, side))
