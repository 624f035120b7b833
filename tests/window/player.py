"""Drives the real app with mouse and key events."""

import multiprocessing
import os
from functools import cache
from pathlib import Path

import pygame

from sandbox.play.readouts import work_out
from sandbox.play.workbench import Workbench
from sandbox.window.app import DEFAULT_SIZE, App, open_window
from sandbox.window.screen import Screen
from sandbox.world.loading import shipped_scenes

_window = cache(open_window)


def answer_at_once():
    """Stands in for the second process, so that a test sees each answer in the same frame."""
    asked = [None]

    def ask(question):
        is_new, asked[0] = question != asked[0], question
        return work_out(question) if is_new else None

    return ask


def resident_megabytes():
    """Of this process and its children, on Linux."""
    processes = [os.getpid(), *(child.pid for child in multiprocessing.active_children())]
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in processes)
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


class Player:
    def __init__(self, scene=0, size=DEFAULT_SIZE, ask=None):
        window = _window()
        window.size = size
        pygame.event.clear()
        self.screen = Screen(Workbench(shipped_scenes(), scene, ask or answer_at_once()), 1.0)
        self.app = App(window, self.screen)
        self.app.frame(0)

    @property
    def session(self):
        return self.screen.bench.session

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def post_motion(self, pixel):
        self.post(pygame.MOUSEMOTION, pos=pixel)

    def post_key(self, key, text="", mod=0):
        self.post(pygame.KEYDOWN, key=key, unicode=text, mod=mod)
        self.post(pygame.KEYUP, key=key, unicode=text, mod=mod)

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

    def type_value(self, setting, text):
        self.use(f"{setting} field")
        for letter in text:
            self.post_key(pygame.K_UNKNOWN, letter)
        self.press("return")

    def pixel(self, point):
        at = self.screen.camera.to_screen(point)
        return round(at.real), round(at.imag)
