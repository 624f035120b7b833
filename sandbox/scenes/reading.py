"""Reads and checks a scene file, of any version."""

import math
import os
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from sandbox.arguments import refuse
from sandbox.engines.physics import Physics
from sandbox.scenes.bodies import read_body, with_bodies
from sandbox.scenes.keys import (
    BODIES,
    LONGEST_TITLE,
    ROUNDING,
    VERSION,
    Table,
    one_number,
    read_table,
    two_numbers,
)
from sandbox.scenes.scene import Challenge, Pin, Scene
from sandbox.scenes.units import Terms, Units, fitted, reads_gravity, tick_of, usual_units

MAX_BODIES = 200
MAX_TARGETS = 20
MAX_PINS = 8
MAX_BYTES = 1_000_000

_WORDS = ("engine", "step", "contacts")  # The physics keys whose text is not a number.


def read_scene(path: str | os.PathLike[str]) -> Scene:
    """The scene in a TOML file. A mistake raises ValueError, naming the file and the key."""
    if not isinstance(path, str | os.PathLike):
        raise refuse("path", "the name of a file", path)
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ValueError(f"a scene file must be under {MAX_BYTES:,} bytes")
        return scene_from(tomllib.loads(content.decode("utf-8-sig")), Path(path).stem)
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ValueError(f"{path}: the file must be saved as UTF-8 text") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"{path}: not valid TOML: {error}") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def scene_from(tables: Table, name: str = "Untitled") -> Scene:
    """From a file's tables. `name` stands in for a missing title."""
    version = tables.get("version")
    if isinstance(version, int) and version > VERSION:
        raise ValueError(f"version {version} is newer than this program, which reads {VERSION}")
    top = read_table("", tables)
    for kind in (*BODIES, "pin"):
        if not isinstance(top[kind], list):
            raise refuse(kind, f"written as [[{kind}]], with double brackets", top[kind])
    _check_counts(sum(len(top[kind]) for kind in BODIES), len(top["target"]), len(top["pin"]))

    def each(kind: str) -> Iterator[tuple[str, Any]]:
        return ((f"{kind}[{place}]", given) for place, given in enumerate(top[kind], 1))

    physics, units = _physics_and_units(top)
    terms = Terms(units, tick_of(physics))
    cannon = read_table("cannon", top["cannon"], terms)
    if math.isclose(cannon["speed"], cannon["top_speed"], rel_tol=ROUNDING):
        cannon["speed"] = cannon["top_speed"]
    challenge = top["challenge"]
    if challenge is not None:
        challenge = Challenge(**read_table("challenge", challenge, terms))
    scene = Scene(
        title=top["title"] or name[:LONGEST_TITLE],
        physics=physics,
        muzzle=cannon.pop("at"),
        **cannon,
        challenge=challenge,
        units=units,
        pins=tuple(_pin(given, units, label) for label, given in each("pin")),
    )
    bodies = [
        read_body(kind, given, terms, label) for kind in BODIES for label, given in each(kind)
    ]
    return check_playable(with_bodies(scene, [read_body("ground", top["ground"], terms), *bodies]))


def check_playable(scene: Scene) -> Scene:
    count = len(scene.fixtures) - 1 + len(scene.crates) + len(scene.targets)
    _check_counts(count, len(scene.targets), len(scene.pins))
    if scene.speed > scene.top_speed:
        raise refuse("cannon.speed", f"at most cannon.top_speed, {scene.top_speed:g}", scene.speed)
    if scene.challenge:
        _check_challenge(scene, scene.challenge)
    for place, target in enumerate(scene.targets, 1):
        ends = (target.start, target.end) if target.speed else (target.start,)
        if all((scene.ground - end.imag) * scene.units.up >= target.radius for end in ends):
            raise ValueError(
                f"target[{place}] is under the ground, where no ball can reach it: the ground is "
                f"at y = {scene.ground:g}, in {scene.units}"
            )
    return scene


def _check_challenge(scene: Scene, challenge: Challenge) -> None:
    if not (scene.targets or (scene.crates and challenge.topple_below is not None)):
        raise ValueError("challenge needs a [[target]], or crates and challenge.topple_below")
    if challenge.par and challenge.par > challenge.shots:
        raise refuse("challenge.par", f"at most challenge.shots, {challenge.shots}", challenge.par)
    if challenge.rival:
        if scene.crates or len(scene.targets) != 1 or not scene.targets[0].speed:
            raise ValueError("challenge.rival needs one [[target]], which patrols, and no crates")
        if challenge.shots < len(challenge.rival):
            raise refuse("challenge.shots", "at least one for each round", challenge.shots)


def _check_counts(bodies: int, targets: int, pins: int) -> None:
    if bodies > MAX_BODIES or targets > MAX_TARGETS:
        raise ValueError(
            f"a scene can have {MAX_BODIES} bodies, {MAX_TARGETS} of them targets; "
            f"this has {bodies} and {targets}"
        )
    if pins > MAX_PINS:
        raise ValueError(f"a scene can have {MAX_PINS} pins; this has {pins}")


def _physics_and_units(top: Table) -> tuple[Physics, Units]:
    if top["version"] == 1:
        if top["units"] is not None:
            raise ValueError("[units] needs version = 2")
        # Whatever the engine.
        return _physics(top["physics"], "physics", (0.0, -9.81), "exact"), Units()
    physics = _physics(top["physics"], "physics")
    said = read_table("units", {} if top["units"] is None else top["units"])
    said = {name: value for name, value in said.items() if value is not None}
    units = replace(usual_units(physics.preset), **said)
    return fitted(physics, units), units


def _physics(
    table: Any, label: str, gravity: tuple[float, float] | None = None, contacts: str = "engine"
) -> Physics:
    given = read_table("physics", table, label=label)
    given = {name: value for name, value in given.items() if value is not None}
    if type(pull := given.get("gravity")) in (int, float):
        size = abs(one_number(f"{label}.gravity", pull))
        example = f"two numbers, as in [0, {-size:g}], or [0, {size:g}] where y points down"
        raise refuse(f"{label}.gravity", example, pull)
    for name, value in given.items():
        if name in ("gravity", "force", "wind"):
            vector = two_numbers(f"{label}.{name}", value)
            given[name] = vector.real, vector.imag
        elif isinstance(value, str) and name not in _WORDS:
            given[name] = one_number(f"{label}.{name}", value)
    try:
        step = given.get("step")
        takes_gravity = not isinstance(step, str) or reads_gravity(step)
        defaults: Table = {"contacts": contacts, "gravity": gravity if takes_gravity else None}
        return Physics(**defaults | given)
    except ValueError as error:
        raise ValueError(f"{label}.{error}") from None


def _pin(given: Any, units: Units, label: str) -> Pin:
    """Its speed is in its own physics' unit of time, so that is read first."""
    tables = given.items() if isinstance(given, dict) else ()
    table: Any = next((value for key, value in tables if key.strip().lower() == "physics"), {})
    physics = fitted(_physics(table, f"{label}.physics"), units)
    keys = read_table("pin", given, Terms(units, tick_of(physics)), label)
    return Pin(physics, keys["at"], keys["speed"], keys["angle"], keys["spin"], keys["model"])
