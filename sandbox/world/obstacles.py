"""Everything in a scene that a flying ball can meet."""

import math
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pymunk

from sandbox.engines.physics import Physics
from sandbox.numeric import Array
from sandbox.scenes.scene import Fixture, Scene
from sandbox.scenes.units import tick_of
from sandbox.world.loose_bodies import LooseBodies, gravity_of
from sandbox.world.make_rot import turned_by_make_rot
from sandbox.world.shapes import (
    SOLID,
    STANDING,
    TOUCHING,
    TURNED,
    Disc,
    Shapes,
    Touch,
    add_fixtures,
)
from sandbox.world.sieve import Sieve, box_around, box_at
from sandbox.world.surroundings import Surroundings, ground_height

_ROUNDING = 4e-6  # Radii: how far into a surface a ball may be placed.
_MOST_SIEVES = 16


class Obstacles:
    """pymunk's spaces are not safe to share between threads, and so neither is this."""

    def __init__(self, scene: Scene, settle: bool = True) -> None:
        self.scene, self.loose_bodies = scene, LooseBodies(scene, settle)
        self.spare_spaces: list[tuple[pymunk.Space, Disc]] = []  # For `PymunkBall`.
        self._fixture_boxes = {STANDING: self._boxes_around(scene.fixtures)}
        self._sieves: dict[tuple[float, float, int], Sieve] = {}
        self._sieved_at, self._crate_boxes = self.loose_bodies.drift, self._boxes_of_crates()

    def category_for(self, physics: Physics) -> int:
        """That of the walls, ramps and bumpers as its engine places them."""
        if not physics.contact_rule.approximates_angles:
            return STANDING
        if TURNED not in self._fixture_boxes:
            fixtures = [turned_by_make_rot(fixture) for fixture in self.scene.fixtures]
            add_fixtures(self.loose_bodies.space, fixtures, TURNED)
            self._fixture_boxes[TURNED] = self._boxes_around(fixtures)
        return TURNED

    def encloses(self, point: complex) -> bool:
        distance = Shapes(self.loose_bodies.space, SOLID).nearest(point).distance
        return distance < self.scene.ball_radius * (1 - _ROUNDING)

    def sieve(self, margin: float = 0.0, skin: float = 0.0, category: int = STANDING) -> Sieve:
        """For a contact rule with these three: the fixtures, then the crates as they are now."""
        if self._sieved_at != self.loose_bodies.drift or len(self._sieves) > _MOST_SIEVES:
            self._sieves, self._sieved_at = {}, self.loose_bodies.drift
            self._crate_boxes = self._boxes_of_crates()
        if (key := (margin, skin, category)) not in self._sieves:
            radius, has_ground = self.scene.ball_radius, ground_height(self.scene) > -math.inf
            self._sieves[key] = Sieve(
                np.concatenate([self._fixture_boxes[category], self._crate_boxes]),
                radius * (1 + _ROUNDING) + skin + margin,
                radius * (1 - TOUCHING) + skin if has_ground else None,
            )
        return self._sieves[key]

    def _boxes_around(self, fixtures: Sequence[Fixture]) -> Array:
        ground = [(0.0, self.scene.units.up, ground_height(self.scene))] * 4
        boxes = [
            ground if fixture.kind == "ground" else box_around(fixture.corners, fixture.radius)
            for fixture in fixtures
        ]
        return np.array(boxes).reshape(-1, 3)

    def _boxes_of_crates(self) -> Array:
        placed = zip(self.scene.crates, self.loose_bodies.poses, strict=True)
        boxes = [box_at(pose.centre, crate.size, pose.angle) for crate, pose in placed]
        return np.array(boxes).reshape(-1, 3)

    def first_touch(self, points: Array) -> tuple[int, Touch] | None:
        """The first segment of a polyline that a ball cannot follow."""
        around, radius = Surroundings(self.scene, self.loose_bodies), self.scene.ball_radius
        suspects = self.sieve().suspects(np.ascontiguousarray(points))
        for step in (suspects.ravel().nonzero()[0] // max(suspects.shape[1], 1)).tolist():
            start, end = points[step : step + 2].tolist()
            touches = [around.first_fixture(start, end - start, radius)]
            if not around.is_open(start, abs(end - start) + radius):
                touches.append(around.crates.sweep(start, end - start, radius))
            if first := min(filter(None, touches), key=lambda touch: touch.part, default=None):
                return step, first
        return None

    def is_clear_of_crates(self, points: Array) -> bool:
        return not self.sieve().suspects(points)[:, len(self.scene.fixtures) :].any()


def obstacles_of(scene: Scene, physics: Physics) -> Obstacles:
    """The scene as play would start under `physics`, kept for this thread alone."""
    kept, gravity = _kept(scene, threading.get_ident()), gravity_of(physics)
    settling = (gravity, tick_of(physics)) if scene.crates else None
    if settling not in kept:
        kept.clear()
        kept[settling] = Obstacles(replace(scene, physics=physics))
    return kept[settling]


@lru_cache(maxsize=16)
def _kept(_scene: Scene, _thread: int) -> dict[object, Obstacles]:
    return {}
