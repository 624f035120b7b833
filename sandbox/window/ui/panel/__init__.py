"""The side panel: four tabs, and the buttons that are always there."""

from functools import partial

import pygame

from sandbox.window import theme
from sandbox.window.screen import TABS, Screen
from sandbox.window.ui.panel import tabs
from sandbox.window.ui.panel.build_tab import build_rows
from sandbox.window.ui.widgets import Button, Widgets

WIDTH = 280

_MARGIN, _HEAD, _FOOT, _WIDEST_GAP = 16, 52, 52, 12
_TABS = {
    "Aim": (tabs.aim_rows, "The launch"),
    "Physics": (tabs.physics_rows, "The engine, its units and its numbers"),
    "Compare": (tabs.compare_rows, "Pin lines, compare engines, and measure"),
    "Build": (build_rows, "Make a scene of your own (B)"),
}


def draw_panel(ui: Widgets, area: pygame.Rect, screen: Screen) -> None:
    px, height = ui.px, area.height / ui.scale

    def strip(top: float, tall: float) -> pygame.Rect:
        return pygame.Rect(area.left + px(_MARGIN), px(top), area.width - px(2 * _MARGIN), px(tall))

    def draw_frame() -> None:
        ui.sheet(area)
        ui.surface.fill(theme.RAISED, (area.left, area.top, 1, area.height))
        for tab, rect in zip(TABS, ui.row_of(strip(6, 32), len(TABS), gap=0), strict=True):
            ui.tab(tab, rect, partial(screen.set_tab, tab), tab == screen.tab, _TABS[tab][1])
        export = partial(screen.toggle_card, "export")
        ui.buttons(
            strip(height - 40, 28),
            Button("Save", screen.save, "One file, with the scene, physics and aim (Ctrl+S)"),
            Button("Export", export, "Code for your game, a picture or a CSV (Ctrl+E)"),
            Button("Help", partial(screen.toggle_card, "help"), "Every key (H)"),
        )

    ui.keep("panel", area, screen.tab, draw_frame)
    rows = _TABS[screen.tab][0](screen)
    gap = min((height - _HEAD - _FOOT - sum(row.height for row in rows)) / len(rows), _WIDEST_GAP)
    top = float(_HEAD)
    for place, row in enumerate(rows):
        rect, inputs = strip(top, row.height), (screen.bench.document, row.inputs)
        ui.keep(f"row {place}", rect.inflate(px(4), 0), inputs, partial(row.draw, ui, rect))
        top += row.height + gap
