"""Captions on the field, placed so that they cover neither each other nor what matters.

A caption never covers a target, a note or another caption. It keeps off the lines, the fixtures and
the axes' figures too if there is room nearby, and a figure that is covered after all is left out.
"""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np
import pygame

from sandbox.numeric import Array
from sandbox.window import theme
from sandbox.window.geometry import is_inside
from sandbox.window.painter import Painter
from sandbox.window.theme import Colour

# Where to try a caption, in its own widths and heights from where it was asked for.
_SHIFTS = sorted(
    (complex(across, down) for across in (0, 0.6, -0.6, 1.1, -1.1) for down in range(-3, 6)),
    key=lambda shift: 2.2 * abs(shift.real) + abs(shift.imag) + 0.5 * (shift.imag < 0),
)
_MOST_BOXES, _FAR = 40, 1e6  # For one line, and pixels that a Rect can hold.
_MOST_TRIES = 12  # Free places. Any farther, and a caption would be hard to tie to its subject.


class Scenery(NamedTuple):
    """What the backdrop holds, in pixels."""

    fixtures: list[pygame.Rect]
    figures: list[tuple[pygame.Surface, pygame.Rect]]  # Of the axes, still to be drawn.


class Labels:
    """Collects one frame's captions, to be drawn above everything else on the field."""

    def __init__(
        self, painter: Painter, area: pygame.Rect, covered: list[pygame.Rect], scenery: Scenery
    ) -> None:
        self._painter, self.area, self._scenery = painter, area, scenery
        self._covered, self._taken = list(covered), list(covered)
        self._lines: list[pygame.Rect] = []
        self.wanted: list[tuple[str, complex, Colour, float]] = []
        # For lines too close together to point at. The first that covers none of them is drawn.
        self.legends: list[list[tuple[str, Colour]]] = []
        self.placed: list[pygame.Rect] = []

    def keep_clear(self, centre: complex, radius: float) -> None:
        if abs(centre - complex(*self.area.center)) + radius < 4 * max(self.area.size):
            self._taken.append(
                pygame.Rect(centre.real - radius, centre.imag - radius, 2 * radius, 2 * radius)
            )

    def keep_off(self, line: Array) -> None:
        """As a chain of boxes, which pygame can test all at once."""
        points = np.append(line[:: len(line) // _MOST_BOXES + 1], line[-1])
        corners = points.view(float).clip(-_FAR, _FAR).reshape(-1, 2)
        starts, ends = corners[:-1], corners[1:]
        boxes = np.concatenate([np.minimum(starts, ends), abs(ends - starts) + 1], axis=1)
        self._lines += map(pygame.Rect, boxes.tolist())

    def cover(self, rect: pygame.Rect) -> None:
        self._covered.append(rect)
        self._taken.append(rect)

    def is_free(self, rect: pygame.Rect) -> bool:
        return rect.collidelist(self._taken) < 0

    def add(self, words: str, at: complex, colour: Colour = theme.TEXT, gap: float = 10) -> None:
        """Above `at` by `gap`, or below it if that is negative."""
        if is_inside(at, self.area):
            self.wanted.append((words, at, colour, gap))

    def draw(self) -> None:
        painter, area = self._painter, self.area.inflate(-4, -4)
        if self.legends:
            self._draw_legend()
        fixtures, figures = self._scenery
        captions, shunned = [], [*self._lines, *fixtures, *(rect for _, rect in figures)]
        for words, at, colour, gap in self.wanted:
            image = painter.render(words, colour, 12)
            rect = image.get_rect().inflate(painter.px(12), painter.px(6))
            way = -1 if gap > 0 else 1
            rect.center = round(at.real), round(at.imag - painter.px(gap) + way * rect.height / 2)
            places = (
                rect.move(shift.real * rect.width, way * shift.imag * (rect.height + 2)).clamp(area)
                for shift in _SHIFTS
            )
            if place := self._best(places, shunned):
                if place != rect.clamp(area):
                    painter.line(at, complex(*place.center), theme.faded(colour, 0.5))
                captions.append((image, self._take(place)))
        for image, place in captions:  # Above every leader.
            painter.box(place, theme.PANEL, 5)
            painter.surface.blit(image, image.get_rect(center=place.center))
        over = self._covered + self.placed
        painter.surface.fblits(one for one in figures if one[1].collidelist(over) < 0)

    def _draw_legend(self) -> None:
        """At the top left, or else under or across from the notes and the magnifier."""
        painter, px = self._painter, self._painter.px
        room = self.area.inflate(-px(20), -px(12))
        tops = sorted({room.top, *(rect.bottom + px(4) for rect in self._covered)})
        for legend in self.legends:
            rows = [painter.render(words, colour, 12) for words, colour in legend]
            size = max(row.width for row in rows) + px(12), sum(row.height for row in rows) + px(6)
            lefts = room.left, room.right - size[0], room.centerx - size[0] // 2
            places = [pygame.Rect((left, top), size).clamp(room) for left in lefts for top in tops]
            place = self._best(places, self._lines) or places[len(tops) - 1]
            if self.is_free(place) and place.collidelist(self._lines) < 0:
                break
        painter.box(self._take(place), theme.PANEL, 5)
        for number, row in enumerate(rows):
            painter.surface.blit(row, place.move(px(6), px(3) + number * row.height))

    def _best(
        self, places: Iterable[pygame.Rect], shunned: list[pygame.Rect]
    ) -> pygame.Rect | None:
        """The first free place that hides nothing, or else the one that hides least."""
        tried = []
        for place in islice(filter(self.is_free, places), _MOST_TRIES):
            if not (count := len(place.collidelistall(shunned))):
                return place
            tried.append((count, place))
        return min(tried, key=lambda one: one[0])[1] if tried else None

    def _take(self, place: pygame.Rect) -> pygame.Rect:
        self._taken.append(place)
        self.placed.append(place)
        return place
