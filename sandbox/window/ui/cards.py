"""The cards that open over the window: help, the scene list and the engine list."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame

from sandbox.engines.presets import ENGINES
from sandbox.play.settings import WINDOW_ENGINES
from sandbox.window import theme
from sandbox.window.keys import GROUPS
from sandbox.window.screen import Screen
from sandbox.window.ui.widgets import Command, Spot, Widgets

_FIGURES = (
    "Under the field, “Strays by” is how far each line would be from a real ball on the present "
    "aim, up to its first contact. “Ball is off by” is measured live on the last ball fired."
)


class _Option(NamedTuple):
    title: str
    note: str
    choose: Command
    is_current: bool


def draw_card(ui: Widgets, screen: Screen) -> None:
    if not screen.card:
        return
    ui.spots.append(Spot("", ui.surface.get_rect(), partial(screen.toggle_card, None)))
    ui.surface.blit(_shade(ui.surface.get_size()))
    if screen.card == "help":
        _draw_help(ui)
    elif screen.card == "scenes":
        scenes = [
            _Option(
                scene.title,
                "won"
                if index in screen.bench.won
                else f"{scene.challenge.shots} shots"
                if scene.challenge
                else "",
                partial(screen.bench.open_scene, index),
                index == screen.bench.scene_index,
            )
            for index, scene in enumerate(screen.bench.scenes)
        ]
        _draw_list(ui, "Scenes", scenes)
    else:
        engines = [
            _Option(
                preset.title,
                "from its docs or source; not run"
                if preset.not_run
                else "recorded from the engine",
                partial(screen.choose_engine, name),
                name == screen.bench.session.physics.engine,
            )
            for name, preset in ENGINES.items()
            if name in WINDOW_ENGINES
        ]
        _draw_list(ui, "Engines", engines)


@lru_cache(maxsize=1)
def _shade(size: tuple[int, int]) -> pygame.Surface:
    shade = pygame.Surface(size, pygame.SRCALPHA)
    shade.fill((0, 0, 0, 110))
    return shade


def _open(ui: Widgets, title: str, width: float, height: float) -> pygame.Rect:
    """Draws an empty card, and returns the room inside it."""
    px = ui.px
    card = pygame.Rect(0, 0, px(width), px(height + 70))
    card.center = ui.surface.get_rect().center
    ui.sheet(card, 12, theme.FAINT)
    ui.text(title, (card.left + px(24), card.top + px(28)), size=18, face=theme.BOLD)
    ui.text("Esc closes", (card.right - px(24), card.top + px(29)), "midright", theme.MUTED, 12)
    return pygame.Rect(card.left + px(14), card.top + px(54), card.width - px(28), px(height))


def _draw_list(ui: Widgets, title: str, options: Sequence[_Option]) -> None:
    px = ui.px
    room = _open(ui, title, 440, 28 * len(options))
    for place, option in enumerate(options):
        row = pygame.Rect(room.left, room.top + px(28 * place), room.width, px(26))
        ui.hotspot(option.title, row, option.choose, option.is_current)
        colour = theme.ACCENT if option.is_current else theme.TEXT
        ui.text(option.title, (row.left + px(10), row.centery), colour=colour, size=14)
        colour = theme.ACCENT if option.note == "won" else theme.MUTED
        ui.text(option.note, (row.right - px(10), row.centery), "midright", colour, 12)


def _draw_help(ui: Widgets) -> None:
    px, groups = ui.px, list(GROUPS.items())
    room = _open(ui, "Controls", 720, 432)
    ui.text(
        _FIGURES,
        (room.left + px(10), room.bottom),
        "bottomleft",
        theme.MUTED,
        12,
        wrap=room.width - px(20),
    )
    for column, half in enumerate((groups[:3], groups[3:])):
        x, y = room.left + px(10 + 350 * column), room.top + px(10)
        for name, bindings in half:
            ui.text(name, (x, y), colour=theme.ACCENT, size=12, face=theme.BOLD)
            for binding in bindings:
                y += px(22)
                ui.text(binding.caption, (x, y), face=theme.BOLD)
                ui.text(binding.meaning, (x + px(98), y), colour=theme.MUTED)
            y += px(34)
