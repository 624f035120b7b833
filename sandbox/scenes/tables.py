"""A scene as the tables of its file: what `reading.scene_from` takes."""

from dataclasses import asdict
from typing import Any

from sandbox.engines.physics import Physics
from sandbox.scenes.bodies import bodies_of, keys_of, kind_of
from sandbox.scenes.keys import VERSION, Table, written_table
from sandbox.scenes.scene import Pin, Scene
from sandbox.scenes.units import Terms, tick_of


def tables_of(scene: Scene) -> Table:
    terms = scene.terms
    tables: Table = {"version": VERSION, "title": scene.title}
    if scene.challenge:
        tables["challenge"] = written_table("challenge", asdict(scene.challenge), terms)
    tables["units"] = asdict(scene.units)
    tables["physics"] = _physics(scene.physics)
    tables["cannon"] = written_table("cannon", cannon_keys(scene), terms)
    tables["ground"] = written_table("ground", keys_of(scene.fixtures[0]), terms)
    for body in bodies_of(scene)[1:]:
        kind = kind_of(body)
        tables.setdefault(kind, []).append(written_table(kind, keys_of(body), terms))
    tables["pin"] = [_pin(pin, Terms(scene.units, tick_of(pin.physics))) for pin in scene.pins]
    return {name: table for name, table in tables.items() if table}


def cannon_keys(scene: Scene) -> Table:
    return shot_keys(scene) | {"top_speed": scene.top_speed, "ball_radius": scene.ball_radius}


def shot_keys(shot: Scene | Pin) -> Table:
    return {"at": complex(shot.muzzle), "speed": shot.speed, "angle": shot.angle, "spin": shot.spin}


def _pin(pin: Pin, terms: Terms) -> Table:
    table = written_table("pin", shot_keys(pin) | {"model": pin.model}, terms)
    return table | {"physics": _physics(pin.physics)}


def _physics(physics: Physics) -> Table:
    """Unlike places, these are written to the last digit."""
    table = {name: _exact(value) for name, value in physics.given.items()}
    rate = round(1 / physics.dt)
    if "dt" in table and rate and 1 / rate == physics.dt != round(physics.dt, 6):
        table["dt"] = f"1/{rate}"
    return table


def _exact(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_exact(part) for part in value]
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
    return int(value) if is_whole else value
