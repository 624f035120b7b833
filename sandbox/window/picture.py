"""The field as a PNG, under a caption that says what it shows. No display is needed."""

import io
import math
from collections.abc import Sequence

import numpy as np
import pygame

from sandbox.ballistics.flight import Flight
from sandbox.engines.physics import Physics
from sandbox.play import words
from sandbox.play.physics_settings import read, settings_of
from sandbox.scenes.scene import Scene
from sandbox.scenes.units import Units, usual_units
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.screen import Screen
from sandbox.window.ui.widgets import Widgets
from sandbox.window.view.backdrop import draw_backdrop
from sandbox.window.view.bodies import draw_cannon
from sandbox.window.view.field import draw_field
from sandbox.window.view.labels import Labels
from sandbox.window.view.lines import mark_apex

_SIZE, _CAPTION = (1280, 720), 52
_MOST_DOTS = 150


def picture_of(screen: Screen, scale: float) -> bytes:
    session = screen.session
    ui, free = _canvas(screen.camera.field.size, scale)
    draw_field(ui, screen, free, [], has_panel=False)
    return _captioned(ui, session.aimed_scene(), session.lines.shown[::-1])


def flight_picture(flight: Flight, model: str) -> bytes:
    """In the engine's usual units, drawn with gravity pointing down the page."""
    if flight.positions.shape[1] != 2:
        raise ValueError("--png draws 2D flights; leave out the third component")
    physics, points, launch = flight.physics, flight.points, complex(*flight.velocities[0])
    units = Units(usual_units(physics.preset).length, y_down=physics.up[1] < 0)
    angle = math.degrees(math.atan2(launch.imag, launch.real))
    scene = Scene("Flight", physics, complex(points[0]), abs(launch), angle, units=units)
    pygame.font.init()
    ui, free = _canvas(_SIZE, 1.0)
    camera, style = Camera(ui.surface.get_rect(), units), theme.MODEL_STYLES[model]
    camera.frame(complex(pick(points.real), pick(points.imag)) for pick in (np.min, np.max))
    camera.update(math.inf)
    ui.surface.set_clip(free)
    labels = Labels(ui, free, [], draw_backdrop(ui, camera, scene))
    labels.keep_off(pixels := camera.to_screen(points))
    ui.path(pixels, style, 3)
    ui.dots(pixels if len(pixels) <= _MOST_DOTS else pixels[-1:], 3, style.colour, 1)
    draw_cannon(ui, camera, scene, scene.muzzle, angle)
    mark_apex(ui, camera, points, style.colour, labels)
    x, y = (words.figure(part, units) for part in flight.positions[-1])
    end = (
        f"step {len(points) - 1}  ·  {words.duration(flight.times[-1], scene.terms)}  ·  ({x}, {y})"
    )
    labels.add(end, complex(pixels[-1]), style.colour, -10)
    labels.draw()
    return _captioned(ui, scene, [model])


def _canvas(size: tuple[int, int], scale: float) -> tuple[Widgets, pygame.Rect]:
    """And the part of it that is below the caption."""
    ui = Widgets()
    ui.begin(pygame.Surface(size, depth=32), scale, (-1, -1))
    return ui, pygame.Rect(0, ui.px(_CAPTION), size[0], max(size[1] - ui.px(_CAPTION), 1))


def _captioned(ui: Widgets, scene: Scene, models: Sequence[str]) -> bytes:
    px, width = ui.px, ui.surface.width
    ui.surface.set_clip(None)
    ui.surface.fill(theme.PANEL, (0, 0, width, px(_CAPTION)))
    launch = f"{words.speed(scene.speed, scene.terms)} at {scene.angle:.1f}°"
    ui.text(f"{scene.physics.preset.title}, {launch}", (px(14), px(17)), size=14, face=theme.BOLD)
    numbers = ui.fitted(_numbers(scene.physics, scene.units), width - px(28), 12)
    ui.text(numbers, (px(14), px(37)), colour=theme.MUTED, size=12)
    right = width - px(14)
    for model in reversed(models):
        style = theme.MODEL_STYLES[model]
        left = ui.text(model, (right, px(17)), "midright", style.colour, 12).left
        ui.path(np.array([left - px(28), left - px(5)]) + 1j * px(17), style)
        right = left - px(40)
    png = io.BytesIO()
    pygame.image.save(ui.surface, png, "picture.png")
    return png.getvalue()


def _numbers(physics: Physics, units: Units) -> str:
    found = [
        f"{setting.label} {value:.4g} {setting.unit}".strip()
        for name, setting in settings_of(physics, units).items()
        if (value := read(physics, name, units)) and (name != "mass" or physics.force)
    ]
    if physics.added_drag:
        found.append(f"the project's damping {physics.added_drag:g}")
    return "  ·  ".join(found)
