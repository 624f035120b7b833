"""What the mouse is doing on the field: pointing the cannon, measuring, or building."""

import cmath
import math

import numpy as np

from sandbox.play import words
from sandbox.play.commands.handles import REACH, handles_of, outline
from sandbox.play.session import Session
from sandbox.scenes.editing import CANNON, GROUND
from sandbox.scenes.scene import Scene
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.painter import Painter
from sandbox.window.ui.widgets import Widgets
from sandbox.window.view.labels import Labels

_POINTING = theme.faded(theme.MUTED, 0.6)


def draw_pointing(ui: Widgets, camera: Camera, session: Session) -> None:
    """A thread from the cannon to the pointer, whose length is the power."""
    if session.cannon.is_trying:
        ui.line(camera.to_screen(session.cannon.muzzle), complex(*ui.pointer), _POINTING)


def draw_tape(
    painter: Painter, camera: Camera, start: complex, end: complex, labels: Labels
) -> None:
    a, b, units = camera.to_screen(start), camera.to_screen(end), camera.units
    across = cmath.rect(painter.px(6), cmath.phase(b - a) + math.pi / 2)
    for ends in ((a, b), (a - across, a + across), (b - across, b + across)):
        painter.line(*ends, theme.WARNING, 2)
    x, y = (words.figure(part, units) for part in ((end - start).real, (end - start).imag))
    labels.add(f"{words.gap(abs(end - start), units)}  ·  x {x}, y {y}", (a + b) / 2, theme.WARNING)


def draw_selection(
    painter: Painter, camera: Camera, scene: Scene, place: int | None, labels: Labels
) -> None:
    if place is None:
        return
    corners, radius = outline(scene, place)
    points = [camera.to_screen(corner) for corner in corners]
    if place == GROUND:
        painter.path(
            np.array([0, camera.field.width]) + 1j * points[-1].imag, theme.LineStyle(theme.TEXT), 3
        )
    elif radius:
        ring = painter.px(24) if place == CANNON else radius * camera.scale + 2
        painter.circle(points[0], ring, theme.ACCENT, 2)
    else:
        painter.polygon(points, None, theme.ACCENT, 2)
    for name, point in handles_of(scene, place, REACH * painter.scale / camera.scale).items():
        at = camera.to_screen(point)
        labels.keep_clear(at, painter.px(8))
        if name == "turn":
            middle = sum(points) / len(points)
            edge = abs(points[2] - points[1]) / 2
            painter.line(middle + (at - middle) * edge / abs(at - middle), at, theme.ACCENT)
            painter.circle(at, painter.px(6), theme.ACCENT)
            painter.circle(at, painter.px(3), theme.PANEL)
        else:
            square = [at + painter.px(4) * (1 + 1j) * 1j**turn for turn in range(4)]
            painter.polygon(square, theme.TEXT, theme.PANEL)
