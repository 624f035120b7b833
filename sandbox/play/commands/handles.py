"""Where a body can be grabbed, and what dragging it there does to its keys."""

import cmath
import math
from typing import NamedTuple

from sandbox.scenes.bodies import bodies_of
from sandbox.scenes.editing import CANNON, GROUND, Keys, keys_at, kind_at
from sandbox.scenes.keys import KEYS, Measure
from sandbox.scenes.scene import Scene, box_corners

WHOLE = "whole"  # The handle that moves a body as it is.
REACH = 9  # Pixels within which the pointer grabs something.

_POINTS = ("at", "from", "to")
_TURN_ARM = 3.0  # Reaches, from a box's top to the handle that turns it.
_TURN_STEP = 5.0  # Degrees.


class Pointer(NamedTuple):
    at: complex
    reach: float  # How near it must be to grab something, in the scene's units.
    grid: float  # What it snaps to, or 0.

    def snapped(self, point: complex) -> complex:
        if not self.grid:
            return point
        return complex(round(point.real / self.grid), round(point.imag / self.grid)) * self.grid


def outline(scene: Scene, place: int) -> tuple[list[complex], float]:
    """A polygon's corners, or a circle's centre and radius."""
    kind, keys = kind_at(scene, place), keys_at(scene, place)
    if "size" in keys:
        return box_corners(keys["at"], keys["size"], math.radians(keys["angle"].real)), 0.0
    if "at" in keys:
        return [keys["at"]], keys["ball_radius" if kind == "cannon" else "radius"].real
    return list(scene.fixtures[place].corners), 0.0


def body_under(scene: Scene, pointer: Pointer) -> int | None:
    """The one that is drawn on top."""
    if abs(pointer.at - scene.muzzle) < max(2.5 * pointer.reach, scene.ball_radius):
        return CANNON
    for place in reversed(range(len(bodies_of(scene)))):
        corners, radius = outline(scene, place)
        if _distance(corners, pointer.at) <= radius + (place != GROUND) * pointer.reach / 2:
            return place
    return None


def handles_of(scene: Scene, place: int, reach: float) -> dict[str, complex]:
    keys = keys_at(scene, place)
    found: dict[str, complex] = {name: keys[name] for name in ("from", "to") if name in keys}
    if "radius" in keys:
        found["radius"] = keys["at"] + max(keys["radius"].real, 1.6 * reach)
    if "size" in keys:
        found |= {str(number): corner for number, corner in enumerate(outline(scene, place)[0])}
        arm = keys["size"].imag / 2 + _TURN_ARM * reach
        found["turn"] = keys["at"] + arm * _turn(keys) * 1j * scene.units.up
    return found


def dragged(scene: Scene, place: int, handle: str, start: complex, pointer: Pointer) -> Keys:
    """The body's keys once a handle has gone from `start` to the pointer."""
    kind, keys = kind_at(scene, place), keys_at(scene, place)
    to = _onto_ground(scene, pointer.snapped(pointer.at), pointer)

    def held(name: str, value: float) -> float:
        rule = KEYS[kind][name]
        assert isinstance(rule, Measure)
        least, most = scene.terms.bounds(rule.dimension, rule.least, rule.most)
        return min(max(value, least, pointer.grid), most)

    if handle == WHOLE:
        anchor = keys.get("at", keys.get("from", 0j))
        move = pointer.snapped(anchor + pointer.at - start) - anchor
        corners, radius = outline(scene, place)
        if not radius:
            lowest = min(corners, key=lambda corner: corner.imag * scene.units.up) + move
            move += _onto_ground(scene, lowest, pointer) - lowest
        return keys | {name: keys[name] + move for name in _POINTS if name in keys}
    if handle in _POINTS:
        return keys | {handle: to}
    if handle == "radius":
        return keys | {handle: held(handle, pointer.snapped(abs(pointer.at - keys["at"])).real)}
    if handle == "turn":
        angle = math.degrees(cmath.phase((pointer.at - keys["at"]) / (1j * scene.units.up)))
        return keys | {"angle": round(angle / _TURN_STEP) * _TURN_STEP if pointer.grid else angle}
    fixed, turn = outline(scene, place)[0][int(handle) - 2], _turn(keys)
    across = pointer.snapped((to - fixed) / turn) if keys["angle"] else to - fixed
    size = complex(held("size", abs(across.real)), held("size", abs(across.imag)))
    across = complex(math.copysign(size.real, across.real), math.copysign(size.imag, across.imag))
    return keys | {"at": fixed + across * turn / 2, "size": size}


def _turn(keys: Keys) -> complex:
    return cmath.rect(1, math.radians(keys["angle"].real))


def _onto_ground(scene: Scene, point: complex, pointer: Pointer) -> complex:
    is_near = pointer.grid and abs(point.imag - scene.ground) < pointer.reach
    return complex(point.real, scene.ground) if is_near else point


def _distance(corners: list[complex], point: complex) -> float:
    """From a convex polygon, or from a single point."""
    if len(corners) == 1:
        return abs(point - corners[0])
    # Seen from each edge, laid along the real axis from 0 to 1.
    edges = [(a, b - a) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)]
    seen = [((point - start) / along, abs(along)) for start, along in edges]
    if len({at.imag > 0 for at, _ in seen}) == 1:
        return 0.0
    return min(abs(at - min(max(at.real, 0.0), 1.0)) * size for at, size in seen)
