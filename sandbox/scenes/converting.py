"""The same scene and the same flight, in other units of length or of time."""

from dataclasses import replace
from typing import Any, TypeVar

from sandbox.engines.drag_units import SLOWING
from sandbox.engines.physics import Physics
from sandbox.scenes.bodies import bodies_of, body_from, keys_of, kind_of, with_bodies
from sandbox.scenes.keys import KEYS, Measure, Table
from sandbox.scenes.scene import Pin, Scene
from sandbox.scenes.tables import shot_keys
from sandbox.scenes.units import Dimension, Terms, Units, fitted, reads_gravity, tick_of, tidy

Shot = TypeVar("Shot", Scene, Pin)


def in_units(scene: Scene, units: Units) -> Scene:
    """Numbers that are written into a typed step stay as they are."""
    old = scene.units

    def converted(shot: Shot) -> Shot:
        tick = tick_of(shot.physics)
        moved = _shot_in(shot, Terms(old, tick), Terms(units, tick))
        return replace(moved, physics=physics_in_units(shot.physics, old, units))

    new = Terms(units, scene.terms.tick)
    scene = _bodies_in(converted(scene), scene.terms, new)
    return replace(scene, units=units, pins=tuple(map(converted, scene.pins)))


def with_physics(scene: Scene, physics: Physics) -> Scene:
    """Speeds follow, if `physics` counts time in another unit."""
    old, new = scene.terms, Terms(scene.units, tick_of(physics))
    if old != new:
        scene = _bodies_in(_shot_in(scene, old, new), old, new)
    return replace(scene, physics=physics)


def physics_in_units(physics: Physics, old: Units, new: Units) -> Physics:
    changes: Table = {}
    gravity = physics.gravity_or_default[:2] if reads_gravity(physics.step) else None
    for name, vector in (("gravity", gravity), ("force", physics.force), ("wind", physics.wind)):
        if vector:
            moved = _converted("point", complex(*vector), Terms(old), Terms(new))
            changes[name] = moved.real, moved.imag
    scale = old.metres / new.metres
    changes["quadratic_drag"] = tidy(physics.quadratic_drag / scale)
    if physics.max_speed is not None:
        changes["max_speed"] = tidy(physics.max_speed * scale)
    if physics.preset.drag_unit is SLOWING and any(physics.drags):
        across, down = (tidy(drag * scale) for drag in physics.drags)
        changes["drag"] = across if across == down else (across, down)
    return fitted(replace(physics, **changes), new)


def _shot_in(shot: Shot, old: Terms, new: Terms) -> Shot:
    keys = _table_in("pin", shot_keys(shot), old, new)
    return replace(shot, muzzle=keys.pop("at"), **keys)


def _bodies_in(scene: Scene, old: Terms, new: Terms) -> Scene:
    bodies = []
    for body in bodies_of(scene):
        kind = kind_of(body)
        bodies.append(body_from(kind, _table_in(kind, keys_of(body), old, new), new))
    limits = {"top_speed": scene.top_speed, "ball_radius": scene.ball_radius}
    scene = replace(with_bodies(scene, bodies), **_table_in("cannon", limits, old, new))
    if challenge := scene.challenge:
        keys = _table_in("challenge", vars(challenge), old, new)
        scene = replace(scene, challenge=replace(challenge, **keys))
    return scene


def _table_in(kind: str, keys: Table, old: Terms, new: Terms) -> Table:
    return {
        name: _converted(rule.dimension, value, old, new)
        if isinstance(rule := KEYS[kind][name], Measure) and value is not None
        else value
        for name, value in keys.items()
    }


def _converted(dimension: Dimension, value: Any, old: Terms, new: Terms) -> Any:
    if dimension == "point":
        value = new.units.from_metres(old.units.to_metres(value))
    else:
        value *= new.factor(dimension) / old.factor(dimension)
    return complex(tidy(value.real), tidy(value.imag)) if type(value) is complex else tidy(value)
