"""Stars, and the confetti of a win. They run on real time."""

import cmath
import math

import numpy as np
import pygame

from sandbox.play.session.challenge_run import MOST_STARS, ChallengeRun
from sandbox.window import theme
from sandbox.window.feedback import STAR_EVERY
from sandbox.window.painter import Painter

_STAR = [cmath.rect(0.48 if k % 2 else 1, math.tau * (k / 10 - 0.25)) for k in range(10)]
_CONFETTI_SECONDS = 3.5
_THROWS = np.random.default_rng(0).normal((0, -350), 450, (160, 2)) @ (1, 1j)  # Pixels a second.
_DRAG, _FALL = 2.5, 170j  # 1/s, and the speed at which confetti sinks.


def draw_star(painter: Painter, at: complex, radius: float, is_lit: bool = True) -> None:
    colour = theme.GOLD if is_lit else theme.HOVER
    painter.polygon([at + radius * corner for corner in _STAR], colour, colour)


def draw_stars(painter: Painter, first: complex, size: float, count: int) -> None:
    for place in range(MOST_STARS):
        radius = painter.px(size)
        draw_star(painter, first + 2.3 * radius * place, radius, place < count)


def draw_win(painter: Painter, free: pygame.Rect, run: ChallengeRun, seconds: float) -> pygame.Rect:
    """At the top right, under the buttons that lead on. Returns what it covers."""
    px = painter.px
    plate = pygame.Rect(free.right - px(232), free.top + px(8), px(220), px(104))
    painter.surface.set_clip(free)
    if seconds < _CONFETTI_SECONDS:
        slowed = (1 - math.exp(-_DRAG * seconds)) / _DRAG
        flown = (_THROWS - _FALL) * slowed + _FALL * seconds
        points = complex(free.centerx, free.top + 0.55 * free.height) + flown * painter.scale
        radius = px(4) * min(_CONFETTI_SECONDS - seconds, 1)
        for place, colour in enumerate(theme.PIN_COLOURS):
            painter.dots(points[place :: len(theme.PIN_COLOURS)], radius, colour)
    painter.box(plate, theme.PANEL, 12, theme.FAINT)
    for place in range(MOST_STARS):
        at = complex(plate.centerx + px(60) * (place - 1), plate.top + px(42))
        age = seconds - STAR_EVERY * (place + 1)
        draw_star(painter, at, px(25), is_lit=False)
        if place < run.stars and age > 0:
            draw_star(painter, at, px(25) * (1 + 0.7 * math.exp(-9 * age)))
    shots = f"{run.shots_fired} shot{'s' * (run.shots_fired > 1)}, par {run.par}"
    said = "The solver's help leaves one star" if run.was_helped else shots
    painter.text(said, (plate.centerx, plate.bottom - px(20)), "center", size=12.5)
    painter.surface.set_clip(None)
    return plate
