"""A body from its table in a scene file, and the table from the body."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sandbox.scenes.keys import ROUNDING, Table, read_table, written_table
from sandbox.scenes.scene import Crate, Fixture, Scene, Target, box_corners, ground_at
from sandbox.scenes.units import Terms

Body = Fixture | Crate | Target

_THINNEST_RAMP = 0.01  # Metres.
_SHORTEST_PATROL = 0.5  # Seconds.


def bodies_of(scene: Scene) -> list[Body]:
    return [*scene.fixtures, *scene.crates, *scene.targets]


def with_bodies(scene: Scene, bodies: Sequence[Body]) -> Scene:
    return replace(
        scene,
        fixtures=tuple(body for body in bodies if isinstance(body, Fixture)),
        crates=tuple(body for body in bodies if isinstance(body, Crate)),
        targets=tuple(body for body in bodies if isinstance(body, Target)),
    )


def read_body(kind: str, given: Any, terms: Terms, label: str | None = None) -> Body:
    keys, label = read_table(kind, given, terms, label), label or kind
    if kind == "target":
        return _target(keys, terms, label)
    surface = keys["restitution"], keys["friction"]
    if kind == "crate":
        return Crate(keys["at"], keys["size"], keys["mass"], math.radians(keys["angle"]), *surface)
    if kind == "ground":
        return ground_at(keys["height"], terms.units, *surface)
    if kind == "wall":
        corners = box_corners(keys["at"], keys["size"], math.radians(keys["angle"]))
    else:
        corners = _ramp(keys, terms, label) if kind == "ramp" else [keys["at"]]
    return Fixture(kind, tuple(corners), keys.get("radius", 0.0), *surface)


def body_from(kind: str, keys: Table, terms: Terms) -> Body:
    """From what `keys_of` gives, through the checks that a file passes."""
    return read_body(kind, written_table(kind, keys, terms), terms)


def kind_of(body: Body) -> str:
    return body.kind if isinstance(body, Fixture) else type(body).__name__.lower()


def keys_of(body: Body) -> Table:
    if isinstance(body, Target):
        patrol = {"to": body.end, "speed": body.speed} if body.speed else {}
        return {"at": body.start, "radius": body.radius, **patrol}
    surface = {"restitution": body.restitution, "friction": body.friction}
    if isinstance(body, Crate):
        angle = math.degrees(body.angle)
        return {"at": body.centre, "size": body.size, "angle": angle, "mass": body.mass, **surface}
    corners = body.corners
    if body.kind == "ground":
        return {"height": corners[-1].imag, **surface}
    if body.kind == "ramp":
        return {"from": corners[0], "to": corners[2], **surface}
    if body.kind == "bumper":
        return {"at": corners[0], "radius": body.radius, **surface}
    width, angle = cmath.polar(corners[1] - corners[0])
    size = complex(width, abs(corners[2] - corners[1]))
    centre = (corners[0] + corners[2]) / 2
    return {"at": centre, "size": size, "angle": round(math.degrees(angle), 9), **surface}


def _ramp(keys: Table, terms: Terms, label: str) -> list[complex]:
    units = terms.units
    low, high = sorted((keys["from"], keys["to"]), key=lambda end: end.imag * units.up)
    slope = units.to_metres(high - low)
    if min(abs(slope.real), slope.imag) < _THINNEST_RAMP * (1 - ROUNDING):
        raise ValueError(f"{label}.to must differ from {label}.from in both x and y")
    return [low, complex(high.real, low.imag), high]


def _target(keys: Table, terms: Terms, label: str) -> Target:
    if (keys["to"] is None) != (keys["speed"] is None):
        raise ValueError(f"{label}.to and {label}.speed must be given together")
    target = Target(keys["at"], keys["radius"], keys["to"] or 0j, keys["speed"] or 0.0)
    if target.leg_time * terms.tick < _SHORTEST_PATROL * (1 - ROUNDING):
        raise ValueError(f"{label}.to must be at least half a second away at {label}.speed")
    return target
