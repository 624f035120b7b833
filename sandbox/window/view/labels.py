"""Captions on the field, placed so that they neither overlap nor leave it."""

import pygame

from sandbox.window import theme
from sandbox.window.painter import Painter
from sandbox.window.theme import Colour


class Labels:
    """Collects one frame's captions, to be drawn above everything else on the field."""

    def __init__(self, painter: Painter, area: pygame.Rect) -> None:
        self._painter, self._area = painter, area
        self._placed: list[tuple[pygame.Rect, pygame.Surface]] = []

    def add(self, words: str, at: complex, colour: Colour = theme.TEXT, gap: float = 10) -> None:
        """Above `at` by `gap`, or below it if that is negative."""
        painter, area = self._painter, self._area
        if not (area.left <= at.real <= area.right and 0 <= at.imag <= area.bottom):
            return
        image = painter.render(words, colour, 12)
        rect = image.get_rect().inflate(painter.px(12), painter.px(6))
        way = -1 if gap > 0 else 1
        rect.center = round(at.real), round(at.imag - painter.px(gap) + way * rect.height / 2)
        taken = [other for other, _ in self._placed]
        for shift in (0, 1, -1, 2, -2, 3, -3):
            moved = rect.move(0, way * shift * (rect.height + 2)).clamp(area)
            if moved.collidelist(taken) < 0:
                self._placed.append((moved, image))
                return

    def draw(self) -> None:
        for rect, image in self._placed:
            self._painter.box(rect, theme.PANEL, 5)
            self._painter.surface.blit(image, image.get_rect(center=rect.center))
