"""A column of headings and choices, as the cards have them."""

import pygame

from sandbox.window import theme
from sandbox.window.screen import Screen
from sandbox.window.ui.entry import Entry
from sandbox.window.ui.widgets import Command, Widgets


class Column:
    def __init__(self, ui: Widgets, area: pygame.Rect, screen: Screen) -> None:
        self._ui, self._area, self._screen = ui, area, screen
        self.bottom = area.top

    def row(self, height: float) -> pygame.Rect:
        rect = pygame.Rect(self._area.left, self.bottom, self._area.width, self._ui.px(height))
        self.bottom = rect.bottom
        return rect

    def heading(self, words: str) -> None:
        if self.bottom > self._area.top:
            self.row(10)
        self._ui.text(words, self.row(22).midleft, colour=theme.ACCENT, size=12, face=theme.BOLD)

    def remark(self, words: str, colour: theme.Colour = theme.MUTED) -> None:
        self.bottom += self._ui.px(8)
        row = self.row(0)
        rect = self._ui.text(words, row.topleft, "topleft", colour, 12, wrap=row.width)
        self.bottom = rect.bottom + self._ui.px(8)

    def check(self, words: str, click: Command, is_on: bool, tip: str) -> None:
        self._ui.check(words, self.row(25).move(-self._ui.px(5), 0), click, is_on, tip)

    def entry(self, entry: Entry, hint: str) -> None:
        entry.draw(self._ui, self.row(26))
        self.remark(entry.error or hint, theme.WARNING if entry.error else theme.MUTED)

    def choice(
        self, title: str, note: str, choose: Command, is_current: bool, tip: str = ""
    ) -> pygame.Rect:
        """Choosing it closes the card."""
        ui, px = self._ui, self._ui.px
        row = self.row(25).inflate(px(12), 0)
        ui.hotspot(title, row, self.closing(choose), is_current, tip)
        noted = ui.text(note, (row.right - px(8), row.centery), "midright", theme.MUTED, 11)
        words = ui.fitted(title, noted.left - row.left - px(10), 13.5)
        colour = theme.ACCENT if is_current else theme.TEXT
        ui.text(words, (row.left + px(6), row.centery), colour=colour, size=13.5)
        return row

    def closing(self, command: Command) -> Command:
        def run() -> None:
            self._screen.close_card()
            command()

        return run
