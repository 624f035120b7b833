"""Turns mouse and key events into commands."""

import cmath
import math
from collections.abc import Callable

import pygame

from sandbox.window.keys import BINDINGS
from sandbox.window.screen import Screen
from sandbox.window.ui.entry import Entry
from sandbox.window.ui.widgets import Spot, Widgets

# Speed is this times the root of the pointer's distance, so range grows in step with that distance
# at any zoom.
_POWER = 5.4
_REPEAT_AFTER, _REPEAT_EVERY = 0.3, 0.04  # Seconds.

Pixel = tuple[int, int]


class Controls:
    def __init__(self, screen: Screen) -> None:
        self.screen, self.entry = screen, Entry(screen)
        self.pointer: Pixel = (-1, -1)
        self._dragging: Callable[[Pixel], object] | None = None
        self._held: pygame.Event | None = None
        self._until_repeat = 0.0

    def handle(self, event: pygame.Event, ui: Widgets) -> None:
        """`ui` holds the controls that were last drawn."""
        if event.type == pygame.MOUSEMOTION:
            self.screen.bench.do(lambda: self._move(event.pos, ui))
            self.pointer = event.pos
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self.pointer = event.pos
            self.screen.bench.do(lambda: self._click(event.button, ui))
        elif event.type == pygame.MOUSEWHEEL and not ui.spot_at(self.pointer):
            self.screen.camera.zoom_at(complex(*self.pointer), 1.25 ** min(max(event.y, -20), 20))
        elif event.type == pygame.KEYDOWN:
            self._held, self._until_repeat = event, _REPEAT_AFTER
            self._press(event)
        if event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._dragging = None

    def repeat_held_key(self, seconds: float) -> None:
        """pygame's own key repeat would make every toggle flicker."""
        self._until_repeat -= seconds
        held = self._held
        if held and self._until_repeat <= 0 and pygame.key.get_pressed()[held.key]:
            self._until_repeat = _REPEAT_EVERY
            if self.entry.setting or (held.key in BINDINGS and BINDINGS[held.key].repeats):
                self._press(held)

    def _press(self, event: pygame.Event) -> None:
        if self.entry.setting:
            self.entry.press(event)
        elif binding := BINDINGS.get(event.key):
            self.screen.bench.do(lambda: binding.run(self.screen, event))

    def _move(self, pixel: Pixel, ui: Widgets) -> None:
        if self._dragging:
            self._dragging(pixel)
        elif not ui.spot_at(pixel):
            self.screen.bench.aim_slack -= math.dist(pixel, self.pointer)
            if self.screen.bench.aim_slack <= 0 and not self._is_inspecting():
                self._aim_at(pixel)

    def _click(self, button: int, ui: Widgets) -> None:
        screen, spot = self.screen, ui.spot_at(self.pointer)
        was_typing = self.entry.setting
        self.entry.finish()
        self.entry.setting = None
        if spot:
            if button == pygame.BUTTON_LEFT:
                self._use(spot)
        elif button == pygame.BUTTON_RIGHT:
            self._place_target(self.pointer)
            self._dragging = self._place_target
        elif button == pygame.BUTTON_MIDDLE or pygame.key.get_mods() & pygame.KMOD_SHIFT:
            self._dragging = lambda to: screen.camera.pan(complex(*to) - complex(*self.pointer))
        elif not was_typing:
            if screen.bench.aim_slack == math.inf:
                screen.bench.aim_slack = 0.0
                screen.bench.hold_aim()
            screen.bench.session.fire()

    def _use(self, spot: Spot) -> None:
        if spot.click:
            spot.click()
        if drag := spot.drag:
            self._dragging = lambda pixel: drag((pixel[0] - spot.rect.left) / spot.rect.width)
            self._dragging(self.pointer)

    def _is_inspecting(self) -> bool:
        """Paused, or looking away from the cannon: the mouse is then for zooming in."""
        camera, session = self.screen.camera, self.screen.bench.session
        cannon = camera.to_screen(session.scene.muzzle) - complex(*camera.field.center)
        is_in_view = (
            2 * abs(cannon.real) < camera.field.width and 2 * abs(cannon.imag) < camera.field.height
        )
        return session.world.clock.paused or not is_in_view

    def _aim_at(self, pixel: Pixel) -> None:
        session = self.screen.bench.session
        distance, angle = cmath.polar(
            self.screen.camera.to_world(complex(*pixel)) - session.scene.muzzle
        )
        session.point(_POWER * math.sqrt(distance), math.degrees(angle))

    def _place_target(self, pixel: Pixel) -> None:
        self.screen.bench.session.targeting.place_target(
            self.screen.camera.to_world(complex(*pixel))
        )
        self.screen.bench.hold_aim()
