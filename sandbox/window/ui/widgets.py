"""Immediate-mode controls: drawing one also says what a click there does, until the next frame."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import pygame

from sandbox.window import theme
from sandbox.window.painter import Painter, inked_width

Result = TypeVar("Result")
Command = Callable[[], object]
Slide = Callable[[float, object], object]
"""Given how far across the pointer is, from 0 to 1, and an object that stands for the drag."""


class Spot(NamedTuple):
    name: str
    rect: pygame.Rect
    click: Command | None = None
    drag: Slide | None = None
    tip: str = ""


class Button(NamedTuple):
    words: str
    click: Command
    tip: str = ""
    is_on: bool = False
    name: str = ""  # Where its words would not tell it from another.


class _Kept(NamedTuple):
    inputs: object
    image: pygame.Surface
    spots: list[Spot]
    hovered: list[Spot]
    result: object


class Widgets(Painter):
    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self._kept: dict[str, _Kept] = {}

    def begin(self, surface: pygame.Surface, scale: float, pointer: tuple[int, int]) -> None:
        self.surface, self.scale, self.pointer, self.spots = surface, scale, pointer, []

    def keep(
        self, name: str, area: pygame.Rect, inputs: object, draw: Callable[[], Result]
    ) -> Result:
        """Shows and returns what `draw` did last time, unless `inputs` or the hover has changed."""
        area = area.clip(self.surface.get_rect())
        inputs, kept = (inputs, area, self.scale), self._kept.get(name)
        if kept and kept.inputs == inputs and kept.hovered == self._hovered(kept.spots):
            self.surface.blit(kept.image, area)
            self.spots += kept.spots
            return cast(Result, kept.result)
        first, result = len(self.spots), draw()
        if kept and kept.image.size == area.size:  # Fresh memory costs more than the copy.
            image = kept.image
        else:
            image = pygame.Surface(area.size, 0, self.surface)
        image.blit(self.surface, (0, 0), area)
        spots = self.spots[first:]
        self._kept[name] = _Kept(inputs, image, spots, self._hovered(spots), result)
        return result

    def _hovered(self, spots: list[Spot]) -> list[Spot]:
        return [spot for spot in spots if spot.click and spot.rect.collidepoint(self.pointer)]

    def spot_at(self, pixel: tuple[int, int]) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.rect.collidepoint(pixel)), None)

    def sheet(self, rect: pygame.Rect, radius: float = 0, edge: theme.Colour | None = None) -> None:
        """A background that keeps clicks from what is under it."""
        self.box(rect, theme.PANEL, radius, edge)
        self.spots.append(Spot("", rect))

    def hotspot(
        self, name: str, rect: pygame.Rect, click: Command, is_on: bool = False, tip: str = ""
    ) -> None:
        """A row that lights up under the pointer."""
        if is_on or rect.collidepoint(self.pointer):
            self.box(rect, theme.RAISED, 5)
        self.spots.append(Spot(name, rect, click, tip=tip))

    def small_text(
        self, words: str, at: tuple[float, float], anchor: str = "midleft"
    ) -> pygame.Rect:
        return self.text(words, at, anchor, theme.MUTED, 11.5)

    def explain(self, rect: pygame.Rect, tip: str) -> None:
        self.spots.append(Spot("", rect, tip=tip))

    def buttons(self, row: pygame.Rect, *each: Button) -> None:
        for button, rect in zip(each, self.row_of(row, len(each)), strict=True):
            fill = theme.HOVER if rect.collidepoint(self.pointer) else theme.RAISED
            fill, ink = (theme.ACCENT, theme.PANEL) if button.is_on else (fill, theme.TEXT)
            self.box(rect, fill)
            self.text(button.words, rect.center, "center", ink, 12, theme.BOLD)
            self.spots.append(Spot(button.name or button.words, rect, button.click, tip=button.tip))

    def tab(self, words: str, rect: pygame.Rect, click: Command, is_on: bool, tip: str) -> None:
        ink = theme.TEXT if is_on or rect.collidepoint(self.pointer) else theme.MUTED
        self.text(words, rect.center, "center", ink, 12.5, theme.BOLD)
        colour, edge = (theme.ACCENT, self.px(2)) if is_on else (theme.HOVER, 1)
        self.surface.fill(colour, (rect.left, rect.bottom - edge, rect.width, edge))
        self.spots.append(Spot(words, rect, click, tip=tip))

    def check(self, words: str, rect: pygame.Rect, click: Command, is_on: bool, tip: str) -> None:
        px = self.px
        self.hotspot(words, rect, click, tip=tip)
        tick = pygame.Rect(rect.left + px(5), rect.centery - px(6), px(12), px(12))
        self.box(tick, theme.ACCENT if is_on else theme.PANEL, 3, theme.MUTED)
        self.text(words, (rect.left + px(26), rect.centery), size=12.5)

    def chooser(
        self, name: str, words: str, rect: pygame.Rect, click: Command, tip: str, is_free: bool
    ) -> None:
        px = self.px
        self.box(rect, theme.HOVER if is_free and rect.collidepoint(self.pointer) else theme.RAISED)
        colour = theme.TEXT if is_free else theme.MUTED
        words = self.fitted(words, rect.width - px(34), face=theme.BOLD)
        self.text(words, (rect.left + px(10), rect.centery), colour=colour, face=theme.BOLD)
        point, arm = complex(rect.right - px(14), rect.centery + px(2)), px(4)
        for side in (-1, 1) if is_free else ():
            self.line(point, point + arm * (side - 1j), theme.MUTED, 2)
        self.spots.append(Spot(name, rect, click, tip=tip))

    def bubble(self, words: str, at: tuple[int, int]) -> None:
        """A tooltip beside `at`, within the window."""
        px, whole = self.px, self.surface.get_rect()
        image = self.render(words, theme.TEXT, 12, wrap=px(260))
        rect = pygame.Rect(0, 0, inked_width(image) + px(18), image.height + px(12))
        rect.topleft = at[0] + px(12), at[1] + px(20)
        if rect.bottom > whole.bottom:
            rect.bottom = at[1] - px(12)
        rect.clamp_ip(whole.inflate(-px(8), -px(8)))
        self.box(rect, theme.HOVER, 6, theme.FAINT)
        self.surface.blit(image, (rect.left + px(9), rect.top + px(6)))

    def slider(
        self, name: str, track: pygame.Rect, share: float, drag: Slide, is_free: bool
    ) -> None:
        colour, knob = (theme.ACCENT, theme.TEXT) if is_free else (theme.FAINT, theme.FAINT)
        filled = pygame.Rect(track.topleft, (round(track.width * share), track.height))
        self.box(track, theme.HOVER, 2)
        self.box(filled, colour, 2)
        self.circle(complex(*filled.midright), self.px(5.5), knob)
        reach = track.inflate(self.px(14), self.px(12))

        def slide(across: float, gesture: object) -> None:
            drag(0.5 + (across - 0.5) * reach.width / track.width, gesture)

        self.spots.append(Spot(name, reach, drag=slide))

    def row_of(self, rect: pygame.Rect, count: int, gap: float = 6) -> list[pygame.Rect]:
        gap = self.px(gap)
        width = (rect.width + gap) / count
        return [
            pygame.Rect(rect.left + k * width, rect.top, width - gap, rect.height)
            for k in range(count)
        ]
