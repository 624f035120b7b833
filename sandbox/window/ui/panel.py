"""The side panel: scene, aim, engine, physics and export."""

from functools import partial

import pygame

from sandbox.export.code import LANGUAGES
from sandbox.play.settings import AIM_SETTINGS, Setting, physics_settings
from sandbox.window import theme
from sandbox.window.screen import Screen
from sandbox.window.ui.entry import Entry
from sandbox.window.ui.widgets import Spot, Widgets

WIDTH = 280
_HEAD = 60  # A heading and its chooser.
_FIXED_HEIGHT = 232  # Of everything but the sliders' rows.


def draw_panel(ui: Widgets, area: pygame.Rect, screen: Screen, entry: Entry) -> None:
    session = screen.bench.session
    groups = AIM_SETTINGS, physics_settings(session.physics.engine)
    row_height = min((area.height / ui.scale - _FIXED_HEIGHT) / sum(map(len, groups)), 52)
    tops = (
        12.0,
        12 + _HEAD + row_height * len(groups[0]),
        12 + 2 * _HEAD + row_height * sum(map(len, groups)),
    )

    def strip(top: float, height: float) -> pygame.Rect:
        return pygame.Rect(area.left + ui.px(16), ui.px(top), area.width - ui.px(32), ui.px(height))

    def draw_frame() -> None:
        ui.sheet(area)
        ui.surface.fill(theme.RAISED, (area.left, area.top, 1, area.height))
        engine = "Engine, set by the challenge" if session.challenge_run else "Engine"
        for words, top in zip(
            ("Scene", engine, "Copy the line and the aim as code"), tops, strict=True
        ):
            ui.heading(words, strip(top, 22).midleft)
        ui.chooser(
            "scene",
            session.scene.title,
            strip(tops[0] + 22, 30),
            partial(screen.toggle_card, "scenes"),
        )
        title = session.physics.preset.title
        ui.chooser(
            "engine", title, strip(tops[1] + 22, 30), screen.list_engines, not session.challenge_run
        )
        _draw_buttons(ui, strip(tops[2] + 22, 28), screen)

    ui.keep("panel", area, (session, session.physics.engine), draw_frame)
    for group, top, is_free in zip(groups, tops, (True, not session.challenge_run), strict=False):
        for place, setting in enumerate(group):
            row = strip(top + _HEAD + place * row_height, row_height)
            typed = (entry.text, entry.is_untouched) if entry.setting is setting else None
            inputs = setting, session.value(setting), typed, is_free
            draw = partial(_draw_setting, ui, row, screen, entry, setting, is_free)
            ui.keep(setting.name, row.inflate(ui.px(8), 0), inputs, draw)


def _draw_buttons(ui: Widgets, row: pygame.Rect, screen: Screen) -> None:
    for (name, language), rect in zip(
        LANGUAGES.items(), ui.row_of(row, len(LANGUAGES)), strict=True
    ):
        ui.button(language.title, rect, partial(screen.copy_code, name))
    reset, reference, help_ = ui.row_of(row.move(0, ui.px(36)), 3)
    ui.button("Retry" if screen.bench.session.challenge_run else "Reset", reset, screen.bench.reset)
    ui.button("Reference", reference, screen.bench.fire_reference)
    ui.button("Help", help_, partial(screen.toggle_card, "help"))


def _draw_setting(
    ui: Widgets, row: pygame.Rect, screen: Screen, entry: Entry, setting: Setting, is_free: bool
) -> None:
    px, value = ui.px, screen.bench.session.value(setting)
    field = pygame.Rect(row.right - px(72), row.top, px(72), px(20))
    label = ui.text(
        setting.label,
        (row.left, field.centery),
        colour=theme.TEXT if is_free else theme.MUTED,
        size=12.5,
    )
    ui.text(setting.unit, (label.right + px(6), field.centery + 1), colour=theme.MUTED, size=10.5)

    is_typing = entry.setting is setting
    ui.box(field, theme.RAISED, 4, theme.ACCENT if is_typing else None)
    words = f"{value:.4g}"
    if is_typing:
        words = entry.text[-8:] + ("" if entry.is_untouched else "_")
    colour = (
        theme.ACCENT if is_typing and entry.is_untouched else theme.TEXT if is_free else theme.MUTED
    )
    ui.text(words, (field.right - px(5), field.centery), "midright", colour, 11.5, theme.MONO)
    ui.spots.append(Spot(f"{setting.name} field", field, partial(entry.begin, setting)))

    track = pygame.Rect(row.left + px(4), field.bottom + px(5), row.width - px(8), px(4))
    ui.slider(
        f"{setting.name} slider",
        track,
        setting.share(value),
        lambda share: screen.bench.set_value(setting, setting.value_at(share)),
        theme.ACCENT if is_free else theme.FAINT,
    )
