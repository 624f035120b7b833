"""The one transform from metres, y up, to pixels, y down. Both are complex numbers."""

import math
from collections.abc import Iterable
from typing import TypeVar

import pygame

from sandbox.numeric import Array, pair
from sandbox.scenes.scene import Scene

ZOOMS = (0.2, 20_000.0)  # Pixels a metre. At the closest, a millimetre is plain to see.

_EASING = 9.0  # 1/s.
_FARTHEST = 1e5  # Metres.

Points = TypeVar("Points", complex, Array)


class Camera:
    def __init__(self, field: pygame.Rect) -> None:
        self.field = field
        self.centre, self.zoom = 0j, 20.0
        self._framed: tuple[complex, complex] | None = None  # Corners to keep in view.

    def to_screen(self, point: Points) -> Points:
        return complex(*self.field.center) + (point - self.centre).conjugate() * self.zoom

    def to_world(self, pixel: complex) -> complex:
        return self.centre + (pixel - complex(*self.field.center)).conjugate() / self.zoom

    def pan(self, pixels: complex) -> None:
        moved = self.centre - pixels.conjugate() / self.zoom
        self.centre = moved * min(1.0, _FARTHEST / (abs(moved) + 1e-9))
        self._framed = None

    def zoom_at(self, pixel: complex, factor: float) -> None:
        anchor = self.to_world(pixel)
        self.zoom = _clamped(self.zoom * factor)
        self.pan(pixel - self.to_screen(anchor))

    def frame(self, points: Iterable[complex]) -> None:
        xs, ys = zip(*map(pair, points), strict=True)
        self._framed = complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def include(self, points: list[complex]) -> None:
        """Widens the framing, unless the player has taken the camera over."""
        if self._framed:
            self.frame([*self._framed, *points])

    def frame_scene(self, scene: Scene) -> None:
        muzzle = scene.muzzle
        points = [muzzle, muzzle + 34 + 17j, complex(muzzle.real, scene.ground)]
        points += [
            corner + part.radius * way
            for part in scene.fixtures[1:]
            for corner in part.corners
            for way in (1 + 1j, -1)
        ]
        points += [crate.centre + crate.size / 2 for crate in scene.crates]
        points += [
            target.position(time)
            for target in scene.targets
            for time in (0, min(target.leg_time, 1e9))
        ]
        self.frame(points)

    def update(self, seconds: float) -> None:
        """Glides towards the framed corners, and keeps them in view when the window is resized."""
        if not self._framed:
            return
        low, high = self._framed
        size, field = high - low, self.field
        zoom = _clamped(
            min(0.84 * field.width / max(size.real, 0.5), 0.7 * field.height / max(size.imag, 0.5))
        )
        # Spare room goes above, where shots fly.
        centre = complex((low + high).real / 2, low.imag + 0.39 * field.height / zoom)
        left = math.exp(-_EASING * seconds)
        if abs(centre - self.centre) * zoom < 0.5 and abs(self.zoom / zoom - 1) < 1e-3:
            left = 0.0
        self.centre, self.zoom = (
            centre + (self.centre - centre) * left,
            zoom * (self.zoom / zoom) ** left,
        )


def _clamped(zoom: float) -> float:
    return min(max(zoom, ZOOMS[0]), ZOOMS[1])
