"""The rival's cannon, its line and its balls, and how many hits each side can still take."""

import cmath
import math

import numpy as np

from sandbox.play.session import Session
from sandbox.play.session.duel import LIVES, Duel
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.painter import Painter
from sandbox.window.view import bodies
from sandbox.window.view.labels import Labels


def draw_duel(
    painter: Painter, camera: Camera, session: Session, duel: Duel, labels: Labels
) -> None:
    scene, now, style = session.scene, session.world.shown_time, theme.MODEL_STYLES[duel.model]
    muzzle = duel.rival.target.position(now)
    angle = math.degrees(cmath.phase(session.cannon.muzzle - muzzle))
    if duel.aimed:
        angle = duel.aimed.shot.angle
        faded = style.faded(0.35)
        points = camera.to_screen(duel.aimed.points)
        painter.path(points, faded, 1)
        painter.circle(complex(points[-1]), painter.px(4), faded.colour)
    metal = theme.FAINT if duel.is_won else theme.TARGET
    bodies.draw_cannon(painter, camera, scene, muzzle, angle, bodies.recoil(duel.incoming), metal)
    bodies.draw_balls(painter, camera, session, duel.incoming.balls, theme.TARGET)
    rounds, radius = len(duel.models), duel.rival.target.radius * camera.scale
    sides = (
        (session.cannon.muzzle, duel.lives, LIVES, theme.ACCENT),
        (muzzle, rounds - duel.hits, rounds, theme.TARGET),
    )
    for at, left, count, colour in sides:  # A ring of one piece for each hit, as large as the mark.
        labels.keep_clear(camera.to_screen(at), radius + 3)
        for piece in range(count):
            turns = (piece + np.linspace(0.07, 0.93, 12)) / count
            arc = camera.to_screen(at) - 1j * radius * np.exp(1j * math.tau * turns)
            painter.path(arc, theme.LineStyle(colour if piece < left else theme.FAINT), 4)
    if not duel.is_won:
        lives = f"{duel.lives} of {LIVES} lives"
        gap = 22 + radius / painter.scale
        labels.add(lives, camera.to_screen(session.cannon.muzzle), theme.ACCENT, gap)
        said = f"round {duel.hits + 1}: it aims by the {duel.model} line"
        labels.add(said, camera.to_screen(muzzle), style.colour, gap)
