"""Arrows for the velocity, and for all that changes it."""

import math

import numpy as np

from sandbox.play import words
from sandbox.play.session import Session
from sandbox.play.session.measuring import accelerations
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.geometry import is_inside
from sandbox.window.painter import Painter
from sandbox.window.view.labels import Labels

_COLOURS = {"gravity": theme.ACCENT, "drag": theme.WARNING, "force": theme.STONE_EDGE}
_UNIT, _LONGEST = 0.05, 0.3  # Of the field's height: the arrow for 1 m/s or m/s², and any arrow.
_LEAST = 1e-6
_ALONG = np.linspace(0, 1, 10)


def draw_vectors(painter: Painter, camera: Camera, session: Session, labels: Labels) -> None:
    """On the latest ball while it flies, and otherwise part of the way along the line."""
    now, terms = session.world.shown_time, session.scene.terms
    line, physics = session.lines.of(session.lines.model), session.physics
    row = line.free_steps // 3
    position, velocity = complex(line.points[row]), complex(*line.velocities[row])
    if shot := session.last_shot:
        ball, row = shot.ball, shot.ball.row_at(now)
        if 0 < row <= ball.flown_steps and now <= ball.times[-1] + 1e-9:
            physics = ball.physics
            position, velocity = ball.position_at(now), ball.velocities[row - 1]
    start, room = camera.to_screen(position), labels.area.inflate(-painter.px(16), -painter.px(16))
    if not is_inside(start, room):
        return
    painter.circle(start, painter.px(5), theme.TEXT, 2)

    def draw(said: str, vector: complex, size: float, colour: theme.Colour) -> None:
        """Lengths go by the root of `size`, so that small and large both show."""
        if size < _LEAST:
            return
        way = camera.to_screen_axes(vector)
        end = start + way / abs(way) * min(_UNIT * math.sqrt(size), _LONGEST) * room.height
        if clipped := room.clipline(start.real, start.imag, end.real, end.imag):
            end = complex(*clipped[1])
        painter.arrow(start, end, colour)
        labels.keep_off(start + (end - start) * _ALONG)
        labels.add(said, end, colour, 4 if way.imag <= 0 else -4)

    said = f"velocity {words.speed(abs(velocity), terms)}"
    draw(said, velocity, abs(velocity) / terms.factor("speed"), theme.TEXT)
    for name, pull in accelerations(physics, velocity).items():
        said = f"{name} {words.speed(abs(pull), terms)}²"
        draw(said, pull, abs(pull) / terms.factor("acceleration"), _COLOURS[name])
