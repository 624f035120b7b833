"""Immediate-mode controls: drawing one also says what a click there does, until the next frame."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from sandbox.window import theme
from sandbox.window.painter import Painter

Command = Callable[[], object]


class Spot(NamedTuple):
    name: str
    rect: pygame.Rect
    click: Command | None = None
    drag: Callable[[float], object] | None = None  # Given how far across it the pointer is, 0 to 1.


class _Kept(NamedTuple):
    inputs: object
    image: pygame.Surface
    spots: list[Spot]
    hovered: list[Spot]


class Widgets(Painter):
    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self._kept: dict[str, _Kept] = {}

    def begin(self, surface: pygame.Surface, scale: float, pointer: tuple[int, int]) -> None:
        self.surface, self.scale, self.pointer, self.spots = surface, scale, pointer, []

    def keep(self, name: str, area: pygame.Rect, inputs: object, draw: Command) -> None:
        """Shows what `draw` drew last time, unless `inputs` or the hovered control has changed."""
        area = area.clip(self.surface.get_rect())
        inputs, kept = (inputs, area, self.scale), self._kept.get(name)
        if kept and kept.inputs == inputs and kept.hovered == self._hovered(kept.spots):
            self.surface.blit(kept.image, area)
            self.spots += kept.spots
        elif area:
            first = len(self.spots)
            draw()
            if kept and kept.image.size == area.size:  # Fresh memory costs more than the copy.
                image = kept.image
            else:
                image = pygame.Surface(area.size, 0, self.surface)
            image.blit(self.surface, (0, 0), area)
            spots = self.spots[first:]
            self._kept[name] = _Kept(inputs, image, spots, self._hovered(spots))

    def _hovered(self, spots: list[Spot]) -> list[Spot]:
        return [spot for spot in spots if spot.click and spot.rect.collidepoint(self.pointer)]

    def spot_at(self, pixel: tuple[int, int]) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.rect.collidepoint(pixel)), None)

    def sheet(self, rect: pygame.Rect, radius: float = 0, edge: theme.Colour | None = None) -> None:
        """A background that keeps clicks from what is under it."""
        self.box(rect, theme.PANEL, radius, edge)
        self.spots.append(Spot("", rect))

    def hotspot(self, name: str, rect: pygame.Rect, click: Command, is_on: bool = False) -> None:
        """A row that lights up under the pointer."""
        if is_on or rect.collidepoint(self.pointer):
            self.box(rect, theme.RAISED, 5)
        self.spots.append(Spot(name, rect, click))

    def heading(self, words: str, at: tuple[float, float], anchor: str = "midleft") -> pygame.Rect:
        return self.text(words, at, anchor, theme.MUTED, 11.5)

    def button(self, words: str, rect: pygame.Rect, click: Command, is_on: bool = False) -> None:
        fill = theme.HOVER if rect.collidepoint(self.pointer) else theme.RAISED
        self.box(rect, theme.ACCENT if is_on else fill)
        self.text(
            words, rect.center, "center", theme.PANEL if is_on else theme.TEXT, 12, theme.BOLD
        )
        self.spots.append(Spot(words, rect, click))

    def chooser(
        self, name: str, words: str, rect: pygame.Rect, click: Command, is_free: bool = True
    ) -> None:
        self.box(rect, theme.HOVER if is_free and rect.collidepoint(self.pointer) else theme.RAISED)
        self.surface.set_clip(rect.inflate(-self.px(30), 0).move(-self.px(10), 0))
        colour = theme.TEXT if is_free else theme.MUTED
        self.text(words, (rect.left + self.px(10), rect.centery), colour=colour, face=theme.BOLD)
        self.surface.set_clip(None)
        tip, arm = complex(rect.right - self.px(14), rect.centery + self.px(2)), self.px(4)
        for side in (-1, 1) if is_free else ():
            self.line(tip, tip + arm * (side - 1j), theme.MUTED, 2)
        self.spots.append(Spot(name, rect, click))

    def slider(
        self,
        name: str,
        track: pygame.Rect,
        share: float,
        drag: Callable[[float], object],
        colour: theme.Colour,
    ) -> None:
        filled = track.copy()
        filled.width = round(track.width * share)
        self.box(track, theme.HOVER, 2)
        self.box(filled, colour, 2)
        self.circle(
            complex(*filled.midright),
            self.px(5.5),
            theme.TEXT if colour == theme.ACCENT else colour,
        )
        reach = track.inflate(self.px(14), self.px(12))
        self.spots.append(
            Spot(
                name,
                reach,
                None,
                lambda across: drag(0.5 + (across - 0.5) * reach.width / track.width),
            )
        )

    def row_of(self, rect: pygame.Rect, count: int) -> list[pygame.Rect]:
        gap = self.px(6)
        width = (rect.width + gap) / count
        return [
            pygame.Rect(rect.left + k * width, rect.top, width - gap, rect.height)
            for k in range(count)
        ]
