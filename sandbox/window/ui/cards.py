"""The cards that open over the window."""

from collections.abc import Callable
from functools import lru_cache, partial

import pygame

from sandbox.window import theme
from sandbox.window.screen import Card, Screen
from sandbox.window.ui import choice_cards, file_cards
from sandbox.window.ui.widgets import Spot, Widgets

# Each one's title, the room that it needs, and what draws in that room.
_CARDS: dict[Card, tuple[str, int, int, Callable[[Widgets, pygame.Rect, Screen], None]]] = {
    "help": ("Controls", 880, 410, choice_cards.draw_help),
    "engines": ("Engines", 760, 290, choice_cards.draw_engines),
    "units": ("Units", 340, 250, choice_cards.draw_units),
    "scenes": ("Scenes", 680, 470, file_cards.draw_scenes),
    "save": ("Save the scene", 480, 150, file_cards.draw_save),
    "export": ("Export", 440, 380, file_cards.draw_export),
}


def draw_card(ui: Widgets, screen: Screen) -> None:
    if not screen.card:
        return
    px, whole = ui.px, ui.surface.get_rect()
    title, width, height, draw = _CARDS[screen.card]
    ui.spots.append(Spot("", whole, partial(screen.toggle_card, None)))
    ui.surface.blit(_shade(whole.size))
    card = pygame.Rect(0, 0, px(width + 48), px(height + 74))
    card.center = whole.center
    ui.sheet(card, 12, theme.FAINT)
    ui.text(title, (card.left + px(24), card.top + px(28)), size=18, face=theme.BOLD)
    ui.text("Esc closes", (card.right - px(24), card.top + px(29)), "midright", theme.MUTED, 12)
    draw(ui, pygame.Rect(card.left + px(24), card.top + px(54), px(width), px(height)), screen)


@lru_cache(maxsize=1)
def _shade(size: tuple[int, int]) -> pygame.Surface:
    shade = pygame.Surface(size, pygame.SRCALPHA)
    shade.fill((0, 0, 0, 110))
    return shade
