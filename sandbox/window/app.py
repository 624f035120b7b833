"""The window and its main loop."""

import gc
import math
import os
import sys
from collections.abc import Callable

import pygame

from sandbox.play.keeping.shelf import Shelf, data_folder
from sandbox.play.workbench import Workbench
from sandbox.play.workers import in_other_processes
from sandbox.window.controls import Controls
from sandbox.window.screen import Screen
from sandbox.window.sounds import start_audio
from sandbox.window.ui import dock, panel
from sandbox.window.ui.banner import draw_banner, draw_notices
from sandbox.window.ui.cards import draw_card
from sandbox.window.ui.hover import draw_hover
from sandbox.window.ui.widgets import Widgets
from sandbox.window.view.celebration import draw_win
from sandbox.window.view.field import draw_field

DEFAULT_SIZE = (1280, 720)
SMALLEST_SIZE = (800, 500)

_LEAST_ROOM = (960, 600)  # What the layout needs, before the UI scale.
_FRAME_RATE = 60
_CROWD = 50  # Balls.


class App:
    def __init__(self, window: pygame.Window, bench: Workbench) -> None:
        self.window, self.screen, self.ui = window, Screen(bench), Widgets()
        self.controls = Controls(self.screen, self.ui)
        self.is_open = True
        self._covered: list[pygame.Rect] = []  # What the last frame drew over the field.
        self._lay_out()
        self.screen.camera.update(math.inf)

    def frame(self, seconds: float) -> None:
        events = pygame.event.get()
        self.is_open &= not any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events)
        self.controls.update(events, seconds, self._density)
        self.screen.update(seconds)  # The fixed updates that are due: see World.advance.
        self._draw()
        self.window.flip()
        _pace_collector(len(self.screen.session.world.balls))

    @property
    def _density(self) -> float:
        """Above 1 on a high-DPI screen, where the window and the mouse count in larger units."""
        return self.window.get_surface().width / self.window.size[0]

    def _lay_out(self) -> None:
        surface, (across, down) = self.window.get_surface(), self.window.size
        width, height = surface.get_size()
        roomy = max(1.0, min(across / DEFAULT_SIZE[0], down / DEFAULT_SIZE[1]) ** 0.7)
        wanted = self.screen.bench.shelf.ui_scale * self._density * roomy
        scale = max(min(wanted, width / _LEAST_ROOM[0], height / _LEAST_ROOM[1]), 0.25)
        ui = self.ui
        ui.begin(surface, scale, self.controls.pointer)
        field = max(width - ui.px(panel.WIDTH), 1), max(height - ui.px(dock.HEIGHT), 1)
        self.screen.camera.field = pygame.Rect((0, 0), field)

    def _draw(self) -> None:
        self._lay_out()
        screen, ui = self.screen, self.ui
        field, whole = screen.camera.field, ui.surface.get_rect()
        banner = draw_banner(ui, field, screen)
        free = pygame.Rect(0, banner.bottom, field.width, max(field.height - banner.bottom, 1))
        draw_field(ui, screen, free, self._covered)
        self._covered = draw_notices(ui, free, screen)
        if (run := screen.session.challenge_run) and run.is_won:
            self._covered.append(draw_win(ui, free, run, screen.feedback.since_end))
        below = pygame.Rect(0, field.bottom, field.width, whole.height - field.height)
        beside = pygame.Rect(field.right, 0, whole.width - field.width, whole.height)
        dock.draw_dock(ui, below, screen)
        panel.draw_panel(ui, beside, screen)
        draw_card(ui, screen)
        draw_hover(ui, screen, self.controls)


def open_window(size: tuple[int, int] = DEFAULT_SIZE) -> pygame.Window:
    no_display = "there is no display to open the window on; the check command runs without one"
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # Windows' way to ask for high DPI.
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
    start_audio()
    window = pygame.Window("Projectile Sandbox", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST_SIZE
    gc.freeze()  # The garbage collector need never walk the imported modules.
    return window


def _pace_collector(balls: int) -> None:
    """Keeps its pauses well within a frame. Young objects are collected little and often. A full
    collection walks every trail, and balls leave it no garbage, so it waits for a thinner crowd."""
    gc.set_threshold(50, 2, 350 if balls < _CROWD else 10**9)


def play(set_up: Callable[[Workbench], None]) -> None:
    """`set_up` may refuse, and then no window opens and nothing is stored."""
    with in_other_processes() as workers:
        bench = Workbench(Shelf(data_folder()), workers)
        set_up(bench)
        app, clock = App(open_window(), bench), pygame.Clock()
        try:
            while app.is_open:
                app.frame(clock.tick(_FRAME_RATE) / 1000)
        finally:
            if trouble := bench.autosave.close():
                print(trouble, file=sys.stderr)
            pygame.quit()
