"""The window and its main loop."""

import gc
import math
import os
from collections.abc import Sequence

import pygame

from sandbox.play.readout_process import ReadoutProcess
from sandbox.play.workbench import Workbench
from sandbox.scenes.scene import Scene
from sandbox.window.controls import Controls
from sandbox.window.screen import Screen
from sandbox.window.ui import banner, dock, panel
from sandbox.window.ui.cards import draw_card
from sandbox.window.ui.widgets import Widgets
from sandbox.window.view.field import draw_field

DEFAULT_SIZE = (1280, 720)
SMALLEST_SIZE = (800, 500)

_LEAST_ROOM = (960, 600)  # What the layout needs, before the UI scale.
_FRAME_RATE = 60


class App:
    def __init__(self, window: pygame.Window, screen: Screen) -> None:
        self.window, self.screen = window, screen
        self.controls = Controls(screen)
        self.is_open = True
        self.ui = Widgets()
        self._lay_out()
        screen.camera.update(math.inf)

    def frame(self, seconds: float) -> None:
        for event in pygame.event.get():
            self.is_open &= event.type not in (pygame.QUIT, pygame.WINDOWCLOSE)
            self.controls.handle(event, self.ui)
        self.controls.repeat_held_key(seconds)
        self.screen.update(seconds)  # The fixed updates that are due: see World.advance.
        self._draw()
        self.window.flip()

    def _lay_out(self) -> None:
        surface = self.window.get_surface()
        width, height = surface.get_size()
        wanted = self.screen.ui_scale * max(
            1.0, min(width / DEFAULT_SIZE[0], height / DEFAULT_SIZE[1]) ** 0.7
        )
        scale = max(min(wanted, width / _LEAST_ROOM[0], height / _LEAST_ROOM[1]), 0.25)
        ui = self.ui
        ui.begin(surface, scale, self.controls.pointer)
        field = max(width - ui.px(panel.WIDTH), 1), max(height - ui.px(dock.HEIGHT), 1)
        self.screen.camera.field = pygame.Rect((0, 0), field)

    def _draw(self) -> None:
        self._lay_out()
        screen, ui = self.screen, self.ui
        field, whole, top = screen.camera.field, ui.surface.get_rect(), ui.px(banner.HEIGHT)
        free = pygame.Rect(2, top, field.width - 4, field.height - top - 2)
        draw_field(ui, screen.camera, screen.bench.session, screen.effects, free)
        banner.draw_banner(ui, field, screen)
        dock.draw_dock(
            ui, pygame.Rect(0, field.bottom, field.width, whole.height - field.height), screen
        )
        side = pygame.Rect(field.right, 0, whole.width - field.width, whole.height)
        panel.draw_panel(ui, side, screen, self.controls.entry)
        draw_card(ui, screen)


def open_window(size: tuple[int, int] = DEFAULT_SIZE) -> pygame.Window:
    no_display = "there is no display to open the window on; the check command runs without one"
    try:
        pygame.display.init()  # Not pygame.init(), which complains where there is no sound card.
    except pygame.error:
        raise ValueError(no_display) from None
    driver = pygame.display.get_driver()
    # With no display, SDL silently falls back on a driver that shows nothing.
    if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise ValueError(no_display)
    if driver == "x11":  # A detour through OpenGL can take longer than the whole frame.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    window = pygame.Window("Projectile Sandbox", size, resizable=True)
    window.minimum_size = SMALLEST_SIZE
    # Keep the garbage collector's pauses well within a frame: leave the imported modules out, and
    # collect the young objects little and often.
    gc.freeze()
    gc.set_threshold(50, 2, 350)
    return window


def play(scenes: Sequence[Scene], first: int, ui_scale: float) -> None:
    window, readout_process, clock = open_window(), ReadoutProcess(), pygame.Clock()
    try:
        app = App(window, Screen(Workbench(scenes, first, readout_process), ui_scale))
        while app.is_open:
            app.frame(clock.tick(_FRAME_RATE) / 1000)
    finally:
        readout_process.close()
        pygame.quit()
