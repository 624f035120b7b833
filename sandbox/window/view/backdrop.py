"""Sky, hills, grid, ground and fixtures: all that changes only when the camera moves."""

import math
from functools import lru_cache
from random import Random

import numpy as np
import pygame

from sandbox.scenes.scene import Fixture, Scene
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.painter import Painter

_LEAST_GRID_GAP = 64  # Pixels.
_GRID_LIGHT = (9, 10, 13)


@lru_cache(maxsize=1)
def _sky(size: tuple[int, int]) -> pygame.Surface:
    width, height = size
    sky = pygame.Surface(size, depth=32)
    for row in range(height):
        sky.fill(theme.mix(theme.SKY_TOP, theme.SKY_LOW, (row / height) ** 1.6), (0, row, width, 1))
    random = Random(4)
    for _ in range(width * height // 7000):
        star = random.random() * width, random.random() ** 2 * height * 0.6
        sky.fill(theme.mix(theme.SKY, theme.TEXT, random.uniform(0.15, 0.5)), (*star, 1, 1))
    return sky


def draw_backdrop(painter: Painter, camera: Camera, scene: Scene) -> None:
    field = camera.field
    painter.surface.blit(_sky(field.size), field)
    ground = camera.to_screen(1j * scene.ground).imag if scene.fixtures else math.inf
    horizon = min(max(ground, -10), 2 * field.height)
    _hills(painter, camera, horizon)
    if horizon < field.height:
        painter.surface.fill(theme.EARTH, (0, max(horizon, 0), field.width, field.height))
    _grid(painter, camera, horizon)
    pygame.draw.rect(painter.surface, theme.TURF, (0, round(horizon), field.width, painter.px(2)))
    for fixture in scene.fixtures[1:]:
        draw_fixture(painter, camera, fixture)


def _hills(painter: Painter, camera: Camera, horizon: float) -> None:
    width, height = camera.field.size
    x = np.linspace(-8, width + 8, 70)
    for layer, colour in enumerate(theme.HILLS):
        phase = x / height * (3 + layer) + camera.centre.real * 0.01 * (layer + 1) + 2 * layer
        rise = 1.5 + 0.6 * np.sin(phase) + 0.3 * np.sin(2.3 * phase + 1) + 0.1 * np.sin(5.1 * phase)
        ridge = x + 1j * (horizon - rise * height * (0.085 - 0.04 * layer))
        painter.polygon(
            [*ridge.tolist(), complex(x[-1], horizon), complex(x[0], horizon)], colour, colour
        )


def _grid(painter: Painter, camera: Camera, horizon: float) -> None:
    width, height = camera.field.size
    gap, unit = camera.grid_gap(painter.px(_LEAST_GRID_GAP)), camera.units.symbol
    low, high = camera.to_world(1j * height), camera.to_world(width)
    bottom, top = sorted((low.imag, high.imag))
    label_row = min(max(horizon, 0) + painter.px(16), height - painter.px(12))

    for count in range(math.ceil(low.real / gap), math.floor(high.real / gap) + 1):
        x = round(camera.to_screen(count * gap).real)
        _lighten(painter, (x, 0, 1, height))
        if painter.px(24) < x < width - painter.px(24):
            painter.text(f"{count * gap:.7g} {unit}", (x, label_row), "center", theme.MUTED, 11)
    for count in range(math.ceil(bottom / gap), math.floor(top / gap) + 1):
        y = round(camera.to_screen(1j * count * gap).imag)
        _lighten(painter, (0, y, width, 1))
        if painter.px(90) < y < label_row - painter.px(30):
            painter.text(
                f"{count * gap:.7g} {unit}", (painter.px(8), y - 2), "bottomleft", theme.MUTED, 11
            )


def _lighten(painter: Painter, rect: tuple[int, int, int, int]) -> None:
    """A blended fill ignores the surface's clip."""
    if seen := painter.surface.get_clip().clip(rect):
        painter.surface.fill(_GRID_LIGHT, seen, pygame.BLEND_RGB_ADD)


def draw_fixture(painter: Painter, camera: Camera, fixture: Fixture) -> None:
    corners = [camera.to_screen(corner) for corner in fixture.corners]
    if not fixture.radius:
        painter.polygon(corners, theme.STONE, theme.STONE_EDGE)
        return
    radius = fixture.radius * camera.scale
    painter.circle(corners[0], radius, theme.STONE)
    painter.circle(corners[0], radius, theme.STONE_EDGE, 2)
