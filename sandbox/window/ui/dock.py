"""Under the field: the legend, the plot of each model's error, and the engine's step."""

from functools import partial

import numpy as np
import pygame

from sandbox.ballistics.models import MODELS
from sandbox.engines.physics import Physics
from sandbox.numeric import Array
from sandbox.play.session import Session
from sandbox.window import theme
from sandbox.window.screen import Screen
from sandbox.window.theme import MODEL_STYLES, metres
from sandbox.window.ui.widgets import Widgets

HEIGHT = 156
# The plot's axis is logarithmic, with most of its height given to what the eye could see.
_DECADES, _HEIGHTS = (-16, -3, 2), (0.0, 0.46, 1.0)
_TICKS = {-15: "1e-15 m", -9: "1 nm", -3: "1 mm", -1: "10 cm", 1: "10 m"}
_PLOT_POINTS = 40


def draw_dock(ui: Widgets, area: pygame.Rect, screen: Screen) -> None:
    session, px = screen.bench.session, ui.px
    legend_width = px(520 if area.width >= px(900) else 370)
    legend = pygame.Rect(area.left + px(10), area.top + px(8), legend_width, px(116))
    left = legend.right + px(62)
    plot = pygame.Rect(left, legend.top + px(22), area.right - left - px(16), px(90))

    def draw_frame() -> None:
        ui.sheet(area)
        ui.surface.fill(theme.RAISED, (area.left, area.top, area.width, 1))
        _draw_legend(ui, legend, screen)
        _draw_axes(ui, plot)
        _draw_rule(ui, (area.left + px(16), area.bottom - px(15)), session.physics)

    inputs = session, session.lines.model, session.lines.overlay, session.physics.engine
    ui.keep("dock", area, inputs, draw_frame)
    errors = session.comparisons[-1].errors(session.world.shown_time) if session.comparisons else {}
    _draw_figures(ui, legend, session, errors)
    _draw_plot(ui, plot, session, errors)


def _draw_rule(ui: Widgets, at: tuple[int, int], physics: Physics) -> None:
    label = ui.heading("Each step", at)
    ui.text(physics.step_text, (label.right + ui.px(10), at[1]), size=11.5, face=theme.MONO)


def _row(ui: Widgets, legend: pygame.Rect, number: int) -> pygame.Rect:
    return pygame.Rect(legend.left, legend.top + ui.px(23 * number), legend.width, ui.px(22))


def _columns(ui: Widgets, row: pygame.Rect) -> list[tuple[int, int]]:
    return [(row.right - ui.px(inset), row.centery) for inset in (96, 8)]


def _draw_legend(ui: Widgets, area: pygame.Rect, screen: Screen) -> None:
    session, px, head = screen.bench.session, ui.px, _row(ui, area, 0)
    ui.hotspot(
        "overlay",
        pygame.Rect(head.topleft, (px(160), head.height)),
        partial(screen.bench.toggle, "overlay"),
    )
    tick = pygame.Rect(head.left + px(5), head.centery - px(6), px(12), px(12))
    ui.box(tick, theme.ACCENT if session.lines.overlay else theme.PANEL, 3, theme.MUTED)
    ui.text("Overlay all models (O)", (head.left + px(28), head.centery), size=12)
    for words, at in zip(("Strays by up to", "Ball is off by"), _columns(ui, head), strict=True):
        ui.heading(words, at, "midright")

    for number, (model, meaning) in enumerate(MODELS.items(), 1):
        row, style = _row(ui, area, number), MODEL_STYLES[model]
        if model not in session.lines.models:
            style = style._replace(colour=theme.FAINT)
        ui.hotspot(
            model, row, partial(session.lines.set_model, model), model == session.lines.model
        )
        ui.text(
            str(number), (row.left + px(11), row.centery), "center", theme.MUTED, 12, theme.BOLD
        )
        ui.path(np.array([row.left + px(28), row.left + px(72)]) + 1j * row.centery, style)
        ui.text(model, (row.left + px(82), row.centery), colour=style.colour, face=theme.BOLD)
        if area.width > px(500):
            ui.text(meaning, (row.left + px(166), row.centery), colour=theme.MUTED, size=12)


def _draw_figures(
    ui: Widgets, legend: pygame.Rect, session: Session, errors: dict[str, Array]
) -> None:
    strays = session.readouts.strays if session.readouts else {}
    for number, model in enumerate(MODELS, 1):
        latest = errors[model][-1] if len(errors.get(model, ())) else None
        columns = _columns(ui, _row(ui, legend, number))
        for distance, at in zip((strays.get(model), latest), columns, strict=True):
            words = (
                metres(distance) if model in session.lines.models and distance is not None else "–"
            )
            ui.text(words, at, "midright", theme.TEXT, 12, theme.MONO)


def _draw_axes(ui: Widgets, area: pygame.Rect) -> None:
    ui.heading(
        "The last ball's distance from each line", (area.left - ui.px(46), area.top - ui.px(11))
    )
    for decade, words in _TICKS.items():
        y = area.bottom - round(area.height * float(np.interp(decade, _DECADES, _HEIGHTS)))
        ui.surface.fill(theme.RAISED, (area.left, y, area.width, 1))
        ui.text(words, (area.left - ui.px(5), y), "midright", theme.MUTED, 10)


def _draw_plot(ui: Widgets, area: pygame.Rect, session: Session, errors: dict[str, Array]) -> None:
    if not errors:
        ui.text(
            "Fire a shot to measure it", area.move(0, ui.px(15)).center, "center", theme.MUTED, 12
        )
        return
    comparison = session.comparisons[-1]
    steps = max(comparison.exact.free_steps, *map(len, errors.values()), 1)
    stride, dt = steps // _PLOT_POINTS + 1, comparison.ball.physics.dt

    def draw_curves() -> None:
        for model, distances in reversed(errors.items()):
            if len(starts := np.arange(1, len(distances), stride)):
                worst = np.maximum.reduceat(distances, starts)  # So that thinning hides nothing.
                heights = np.interp(np.log10(worst + 1e-20), _DECADES, _HEIGHTS)
                points = starts * (area.width / steps) - heights * (1j * area.height)
                ui.path(complex(*area.bottomleft) + points, MODEL_STYLES[model])

    # Redrawn when it gains a point, or at each single step.
    shown = min(comparison.steps_shown(session.world.shown_time), steps + stride)
    progress = shown if session.world.clock.paused else (shown - 1) // stride
    ui.keep("plot", area.inflate(ui.px(6), ui.px(6)), (comparison, stride, progress), draw_curves)
    ui.text(
        f"{steps * dt:.1f} s", (area.right, area.bottom + ui.px(8)), "midright", theme.MUTED, 10
    )
