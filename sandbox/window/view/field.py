"""The field, back to front."""

import pygame

from sandbox.play import settings
from sandbox.play.session import Session
from sandbox.window.camera import Camera
from sandbox.window.ui.widgets import Widgets
from sandbox.window.view import bodies, lines
from sandbox.window.view.backdrop import draw_backdrop
from sandbox.window.view.effects import Effects, draw_wind
from sandbox.window.view.labels import Labels


def draw_field(
    painter: Widgets,
    camera: Camera,
    session: Session,
    effects: Effects,
    free: pygame.Rect,
) -> None:
    """`free` is the part that no bar or banner covers."""
    painter.surface.set_clip(camera.field)
    labels = Labels(painter, free)
    view = camera.centre, camera.zoom, session.scene

    def draw_still_things() -> None:
        painter.keep(
            "backdrop", camera.field, view, lambda: draw_backdrop(painter, camera, session.scene)
        )
        lines.draw_fired_lines(painter, camera, session)

    painter.keep("still", camera.field, (view, tuple(session.comparisons)), draw_still_things)
    draw_wind(painter, camera, settings.read(session.physics, "force"), session.world.shown_time)
    bodies.draw_crates(painter, camera, session)
    bodies.draw_goals(painter, camera, session)
    lines.draw_aids(painter, camera, session, labels)
    lines.draw_aim(painter, camera, session, labels)
    lines.draw_step_marks(painter, camera, session)
    bodies.draw_balls(painter, camera, session)
    bodies.draw_cannon(painter, camera, session)
    effects.draw(painter, camera, session.world.shown_time, labels)
    if session.shows_vectors:
        bodies.draw_vectors(painter, camera, session, labels)
    labels.draw()
    painter.surface.set_clip(None)
