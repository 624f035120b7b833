"""Sparks and rings. They run on shown time, so they wait for the drawn ball and slow with it."""

import cmath
import math
from collections import deque

import numpy as np

from sandbox.engines.physics import Physics
from sandbox.play.session import Session
from sandbox.scenes.units import Terms
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.painter import Painter
from sandbox.window.view.labels import Labels
from sandbox.world.world import Impact

QUIET_SPEED = 1.5  # m/s. Softer contacts show nothing.

_LIFE = 0.45  # Seconds.
_HIT_LIFE = 0.9
_SPRAY = np.array([cmath.rect(0.6 + 0.4 * math.sin(7 * k) ** 2, 0.33 * k) for k in range(-4, 5)])
_BURST = np.array([cmath.rect(1 - k % 2 * 0.3, math.tau * k / 20) for k in range(20)])


def draw_wind(painter: Painter, camera: Camera, physics: Physics, terms: Terms, now: float) -> None:
    """Streaks that drift the way the air or a force pushes, faster for a stronger one."""
    force = (physics.force or (0.0,))[0] * physics.preset.force_scale / terms.factor("acceleration")
    push, now = force + physics.air_velocity[0] / terms.factor("speed"), now * terms.tick
    if not push:
        return
    width, height = camera.field.size
    pace = math.copysign(min(40 * math.sqrt(abs(push)), 400), push) * painter.scale
    for streak in range(14):
        # Irrational strides scatter the streaks evenly.
        head = complex(
            (streak * 0.618 * width + pace * now * (1 + streak % 3 / 4)) % width,
            (0.14 + streak * 0.414 % 1 * 0.6) * height,
        )
        painter.line(head, head - pace * 0.35, theme.FAINT)
        painter.line(head, head - math.copysign(painter.px(6), push) * (1 + 0.5j), theme.FAINT)


class Effects:
    def __init__(self, session: Session) -> None:
        terms, self._duel = session.scene.terms, session.duel
        self._terms, self._unit_speed = terms, terms.factor("speed")
        self._sparks: deque[Impact] = deque(maxlen=6)
        self._hits: deque[Impact] = deque(maxlen=4)

    def add(self, impacts: list[Impact]) -> None:
        quiet = QUIET_SPEED * self._unit_speed
        self._sparks.extend(impact for impact in impacts if impact.speed > quiet)
        self._hits.extend(impact for impact in impacts if impact.goal)

    def draw(self, painter: Painter, camera: Camera, now: float, labels: Labels) -> None:
        for impact in (*self._sparks, *self._hits):
            seconds = max(now - impact.time, 0.0) * self._terms.tick
            if (age := seconds / (_HIT_LIFE if impact.goal else _LIFE)) >= 1:
                continue
            at, spread = camera.to_screen(impact.position), 1 - (1 - age) ** 3
            dot = painter.scale * 3 * (1 - age) + 0.5
            if impact.goal:
                reach = impact.goal.target.radius * camera.scale + painter.px(60) * spread
                hurts = self._duel and impact.goal is self._duel.player
                said, colour = ("Ouch!", theme.TARGET) if hurts else ("Hit!", theme.ACCENT)
                painter.circle(at, 0.7 * reach, theme.faded(colour, age), 2)
                painter.dots(at + _BURST * reach, dot, colour)
                if impact.goal.hit_at in (impact.time, None):
                    labels.add(said, at, colour, 24 + 24 * spread)
            else:
                reach = painter.px(min(12 + 1.6 * impact.speed / self._unit_speed, 60)) * spread
                away = camera.to_screen_axes(impact.normal)
                painter.dots(at + _SPRAY * away * reach, dot, theme.WARNING)
