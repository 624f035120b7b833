"""Drives the real app with mouse and key events."""

import multiprocessing
import os
import tempfile
from functools import cache, lru_cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pygame

from sandbox import ENGINES
from sandbox.play.keeping.shelf import Shelf
from sandbox.play.notes import standing_notes
from sandbox.play.starting import start
from sandbox.play.workbench import Workbench
from sandbox.play.workers import Workers, read_log
from sandbox.play.workers.readouts import work_out
from sandbox.window.app import DEFAULT_SIZE, App, open_window
from sandbox.window.view.labels import Labels

_SCRATCH = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)  # Never the user's own folder.
_window = cache(open_window)


def answer_at_once(work):
    """Stands in for another process, so that a test sees each answer in the same frame."""
    return lru_cache(maxsize=1)(work)


NO_WORKERS = Workers(*[lambda _asked: None] * 3)


def quick_workers():
    """The search for bank shots is too slow for most tests, and never answers."""
    return Workers(answer_at_once(work_out), lambda _search: None, read_log)


def resident_megabytes():
    """Of this process and its children, on Linux."""
    processes = [os.getpid(), *(child.pid for child in multiprocessing.active_children())]
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in processes)
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


class Player:
    """`scene` is a shipped one's number; with None, the window opens as `play` would open it."""

    def __init__(self, scene=0, size=DEFAULT_SIZE, workers=None, folder=None, path=None, **physics):
        window = _window()
        window.size = size
        pygame.event.clear()
        self.folder = folder or Path(tempfile.mkdtemp(dir=_SCRATCH.name))
        self.bench = Workbench(Shelf(self.folder), workers or quick_workers())
        if scene is None or path or physics:
            start(self.bench, path and str(path), None, physics)
        else:
            self.bench.open(self.bench.shelf.shipped[scene])
        self.app = App(window, self.bench)
        self.screen = self.app.screen
        self.app.frame(0)

    @property
    def session(self):
        return self.bench.session

    @property
    def scene(self):
        return self.session.aimed_scene()

    @property
    def told(self):
        """The notice, and the standing notes."""
        notice = [self.bench.notice] if self.bench.notice else []
        return " ".join(one.words for one in (*notice, *standing_notes(self.bench)))

    def quit(self):
        return self.bench.autosave.close()

    def restarted(self, **options):
        self.quit()
        return Player(None, self.app.window.size, folder=self.folder, **options)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def post_motion(self, pixel):
        self.post(pygame.MOUSEMOTION, pos=pixel)

    def post_key(self, key, mod=0):
        self.post(pygame.KEYDOWN, key=key, mod=mod)
        self.post(pygame.KEYUP, key=key, mod=mod)

    def wait(self, seconds, rate=10):
        for _ in range(round(seconds * rate)):
            self.app.frame(1 / rate)

    def press(self, *names, mod=0):
        for name in names:
            self.post_key(pygame.key.key_code(name), mod=mod)
            self.app.frame(0)

    def move(self, pixel):
        self.post_motion(pixel)
        self.app.frame(0)

    def button_down(self, pixel, button=1):
        self.post_motion(pixel)
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.app.frame(0)

    def click(self, pixel, button=1):
        self.button_down(pixel, button)
        self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)
        self.app.frame(0)

    def spot(self, name):
        return next(spot for spot in reversed(self.app.ui.spots) if spot.name == name)

    def use(self, name):
        self.click(self.spot(name).rect.center)

    def ctrl(self, *names):
        self.press(*names, mod=pygame.KMOD_CTRL)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.press("return")

    def type_value(self, setting, text):
        if not any(spot.name == f"{setting} field" for spot in self.app.ui.spots):
            self.use("Aim" if setting in ("speed", "angle", "spin", "bounces") else "Physics")
        self.use(f"{setting} field")
        self.type(text)

    def choose_engine(self, name):
        for control in ("Physics", "engine", ENGINES[name].title):
            self.use(control)

    def drag(self, start, end):
        """Between two points of the scene."""
        self.button_down(self.pixel(start))
        self.move(self.pixel((start + end) / 2))
        self.move(self.pixel(end))
        self.post(pygame.MOUSEBUTTONUP, pos=self.pixel(end), button=1)
        self.app.frame(0)

    def aim_at(self, point):
        """As a hand does, from some way off."""
        self.move(self.pixel(point))
        self.move((self.pixel(point)[0] + 60, self.pixel(point)[1]))
        self.move(self.pixel(point))

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.app.frame(0)

    def worst_errors(self):
        errors = self.session.fired[-1].errors(self.session.world.shown_time)
        return {model: distances.max() for model, distances in errors.items()}

    def labels(self):
        """As the next frame places them."""
        with patch.object(Labels, "draw", autospec=True, side_effect=Labels.draw) as draw:
            self.app.frame(0)
        return draw.call_args.args[0]

    def captions(self):
        return [words for words, *_ in self.labels().wanted]

    def pixels_of(self, colour):
        field = self.app.window.get_surface().subsurface(self.screen.camera.field)
        return np.argwhere((pygame.surfarray.array3d(field) == colour).all(axis=2)) @ (1, 1j)

    def pixel(self, point):
        at = self.screen.camera.to_screen(point)
        return round(at.real), round(at.imag)
