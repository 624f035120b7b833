"""Under the field: the legend, the plot of each model's error, and the engine's step."""

from functools import partial

import numpy as np
import pygame

from sandbox.ballistics.models import MODELS
from sandbox.numeric import Array
from sandbox.play import words
from sandbox.play.session import Session
from sandbox.scenes.units import Units
from sandbox.window import theme
from sandbox.window.screen import Screen
from sandbox.window.theme import MODEL_STYLES
from sandbox.window.ui.entry import Entry
from sandbox.window.ui.widgets import Widgets

HEIGHT = 156
_DECADES = (-16, 3)  # The ends of the plot's axis, which is logarithmic throughout.
_LONGEST_FIGURE = 9  # Characters.
_TICKS = {-15: "1e-15", -12: "1e-12", -9: "1e-9", -6: "1e-6", -3: "0.001", 0: "1", 3: "1000"}
_MODEL_TIPS = {
    "discrete": "Takes the very steps that the engine does, so the ball stays on it",
    "continuous": (
        "The textbook's exact answer for linear drag. It knows nothing of steps, so it "
        "strays more as they get longer"
    ),
    "parabola": "The school formula, with no drag and no steps. Most aim lines in games are this",
    "ode": (
        "The equation with linear and quadratic drag, solved finely. Still not what an engine does"
    ),
}
_COLUMNS = {
    "Strays by up to": (
        "How far this line would be from a real ball on the present aim, before its first contact"
    ),
    "Ball is off by": "How far the last ball fired is from this line, measured as it flies",
}
_PLOT_POINTS = 40
_REDRAW_SECONDS = 0.08  # Figures that change more often than this cannot be read.


def draw_dock(ui: Widgets, area: pygame.Rect, screen: Screen) -> None:
    session, px = screen.session, ui.px
    if screen.entry and screen.entry.name == "step":
        _draw_step_editor(ui, area, screen.entry)
        return
    legend_width = px(520 if area.width >= px(900) else 370)
    legend = pygame.Rect(area.left + px(10), area.top + px(8), legend_width, px(116))
    left = legend.right + px(56)
    plot = pygame.Rect(left, legend.top + px(24), area.right - left - px(16), px(84))

    def draw_frame() -> None:
        ui.sheet(area)
        ui.surface.fill(theme.RAISED, (area.left, area.top, area.width, 1))
        _draw_legend(ui, legend, screen)
        _draw_axes(ui, plot, session.scene.units)
        foot = pygame.Rect(px(10), area.bottom - px(27), area.width - px(20), px(23))
        _draw_step(ui, foot, screen)

    lines, shot, clock = session.lines, session.last_shot, session.world.clock
    frame = lines, lines.model, lines.overlay, session.physics.step_text
    now = session.world.shown_time

    def draw() -> None:
        ui.keep("dock frame", area, frame, draw_frame)
        errors = shot.errors(now) if shot else {}
        _draw_figures(ui, legend, session, errors)
        _draw_plot(ui, plot, session, errors)

    moment: object = now * session.scene.terms.tick / clock.speed // _REDRAW_SECONDS
    if clock.paused or session.is_building:
        moment = now, session.readouts and session.readouts.strays
    ui.keep("dock", area, (frame, shot, moment), draw)


def _draw_step(ui: Widgets, row: pygame.Rect, screen: Screen) -> None:
    px, step = ui.px, screen.session.physics.step_text
    tip = "What the engine does to the ball in each step. Click to type or paste your own"
    ui.hotspot("step", row, screen.edit_step, tip=tip)
    label = ui.small_text("Each step", (row.left + px(6), row.centery))
    edit = ui.text("Edit", row.move(-px(8), 0).midright, "midright", theme.ACCENT, 12, theme.BOLD)
    step = ui.fitted(step, edit.left - label.right - px(20), 11.5, theme.MONO)
    ui.text(step, (label.right + px(10), row.centery), size=11.5, face=theme.MONO)


def _draw_step_editor(ui: Widgets, area: pygame.Rect, entry: Entry) -> None:
    px = ui.px
    ui.sheet(area)
    inner, row = area.inflate(-px(28), 0), area.top + px(15)
    ui.small_text(
        "Each step: type or paste your update, with x, v, g, dt and drag", (inner.left, row)
    )
    ui.small_text(
        "Enter keeps it  ·  Shift+Enter adds a line  ·  Esc", (inner.right, row), "midright"
    )
    entry.draw(ui, pygame.Rect(inner.left, area.top + px(28), inner.width, px(90)))
    below = inner.left, area.top + px(121)
    ui.text(entry.error, below, "topleft", theme.WARNING, 12, wrap=inner.width)


