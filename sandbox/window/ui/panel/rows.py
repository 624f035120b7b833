"""The rows that the panel's tabs are made of. Each is drawn again only when its inputs change."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from sandbox.arguments import typed_number
from sandbox.play.commands import tuning
from sandbox.play.settings import Setting
from sandbox.window import theme
from sandbox.window.screen import Screen
from sandbox.window.ui.entry import Entry
from sandbox.window.ui.widgets import Button, Command, Spot, Widgets


class Row(NamedTuple):
    height: float
    inputs: object
    draw: Callable[[Widgets, pygame.Rect], object]


def buttons(*each: Button) -> Row:
    looks = [(button.words, button.is_on) for button in each]
    return Row(28, looks, lambda ui, rect: ui.buttons(rect, *each))


def check(words: str, click: Command, tip: str, is_on: bool) -> Row:
    return Row(22, (words, is_on), lambda ui, rect: ui.check(words, rect, click, is_on, tip))


def chooser(name: str, words: str, click: Command, tip: str, is_free: bool = True) -> Row:
    looks = name, words, is_free
    return Row(28, looks, lambda ui, rect: ui.chooser(name, words, rect, click, tip, is_free))


def caption(words: str, lines: int = 1) -> Row:
    def draw(ui: Widgets, rect: pygame.Rect) -> None:
        ui.text(words, rect.bottomleft, "bottomleft", theme.MUTED, 12, wrap=rect.width)

    return Row(16 * lines + 4, words, draw)


def slider(screen: Screen, setting: Setting, is_free: bool = True) -> Row:
    value = _value(screen, setting)

    def slide(share: float, gesture: object) -> None:
        _set(screen, setting, setting.value_at(share), gesture)

    def draw(ui: Widgets, rect: pygame.Rect) -> None:
        px = ui.px
        _draw_number(ui, pygame.Rect(rect.topleft, (rect.width, px(20))), screen, setting, is_free)
        track = pygame.Rect(rect.left + px(5), rect.top + px(25), rect.width - px(10), px(4))
        ui.slider(f"{setting.name} slider", track, setting.share(value), slide, is_free)

    return Row(34, (setting, value, is_free, _typing(screen, setting.name)), draw)


def numbers(screen: Screen, *settings: Setting) -> Row:
    """One or two, side by side, with no sliders."""

    def draw(ui: Widgets, rect: pygame.Rect) -> None:
        for setting, place in zip(settings, ui.row_of(rect, 2, gap=10), strict=False):
            _draw_number(ui, place, screen, setting, True, width=56)

    looks = [(one, _value(screen, one), _typing(screen, one.name)) for one in settings]
    return Row(20, looks, draw)


def text(screen: Screen, name: str, words: str, accept: Callable[[str], object]) -> Row:
    def draw(ui: Widgets, rect: pygame.Rect) -> None:
        ui.text(name.capitalize(), rect.midleft, size=12.5)
        box = pygame.Rect(rect.left + ui.px(48), rect.top, rect.width - ui.px(48), rect.height)
        shown = ui.fitted(words, box.width - ui.px(10), 11.5, theme.MONO)
        _draw_field(ui, box, screen, Entry(name, words, accept), shown, theme.TEXT)

    return Row(20, (name, words, _typing(screen, name)), draw)


def _draw_number(
    ui: Widgets, rect: pygame.Rect, screen: Screen, setting: Setting, is_free: bool, width: int = 72
) -> None:
    px, value = ui.px, _value(screen, setting)
    colour = theme.TEXT if is_free else theme.MUTED
    label = ui.text(setting.label, rect.midleft, colour=colour, size=12.5)
    box = pygame.Rect(rect.right - px(width), rect.top, px(width), rect.height)
    unit = ui.fitted(setting.unit, box.left - label.right - px(8), 10.5) if setting.unit else ""
    ui.text(unit, (label.right + px(6), rect.centery + 1), colour=theme.MUTED, size=10.5)
    ui.explain(rect, setting.tip)

    def accept(typed: str) -> None:
        _set(screen, setting, typed_number(typed))

    shown = f"{value:.0f}" if abs(value) >= 1000 else f"{round(value, 9) + 0.0:.4g}"
    _draw_field(ui, box, screen, Entry(setting.name, f"{value:.6g}", accept), shown, colour)


def _draw_field(
    ui: Widgets, box: pygame.Rect, screen: Screen, entry: Entry, shown: str, ink: theme.Colour
) -> None:
    """A click starts `entry`."""
    if screen.entry and screen.entry.name == entry.name:
        screen.entry.draw(ui, box)
        return
    ui.box(box, theme.HOVER if box.collidepoint(ui.pointer) else theme.RAISED, 4)
    ui.text(shown, (box.right - ui.px(5), box.centery), "midright", ink, 11.5, theme.MONO)
    start = partial(setattr, screen, "entry", entry)
    ui.spots.append(Spot(f"{entry.name} field", box, start, tip="Click to type"))


def _typing(screen: Screen, name: str) -> object:
    entry = screen.entry
    return (entry, entry.look, entry.error) if entry and entry.name == name else None


def _value(screen: Screen, setting: Setting) -> float:
    if setting.of == "body":
        return screen.builder.value_of(setting)
    return tuning.value_of(screen.bench, setting)


def _set(screen: Screen, setting: Setting, value: float, gesture: object = None) -> None:
    if setting.of == "body":
        screen.builder.set_value(setting, value, gesture)
    else:
        tuning.set_value(screen.bench, setting, value, gesture)
