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
from sandbox.window.ui.widgets import Command, Spot, Widgets


class Row(NamedTuple):
    height: float
    inputs: object
    draw: Callable[[Widgets, pygame.Rect], object]


class Button(NamedTuple):
    words: str
    click: Command
    tip: str
    is_on: bool = False


def buttons(*each: Button) -> Row:
    def draw(ui: Widgets, rect: pygame.Rect) -> None:
        for button, place in zip(each, ui.row_of(rect, len(each)), strict=True):
            ui.button(button.words, place, button.click, button.is_on, button.tip)

    return Row(28, [(button.words, button.is_on) for button in each], draw)


def check(words: str, click: Command, tip: str, is_on: bool) -> Row:
    return Row(22, (words, is_on), lambda ui, rect: ui.check(words, rect, click, is_on, tip))


def chooser(name: str, words: str, click: Command, tip: str, is_free: bool = True) -> Row:
    return Row(
        28,
        (name, words, is_free),
        lambda ui, rect: ui.chooser(name, words, rect, click, tip, is_free),
    )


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
        colour = theme.ACCENT if is_free else theme.FAINT
        ui.slider(f"{setting.name} slider", track, setting.share(value), slide, colour)

    return Row(34, (setting, value, is_free, _typing(screen, setting.name)), draw)


def numbers(screen: Screen, *settings: Setting) -> Row:
    """One or two, side by side, with no sliders."""

    def draw(ui: Widgets, rect: pygame.Rect) -> None:
        for setting, place in zip(settings, ui.row_of(rect, 2, gap=10), strict=False):
            _draw_number(ui, place, screen, setting, True, width=56)

    return Row(
        20, [(one, _value(screen, one), _typing(screen, one.name)) for one in settings], draw
    )


def text(screen: Screen, name: str, words: str, accept: Callable[[str], object]) -> Row:
    def draw(ui: Widgets, rect: pygame.Rect) -> None:
        ui.text(name.capitalize(), rect.midleft, size=12.5)
        box = pygame.Rect(rect.left + ui.px(48), rect.top, rect.width - ui.px(48), rect.height)
        shown = ui.fitted(words, box.width - ui.px(10), 11.5, theme.MONO)
        _draw_field(ui, box, screen, name, shown, lambda: Entry(name, words, accept), theme.TEXT)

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

    def entry() -> Entry:
        return Entry(
            setting.name, f"{value:.6g}", lambda typed: _set(screen, setting, typed_number(typed))
        )

    shown = f"{value:.0f}" if abs(value) >= 1000 else f"{round(value, 9) + 0.0:.4g}"
    _draw_field(ui, box, screen, setting.name, shown, entry, colour)


def _draw_field(
    ui: Widgets,
    box: pygame.Rect,
    screen: Screen,
    name: str,
    words: str,
    entry: Callable[[], Entry],
    colour: theme.Colour,
) -> None:
    if screen.entry and screen.entry.name == name:
        screen.entry.draw(ui, box)
        return
    ui.box(box, theme.HOVER if box.collidepoint(ui.pointer) else theme.RAISED, 4)
    ui.text(words, (box.right - ui.px(5), box.centery), "midright", colour, 11.5, theme.MONO)
    ui.spots.append(
        Spot(f"{name} field", box, lambda: setattr(screen, "entry", entry()), tip="Click to type")
    )


def _typing(screen: Screen, name: str) -> object:
    entry = screen.entry
    return (entry, entry.look, entry.error) if entry and entry.name == name else None


def _value(screen: Screen, setting: Setting) -> float:
    return (
        screen.builder.value_of(setting)
        if setting.of == "body"
        else tuning.value_of(screen.bench, setting)
    )


def _set(screen: Screen, setting: Setting, value: float, gesture: object = None) -> None:
    change = (
        screen.builder.set_value
        if setting.of == "body"
        else partial(tuning.set_value, screen.bench)
    )
    change(setting, value, gesture)