def _row(ui: Widgets, legend: pygame.Rect, number: int) -> pygame.Rect:
    return pygame.Rect(legend.left, legend.top + ui.px(23 * number), legend.width, ui.px(22))


def _columns(ui: Widgets, row: pygame.Rect) -> list[tuple[int, int]]:
    return [(row.right - ui.px(inset), row.centery) for inset in (96, 8)]


def _draw_legend(ui: Widgets, area: pygame.Rect, screen: Screen) -> None:
    lines, px, head = screen.session.lines, ui.px, _row(ui, area, 0)
    overlay, tip = pygame.Rect(head.topleft, (px(150), head.height)), "Draws all four at once (O)"
    ui.check("Overlay all models", overlay, lines.toggle_overlay, lines.overlay, tip)
    for (title, tip), at in zip(_COLUMNS.items(), _columns(ui, head), strict=True):
        ui.explain(ui.small_text(title, at, "midright"), tip)

    for number, (model, meaning) in enumerate(MODELS.items(), 1):
        row, style = _row(ui, area, number), MODEL_STYLES[model]
        if model not in lines.models:
            style = style._replace(colour=theme.FAINT)
        x, y = row.midleft
        choose = partial(lines.set_model, model)
        ui.hotspot(model, row, choose, model == lines.model, _MODEL_TIPS[model])
        ui.text(str(number), (x + px(11), y), "center", theme.MUTED, 12, theme.BOLD)
        ui.path(np.array([x + px(28), x + px(72)]) + 1j * y, style)
        ui.text(model, (x + px(82), y), colour=style.colour, face=theme.BOLD)
        if area.width > px(500):
            ui.text(meaning, (x + px(166), y), colour=theme.MUTED, size=12)


def _draw_figures(
    ui: Widgets, legend: pygame.Rect, session: Session, errors: dict[str, Array]
) -> None:
    strays = session.readouts.strays if session.readouts else {}
    for number, model in enumerate(MODELS, 1):
        latest = errors[model][-1] if len(errors.get(model, ())) else None
        figures = (strays.get(model), latest) if model in session.lines.models else (None, None)
        for distance, at in zip(figures, _columns(ui, _row(ui, legend, number)), strict=True):
            said = "–" if distance is None else words.gap(distance, session.scene.units)
            if len(said) > _LONGEST_FIGURE:  # The plot beside it has the unit.
                said = said.split()[0]
            ui.text(said, at, "midright", theme.TEXT, 12, theme.MONO)


def _draw_axes(ui: Widgets, area: pygame.Rect, units: Units) -> None:
    title = f"The last ball's distance from each line, {units.symbol}"
    ui.small_text(title, (area.left - ui.px(40), area.top - ui.px(13)))
    ui.explain(area, "Each rule is 1,000 times the one below. Near the bottom is only rounding")
    for decade, label in _TICKS.items():
        y = area.bottom - round(area.height * float(np.interp(decade, _DECADES, (0, 1))))
        ui.surface.fill(theme.RAISED, (area.left, y, area.width, 1))
        ui.text(label, (area.left - ui.px(5), y), "midright", theme.MUTED, 10)


def _draw_plot(ui: Widgets, area: pygame.Rect, session: Session, errors: dict[str, Array]) -> None:
    if not (shot := session.last_shot):
        ui.small_text("Fire a shot to measure it", area.move(0, ui.px(15)).center, "center")
        return
    steps = max(shot.exact.free_steps, *map(len, errors.values()), 1)
    stride, dt = steps // _PLOT_POINTS + 1, shot.ball.physics.dt

    def draw_curves() -> None:
        for model, distances in reversed(errors.items()):
            if len(starts := np.arange(1, len(distances), stride)):
                worst = np.maximum.reduceat(distances, starts)  # So that thinning hides nothing.
                heights = np.interp(np.log10(worst + 1e-20), _DECADES, (0, 1))
                points = starts * (area.width / steps) - heights * (1j * area.height)
                ui.path(complex(*area.bottomleft) + points, MODEL_STYLES[model])

    # Redrawn when it gains a point, or at each single step.
    shown = min(shot.steps_shown(session.world.shown_time), steps + stride)
    progress = shown if session.world.clock.paused else (shown - 1) // stride
    ui.keep("plot", area.inflate(ui.px(6), ui.px(6)), (shot, stride, progress), draw_curves)
    duration = words.duration(steps * dt, session.scene.terms)
    ui.text(duration, (area.right, area.bottom + ui.px(8)), "midright", theme.MUTED, 10)
