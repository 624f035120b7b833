"""A close look at where the lines part: at a slowed ball, at the target, or at the landing."""

import math
from typing import NamedTuple

import numpy as np
import pygame

from sandbox.play import words
from sandbox.play.session import Session
from sandbox.play.session.fired_shot import FiredShot
from sandbox.play.session.lines import first_landing
from sandbox.play.session.measuring import nearest_on
from sandbox.scenes.scene import box_corners
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.geometry import is_inside
from sandbox.window.theme import MODEL_STYLES, LineStyle
from sandbox.window.ui.widgets import Widgets
from sandbox.window.view import bodies
from sandbox.window.view.backdrop import draw_fixture
from sandbox.window.view.labels import Labels
from sandbox.world.bounce_line import BounceLine

WIDTH, _HEIGHT = 220, 164

_LEADER = theme.faded(theme.FAINT, 0.4)
_SPANS = (0.02, 3.0, 12.0)  # Metres across: the least, with no gap to show, and the most.
_NEAR_TARGET = 0.5  # Metres.
_ROUNDING = 1e-6  # Metres. Lines closer than this are one.


class _Subject(NamedTuple):
    place: str
    at: complex
    others: list[complex]  # The matching point of each other line.


def draw_magnifier(ui: Widgets, camera: Camera, session: Session, labels: Labels) -> None:
    px, units, lines = ui.px, camera.units, _lines(session)
    place, at, others = _subject(session, [line for line, _ in lines])
    gaps = {abs(other - at) * units.metres: other for other in others}
    gaps = {gap: other for gap, other in gaps.items() if gap > _ROUNDING}
    fitting = [gap for gap in gaps if 3 * gap < _SPANS[2]]
    span = min(max(4.5 * max(fitting), _SPANS[0]), _SPANS[2]) if fitting else _SPANS[1]
    span = 1.5 ** math.ceil(math.log(span, 1.5))  # In stages, so that it does not swim.

    seen, rect = camera.to_screen(at), _place(ui, labels)
    half = complex(1, _HEIGHT / WIDTH) * max(span * camera.zoom / 2, px(6))
    ui.polygon(box_corners(seen, 2 * half, 0.0), None, theme.FAINT)
    if is_inside(seen, labels.area):
        corner = complex(rect.left if seen.real < rect.centerx else rect.right, rect.bottom)
        start = seen + half.conjugate() if seen.real < corner.real else seen - half
        ui.line(start, corner, _LEADER)
    lens = Camera(rect, units)
    lens.centre, lens.zoom = units.to_metres(at), rect.width / span
    labels.cover(rect.inflate(px(6), px(6)))
    outside = ui.surface.get_clip()
    ui.surface.set_clip(rect.clip(outside))

    def draw_lines() -> None:
        ui.surface.fill(theme.SKY, rect)
        ground = lens.to_screen(1j * session.scene.ground).imag
        horizon = min(max(ground, rect.top - 9), rect.bottom)
        ui.surface.fill(theme.EARTH, (rect.left, horizon, rect.width, rect.height + 9))
        ui.surface.fill(theme.TURF, (rect.left, horizon, rect.width, px(2)))
        for fixture in session.scene.fixtures[1:]:
            if fixture.radius or _is_near(fixture.corners, at, span / units.metres):
                draw_fixture(ui, lens, fixture)
        bodies.draw_goals(ui, lens, session)
        for line, style in lines[::-1]:
            ui.path(lens.to_screen(line.path), style)
        ui.dots(lens.to_screen(lines[0][0].points), px(2.5), lines[0][1].colour, 1)

    goals = [
        (goal.target.position(session.world.shown_time), bodies.is_lit(goal, session))
        for goal in session.world.goals
    ]
    ui.keep("magnifier", rect, (lens.view, lines, goals), draw_lines)
    if shot := session.shot_in_play:
        bodies.draw_balls(ui, lens, session, [shot.ball])
    said = f"At the {place}"
    if gaps:
        other = gaps[max(fitting) if fitting else min(gaps)]
        ui.line(lens.to_screen(at), lens.to_screen(other), theme.TEXT, 2)
        ui.dots(lens.to_screen(np.array([at, other])), px(3), theme.TEXT, 1)
        if place == "target":  # Where a ball on that line would pass.
            ui.circle(lens.to_screen(other), session.scene.ball_radius * lens.scale, theme.MUTED, 1)
        said += f": {words.gap(abs(other - at), units)} apart"
    strip = pygame.Rect(rect.left, rect.bottom - px(22), rect.width, px(22))
    ui.surface.fill(theme.PANEL, strip)
    ui.text(said, strip.center, "center", size=12)
    pygame.draw.rect(ui.surface, theme.FAINT, rect, 1)
    ui.surface.set_clip(outside)


def _lines(session: Session) -> list[tuple[BounceLine, LineStyle]]:
    """The selected line first. For a slowed ball, those that were drawn for it."""
    drawn = {model: session.lines.of(model) for model in session.lines.shown}
    if shot := _slowed_shot(session):
        drawn = shot.drawn
    pinned = zip(session.lines.pinned(session.scene.pins), theme.PIN_COLOURS, strict=False)
    models = [(line, MODEL_STYLES[model]) for model, line in reversed(drawn.items())]
    return models + [(line, LineStyle(colour)) for line, colour in pinned]


def _slowed_shot(session: Session) -> FiredShot | None:
    """The last, if time is slowed and its ball has met nothing yet."""
    world, shot = session.world, session.last_shot
    if not (shot and (world.clock.paused or world.clock.speed < 1)):
        return None
    return shot if shot.steps_shown(world.shown_time) <= shot.exact.free_steps else None


def _subject(session: Session, lines: list[BounceLine]) -> _Subject:
    first, *others = (line.points[: line.free_steps + 2] for line in lines)
    if shot := _slowed_shot(session):
        ball = shot.ball.position_at(session.world.shown_time)
        return _Subject("ball", ball, [nearest_on(points, ball) for points in (first, *others)])
    for goal in session.world.goals:
        at = nearest_on(first, goal.target.start)
        miss = (abs(at - goal.target.start) - goal.target.radius) * session.scene.units.metres
        if miss < _NEAR_TARGET and not goal.target.speed:
            return _Subject("target", at, [nearest_on(points, at) for points in others])
    at, *landings = map(first_landing, lines)
    return _Subject("line's end" if lines[0].ending == "time" else "landing", at, landings)


def _place(ui: Widgets, labels: Labels) -> pygame.Rect:
    """The top right, or as near as covers no target."""
    corner = pygame.Rect(0, 0, ui.px(WIDTH), ui.px(_HEIGHT))
    corner.topright = labels.area.right - ui.px(10), labels.area.top + ui.px(8)
    places = (corner.move(-ui.px(60) * step, 0) for step in range(corner.left // max(ui.px(60), 1)))
    return next(filter(labels.is_free, places), corner)


def _is_near(corners: tuple[complex, ...], at: complex, reach: float) -> bool:
    return abs(corners[0] - at) < reach + max(abs(corner - corners[0]) for corner in corners)
