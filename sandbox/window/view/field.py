"""The field, back to front."""

import pygame

from sandbox.window import theme
from sandbox.window.screen import Screen
from sandbox.window.ui.widgets import Widgets
from sandbox.window.view import aids, bodies, lines, tools
from sandbox.window.view.backdrop import draw_backdrop
from sandbox.window.view.duel import draw_duel
from sandbox.window.view.effects import draw_wind
from sandbox.window.view.labels import Labels, Scenery
from sandbox.window.view.magnifier import draw_magnifier
from sandbox.window.view.vectors import draw_vectors


def draw_field(
    ui: Widgets,
    screen: Screen,
    free: pygame.Rect,
    covered: list[pygame.Rect],
    has_panel: bool = True,
) -> None:
    """`free` is the part that is below the banner, and `covered` is what lies over that."""
    camera, session = screen.camera, screen.session
    scene, now = session.scene, session.world.shown_time
    ui.surface.set_clip(free)
    view, pinned = (camera.view, camera.field, scene.fixtures), session.lines.pinned(scene.pins)

    def draw_still_things() -> Scenery:
        scenery = ui.keep("backdrop", free, view, lambda: draw_backdrop(ui, camera, scene))
        lines.draw_fired_lines(ui, camera, session)
        lines.draw_pinned_lines(ui, camera, pinned)
        return scenery

    scenery = ui.keep("still", free, (view, tuple(session.fired), pinned), draw_still_things)
    labels = Labels(ui, free, covered, scenery)
    draw_wind(ui, camera, session.physics, scene.terms, now)
    bodies.draw_crates(ui, camera, session)
    bodies.draw_goals(ui, camera, session, labels)
    tools.draw_pointing(ui, camera, session)
    aids.draw_aids(ui, camera, session, labels)
    lines.draw_aim(ui, camera, session, labels)
    if pinned:
        labels.keep_off(camera.to_screen(pinned[-1].path))  # They mostly lie close together.
        if not has_panel:
            labels.legends = [lines.pin_legend(session)]
        elif screen.tab != "Compare":
            labels.legends = [lines.pin_legend(session), [("Compare lists the pins", theme.MUTED)]]
    if screen.bench.logged is not None:
        lines.draw_log(ui, camera, scene, screen.bench.logged, labels)
    lines.draw_step_marks(ui, camera, session)
    bodies.draw_balls(ui, camera, session, session.world.balls)
    bodies.mark_ball_out_of_sight(ui, camera, session, labels)
    cannon = session.cannon
    bodies.draw_cannon(ui, camera, scene, cannon.muzzle, cannon.angle, bodies.recoil(session.world))
    labels.keep_clear(camera.to_screen(cannon.muzzle), ui.px(16))
    if session.duel:
        draw_duel(ui, camera, session, session.duel, labels)
    screen.effects.draw(ui, camera, now, labels)
    if session.display.shows_vectors:
        draw_vectors(ui, camera, session, labels)
    if screen.tape:
        tools.draw_tape(ui, camera, *screen.tape, labels)
    if session.is_building:
        tools.draw_selection(ui, camera, scene, screen.builder.selected, labels)
    elif session.display.magnifies:
        draw_magnifier(ui, camera, session, labels)
    labels.draw()
    ui.surface.set_clip(None)
