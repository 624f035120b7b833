"""Sky, hills, grid, ground and fixtures: all that changes only when the camera moves."""

import math
from functools import lru_cache
from random import Random

import numpy as np
import pygame

from sandbox.numeric import pair
from sandbox.scenes.scene import Fixture, Scene
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.geometry import bounding_box
from sandbox.window.painter import Painter
from sandbox.window.view.labels import Scenery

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


def draw_backdrop(painter: Painter, camera: Camera, scene: Scene) -> Scenery:
    field = camera.field
    painter.surface.blit(_sky(field.size), field)
    ground = camera.to_screen(1j * scene.ground).imag if scene.fixtures else math.inf
    horizon = min(max(ground, -10), 2 * field.height)
    _hills(painter, camera, horizon)
    if horizon < field.height:
        painter.surface.fill(theme.EARTH, (0, max(horizon, 0), field.width, field.height))
    figures = _grid(painter, camera, horizon)
    pygame.draw.rect(painter.surface, theme.TURF, (0, round(horizon), field.width, painter.px(2)))
    for fixture in scene.fixtures[1:]:
        draw_fixture(painter, camera, fixture)
    return Scenery([_bounds(camera, fixture) for fixture in scene.fixtures[1:]], figures)


def _bounds(camera: Camera, fixture: Fixture) -> pygame.Rect:
    low, high = bounding_box(map(camera.to_screen, fixture.corners))
    reach = fixture.radius * camera.scale * (1 + 1j)
    box = pygame.FRect(pair(low - reach), pair(high - low + 2 * reach))
    return pygame.Rect(box.clip(camera.field))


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


def _grid(
    painter: Painter, camera: Camera, horizon: float
) -> list[tuple[pygame.Surface, pygame.Rect]]:
    """Returns the axes' figures, which are drawn once it is known what covers them."""
    px, (width, height) = painter.px, camera.field.size
    gap, seen, figures = camera.grid_gap(px(_LEAST_GRID_GAP)), painter.surface.get_clip(), []
    low, high = bounding_box([camera.to_world(1j * height), camera.to_world(width)])
    figure_row = min(max(horizon, 0) + px(16), height - px(12))

    def add_figure(value: float, **place: tuple[float, float]) -> None:
        image = painter.render(f"{value:.7g} {camera.units.symbol}", theme.MUTED, 11)
        if seen.contains(rect := image.get_rect(**place)):
            figures.append((image, rect))

    for count in range(math.ceil(low.real / gap), math.floor(high.real / gap) + 1):
        x = round(camera.to_screen(count * gap).real)
        _lighten(painter, (x, 0, 1, height))
        add_figure(count * gap, center=(x, figure_row))
    for count in range(math.ceil(low.imag / gap), math.floor(high.imag / gap) + 1):
        y = round(camera.to_screen(1j * count * gap).imag)
        _lighten(painter, (0, y, width, 1))
        if y < figure_row - px(30):
            add_figure(count * gap, bottomleft=(px(8), y - 2))
    return figures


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
