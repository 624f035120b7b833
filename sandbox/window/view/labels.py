"""Captions on the field, placed so that they cover neither each other nor what matters."""

import pygame

from sandbox.window import theme
from sandbox.window.geometry import is_inside
from sandbox.window.painter import Painter
from sandbox.window.theme import Colour

# Where to try a caption, in its own widths and heights from where it was asked for.
_SHIFTS = sorted(
    (complex(across, down) for across in (0, 0.6, -0.6, 1.1, -1.1) for down in range(-3, 6)),
    key=lambda shift: 2.2 * abs(shift.real) + abs(shift.imag) + 0.5 * (shift.imag < 0),
)


class Labels:
    """Collects one frame's captions, to be drawn above everything else on the field."""

    def __init__(self, painter: Painter, area: pygame.Rect, covered: list[pygame.Rect]) -> None:
        self._painter, self.area, self._taken = painter, area, list(covered)
        self.wanted: list[tuple[str, complex, Colour, float]] = []
        on_the_left = (rect.bottom for rect in covered if rect.left < area.centerx)
        self._key_top = max(on_the_left, default=area.top) + painter.px(6)
        self.placed: list[tuple[pygame.Rect, pygame.Surface]] = []

    def keep_clear(self, centre: complex, radius: float) -> None:
        if abs(centre - complex(*self.area.center)) + radius < 4 * max(self.area.size):
            self._taken.append(
                pygame.Rect(centre.real - radius, centre.imag - radius, 2 * radius, 2 * radius)
            )

    def cover(self, rect: pygame.Rect) -> None:
        self._taken.append(rect)

    def is_free(self, rect: pygame.Rect) -> bool:
        return rect.collidelist(self._taken) < 0

    def add(self, words: str, at: complex, colour: Colour = theme.TEXT, gap: float = 10) -> None:
        """Above `at` by `gap`, or below it if that is negative."""
        if is_inside(at, self.area):
            self.wanted.append((words, at, colour, gap))

    def add_to_key(self, words: str, colour: Colour) -> None:
        """For lines too close together to point at: a list down the left."""
        rect, image = self._sized(f"—  {words}", colour)
        rect.topleft = self._painter.px(10), self._key_top
        self._key_top = rect.bottom + 2
        self._place(rect, image)

    def draw(self) -> None:
        painter, area = self._painter, self.area.inflate(-4, -4)
        for words, at, colour, gap in self.wanted:
            rect, image = self._sized(words, colour)
            way = -1 if gap > 0 else 1
            rect.center = round(at.real), round(at.imag - painter.px(gap) + way * rect.height / 2)
            for shift in _SHIFTS:
                moved = rect.move(shift.real * rect.width, way * shift.imag * (rect.height + 2))
                if self.is_free(moved := moved.clamp(area)):
                    if shift:
                        painter.line(at, complex(*moved.center), theme.mix(colour, theme.SKY, 0.5))
                    self._place(moved, image)
                    break
        for rect, image in self.placed:
            painter.box(rect, theme.PANEL, 5)
            painter.surface.blit(image, image.get_rect(center=rect.center))

    def _sized(self, words: str, colour: Colour) -> tuple[pygame.Rect, pygame.Surface]:
        image = self._painter.render(words, colour, 12)
        return image.get_rect().inflate(self._painter.px(12), self._painter.px(6)), image

    def _place(self, rect: pygame.Rect, image: pygame.Surface) -> None:
        self._taken.append(rect)
        self.placed.append((rect, image))
