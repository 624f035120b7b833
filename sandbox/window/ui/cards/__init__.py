"""The cards that open over the window."""

from collections.abc import Callable
from functools import lru_cache

import pygame

from sandbox.window import theme
from sandbox.window.screen import Card, Screen
from sandbox.window.ui.cards import choices, files, game
from sandbox.window.ui.cards.column import Column
from sandbox.window.ui.widgets import Spot, Widgets

Draw = Callable[[Widgets, list[Column], Screen], None]

# Each one's title, width and number of columns, and what fills those.
_CARDS: dict[Card, tuple[str, int, int, Draw]] = {
    "help": ("Controls", 880, 3, choices.draw_help),
    "engines": ("Engines", 760, 3, choices.draw_engines),
    "units": ("Units", 340, 1, choices.draw_units),
    "scenes": ("Challenges and scenes", 880, 4, files.draw_scenes),
    "save": ("Save the scene", 480, 1, files.draw_save),
    "export": ("Export", 440, 1, files.draw_export),
    "ending": ("You have won the duel", 440, 1, game.draw_ending),
}


def draw_card(ui: Widgets, screen: Screen) -> None:
    if not screen.card:
        return
    px, whole = ui.px, ui.surface.get_rect()
    title, width, count, draw = _CARDS[screen.card]

    def fill(left: int, top: int) -> int:
        room = pygame.Rect(left, top, px(width), 0)
        columns = [Column(ui, rect, screen) for rect in ui.row_of(room, count, gap=26)]
        draw(ui, columns, screen)
        return max(column.bottom for column in columns) - top

    spots = ui.spots.copy()  # The first filling only measures.
    ui.surface.set_clip((0, 0, 0, 0))
    card = pygame.Rect(0, 0, px(width + 48), fill(0, 0) + px(72))
    ui.surface.set_clip(None)
    ui.spots = [*spots, Spot("", whole, screen.close_card)]

    ui.surface.blit(_shade(whole.size))
    card.center = whole.center
    ui.sheet(card, 12, theme.FAINT)
    ui.text(title, (card.left + px(24), card.top + px(28)), size=18, face=theme.BOLD)
    ui.text("Esc closes", (card.right - px(24), card.top + px(29)), "midright", theme.MUTED, 12)
    fill(card.left + px(24), card.top + px(54))


@lru_cache(maxsize=1)
def _shade(size: tuple[int, int]) -> pygame.Surface:
    shade = pygame.Surface(size, pygame.SRCALPHA)
    shade.fill((0, 0, 0, 110))
    return shade
