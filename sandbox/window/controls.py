"""Turns mouse and key events into commands."""

import cmath
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from sandbox.play.commands import files, logs
from sandbox.play.commands.handles import REACH, Pointer
from sandbox.play.session.measuring import reading_at
from sandbox.window.geometry import is_inside
from sandbox.window.keys import binding_for
from sandbox.window.screen import Screen
from sandbox.window.ui.widgets import Spot, Widgets

# Speed in m/s is this times the root of the pointer's distance in metres, so range grows in step
# with that distance at any zoom.
_POWER = 5.4
_REPEAT_AFTER, _REPEAT_EVERY = 0.3, 0.04  # Seconds.
_LEAST_SNAP = 4  # Pixels.
_NOWHERE = (-1, -1)
_ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
_REPEATED = (pygame.K_BACKSPACE, pygame.K_DELETE)  # In text, as well as the keys that always do.

Pixel = tuple[int, int]


class Controls:
    def __init__(self, screen: Screen, ui: Widgets) -> None:
        """`ui` holds the controls that were last drawn."""
        self.screen, self.bench, self._ui = screen, screen.bench, ui
        self.pointer: Pixel = _NOWHERE
        self.rested = 0.0  # Seconds since the mouse last moved.
        self._dragging: Callable[[Pixel], object] | None = None
        self._held: pygame.Event | None = None
        self._until_repeat = 0.0

    @property
    def is_dragging(self) -> bool:
        return self._dragging is not None

    def update(self, events: list[pygame.Event], seconds: float, density: float) -> None:
        """`density` is the pixels in one of the mouse's own units."""
        self.rested += seconds
        for place, event in enumerate(events, 1):
            # Of a run of motions only the last is worth working out.
            if not (place < len(events) and event.type == events[place].type == pygame.MOUSEMOTION):
                self.bench.do(partial(self._handle, event, density))
        if self.screen.session.duel and self.pointer != _NOWHERE and not self._dragging:
            self._move(self.pointer, 0.0)  # The cannon moves under a still mouse.
        self._until_repeat -= seconds
        held = self._held  # pygame's own key repeat would make every toggle flicker.
        if held and self._until_repeat <= 0 and pygame.key.get_pressed()[held.key]:
            self._until_repeat, binding = _REPEAT_EVERY, binding_for(held)
            if (self.screen.entry and held.key in _REPEATED) or (binding and binding.repeats):
                self.bench.do(partial(self._press, held))

    def on_field(self, pixel: Pixel) -> Pointer:
        """Alt lets go of the grid."""
        camera, px = self.screen.camera, self._ui.scale
        grid = 0.0 if pygame.key.get_mods() & pygame.KMOD_ALT else camera.grid_gap(_LEAST_SNAP * px)
        return Pointer(camera.to_world(complex(*pixel)), REACH * px / camera.scale, grid)

    def _handle(self, event: pygame.Event, density: float) -> None:
        kind, screen = event.type, self.screen
        if kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.DROPFILE):
            self.bench.take_over()
        if kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            pixel = round(event.pos[0] * density), round(event.pos[1] * density)
            before, self.pointer, self.rested = self.pointer, pixel, 0.0
            if kind == pygame.MOUSEMOTION:
                self._move(pixel, 0.0 if before == _NOWHERE else math.dist(pixel, before))
            elif event.button <= pygame.BUTTON_RIGHT:
                self._click(event.button)
        elif kind in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._dragging = None
        elif kind == pygame.WINDOWLEAVE and not self._dragging:
            self.pointer = _NOWHERE
            screen.session.cannon.go_back()
        elif kind == pygame.MOUSEWHEEL and not self._ui.spot_at(self.pointer):
            screen.camera.zoom_at(complex(*self.pointer), 1.25 ** min(max(event.y, -20), 20))
        elif kind == pygame.KEYDOWN:
            self._held, self._until_repeat = event, _REPEAT_AFTER
            if self._ui.spot_at(self.pointer):
                self.rested = -math.inf  # No tooltip until the mouse moves again.
            self._press(event)
        elif kind == pygame.TEXTINPUT and screen.entry:
            screen.entry.type(event.text)
        elif kind == pygame.DROPFILE:
            screen.close_card()
            path = Path(event.file)
            (files.open_scene if path.suffix.lower() == ".toml" else logs.drop)(self.bench, path)

    def _press(self, event: pygame.Event) -> None:
        screen, entry = self.screen, self.screen.entry
        if not entry:
            if binding := binding_for(event):
                binding.run(screen, event)
        elif event.key == pygame.K_ESCAPE:
            if entry.cancel:
                entry.cancel()
                self.bench.notice = None
            screen.close_card()
        elif entry.cancel and event.key in _ENTER and event.mod & pygame.KMOD_SHIFT:
            entry.type("\n")
        elif event.key == pygame.K_s and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            if not screen.card and screen.finish_entry():
                self._press(event)
        elif event.key in (*_ENTER, pygame.K_TAB):
            screen.finish_entry()
        else:
            entry.press(event)

    def _move(self, pixel: Pixel, travel: float) -> None:
        bench, session = self.bench, self.screen.session
        if self._dragging:
            self._dragging(pixel)
        elif self._ui.spot_at(pixel):
            session.cannon.go_back()  # The way to a control led across the field.
        elif self._can_aim():
            bench.aim_slack -= travel / self._ui.scale
            if bench.aim_slack <= 0:
                self._aim_at(pixel)

    def _click(self, button: int) -> None:
        screen, bench, spot = self.screen, self.bench, self._ui.spot_at(self.pointer)
        was_typing = screen.entry and not screen.card and not (spot and spot.name == "entry")
        if was_typing and not screen.finish_entry():
            if screen.entry and screen.entry.cancel:  # A step is too much work to lose by a click.
                return
            screen.entry = None
        if spot:
            if button == pygame.BUTTON_LEFT:
                self._use(spot)
        elif button == pygame.BUTTON_MIDDLE or pygame.key.get_mods() & pygame.KMOD_SHIFT:
            self._start_pan()
        elif button == pygame.BUTTON_RIGHT and screen.session.duel:
            screen.session.turn_round()
        elif button == pygame.BUTTON_RIGHT:
            self._place_target(self.pointer)
            self._dragging = self._place_target
        elif screen.is_taping:
            start = self._tape_end(self.pointer)
            self._dragging = lambda pixel: setattr(screen, "tape", (start, self._tape_end(pixel)))
        elif screen.tab == "Build":
            if drag := screen.builder.press(self.on_field(self.pointer)):
                self._dragging = lambda pixel: drag(self.on_field(pixel))
            else:
                self._start_pan()
        elif not was_typing:
            if bench.is_aim_locked:
                bench.toggle_aim_lock()
                bench.steady_aim()
            bench.fire()

    def _use(self, spot: Spot) -> None:
        self.rested = -math.inf
        if spot.click:
            spot.click()
        if drag := spot.drag:
            rect, gesture = spot.rect, object()
            self._dragging = lambda pixel: drag((pixel[0] - rect.left) / rect.width, gesture)
            self._dragging(self.pointer)

    def _start_pan(self) -> None:
        camera = self.screen.camera
        held = camera.to_world(complex(*self.pointer))
        self._dragging = lambda pixel: camera.pan(complex(*pixel) - camera.to_screen(held))

    def _can_aim(self) -> bool:
        """Paused, or looking away from the cannon, the mouse is for zooming in."""
        screen, session = self.screen, self.screen.session
        cannon = screen.camera.to_screen(session.cannon.muzzle)
        is_busy = screen.tab == "Build" or screen.is_taping or screen.entry
        return not (is_busy or session.world.clock.paused) and is_inside(
            cannon, screen.camera.field
        )

    def _aim_at(self, pixel: Pixel) -> None:
        session = self.screen.session
        terms = session.scene.terms
        distance, angle = cmath.polar(self.on_field(pixel).at - session.cannon.muzzle)
        speed = _POWER * math.sqrt(distance * terms.units.metres) * terms.factor("speed")
        self.bench.take_over()
        session.targeting.release()
        session.cannon.try_out(speed, math.degrees(angle))

    def _place_target(self, pixel: Pixel) -> None:
        self.screen.session.cannon.hold()
        self.screen.session.targeting.place_target(self.on_field(pixel).at)
        self.bench.steady_aim()

    def _tape_end(self, pixel: Pixel) -> complex:
        """On a line's step, if one is in reach."""
        at, reach, _ = self.on_field(pixel)
        reading = reading_at(self.screen.session, at, reach)
        return reading.position if reading and abs(reading.position - at) < reach else at
