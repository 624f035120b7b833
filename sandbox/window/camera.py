"""The one transform from a scene's own units to pixels, y down. Both are complex numbers."""

import math
from collections.abc import Iterable
from typing import TypeVar

import pygame

from sandbox.numeric import Array
from sandbox.scenes.scene import Scene
from sandbox.scenes.units import Units
from sandbox.window.geometry import bounding_box

ZOOMS = (0.2, 20_000.0)  # Pixels a metre. At the closest, a millimetre is plain to see.

_EASING = 9.0  # 1/s.
_LONGEST_GLIDE = 1e9  # Pixels. On a longer way, rounding would scatter them, so the camera jumps.
_FARTHEST = 1e5  # Metres.
_LEAST_VIEW = 34 + 17j  # Metres from the cannon.

Points = TypeVar("Points", complex, Array)


class Camera:
    """It thinks in metres with y up, so that a change of units moves nothing on the screen."""

    def __init__(self, field: pygame.Rect, units: Units) -> None:
        self.field, self.units = field, units
        self.centre, self.zoom = 0j, 20.0
        self._framed: tuple[complex, complex] | None = None  # Corners to keep in view.

    @property
    def scale(self) -> float:
        """Pixels in one of the scene's units."""
        return self.zoom * self.units.metres

    @property
    def view(self) -> object:
        """Changes whenever anything would be drawn elsewhere."""
        return self.centre, self.zoom, self.units

    def to_screen(self, point: Points) -> Points:
        downwards = point if self.units.y_down else point.conjugate()  # A call would be slower.
        origin = complex(*self.field.center) - self.centre.conjugate() * self.zoom
        return origin + downwards * (self.zoom * self.units.metres)

    def to_screen_axes(self, vector: Points) -> Points:
        return vector if self.units.y_down else vector.conjugate()

    def to_world(self, pixel: complex) -> complex:
        offset = (pixel - complex(*self.field.center)).conjugate() / self.zoom
        return self.units.from_metres(self.centre + offset)

    def grid_gap(self, least_pixels: float) -> float:
        """A round length that is drawn at least this long."""
        least = least_pixels / self.scale
        decade: float = 10.0 ** math.floor(math.log10(least))
        return next((decade * k for k in (1, 2, 5) if decade * k >= least), decade * 10)

    def pan(self, pixels: complex) -> None:
        moved = self.centre - pixels.conjugate() / self.zoom
        self.centre = moved * min(1.0, _FARTHEST / (abs(moved) + 1e-9))
        self._framed = None

    def zoom_at(self, pixel: complex, factor: float) -> None:
        anchor = self.to_world(pixel)
        self.zoom = min(max(self.zoom * factor, ZOOMS[0]), ZOOMS[1])
        self.pan(pixel - self.to_screen(anchor))

    def frame(self, points: Iterable[complex]) -> None:
        self._framed = bounding_box(map(self.units.to_metres, points))

    def include(self, points: list[complex]) -> None:
        """Widens the framing, unless the player has taken the camera over."""
        if self._framed:
            self._framed = bounding_box([*self._framed, *map(self.units.to_metres, points)])

    def frame_scene(self, scene: Scene) -> None:
        muzzle = scene.muzzle
        points = [muzzle, muzzle + scene.units.from_metres(_LEAST_VIEW)]
        points.append(complex(muzzle.real, scene.ground))
        points += [
            corner + part.radius * way
            for part in scene.fixtures[1:]
            for corner in part.corners
            for way in (1 + 1j * scene.units.up, -1)
        ]
        points += [crate.centre for crate in scene.crates]
        lifts = [scene.lift] if scene.challenge and scene.challenge.rival else []
        for target in (*scene.targets, *lifts):
            points += [target.start, target.end] if target.speed else [target.start]
        self.frame(points)

    def update(self, seconds: float) -> None:
        """Glides towards the framed corners, and keeps them in view when the window is resized."""
        if not self._framed:
            return
        low, high = self._framed
        size, field = high - low, self.field
        width, height = max(size.real, 0.5), max(size.imag, 0.5)
        zoom = min(0.84 * field.width / width, 0.66 * field.height / height)
        # Spare room goes above, where shots fly.
        centre = complex((low + high).real / 2, low.imag + 0.38 * field.height / zoom)
        left = math.exp(-_EASING * seconds)
        way = abs(centre - self.centre) * zoom
        if way > _LONGEST_GLIDE or (way < 0.5 and abs(self.zoom / zoom - 1) < 1e-3):
            left = 0.0
        self.centre = centre + (self.centre - centre) * left
        self.zoom = zoom * (self.zoom / zoom) ** left
