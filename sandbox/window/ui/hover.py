"""What follows the pointer: a tooltip, a line's figures, or the aim that it is trying."""

from sandbox.play import words
from sandbox.play.session.measuring import reading_at
from sandbox.window import theme
from sandbox.window.controls import Controls
from sandbox.window.screen import Screen
from sandbox.window.ui.widgets import Widgets

_TIP_AFTER, _READING_AFTER = 0.45, 0.12  # Seconds at rest.


def draw_hover(ui: Widgets, screen: Screen, controls: Controls) -> None:
    session, pointer = screen.session, controls.pointer
    if controls.is_dragging or not ui.surface.get_rect().collidepoint(pointer):
        return
    if spot := ui.spot_at(pointer):
        if spot.tip and controls.rested > _TIP_AFTER and not screen.entry:
            ui.bubble(spot.tip, pointer)
        return
    at, reach, _ = controls.on_field(pointer)
    if controls.rested > _READING_AFTER and (reading := reading_at(session, at, reach)):
        ui.circle(screen.camera.to_screen(reading.position), ui.px(5), theme.TEXT, 2)
        ui.bubble(str(reading), pointer)
    elif session.cannon.is_trying:
        speed = words.speed(session.cannon.speed, session.scene.terms)
        ui.surface.set_clip(screen.camera.field)
        ui.small_text(speed, (pointer[0] + ui.px(12), pointer[1] - ui.px(10)))
        ui.surface.set_clip(None)
