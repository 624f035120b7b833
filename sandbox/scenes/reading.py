"""Reads and checks a scene file. docs/scenes.md describes the format."""

import math
import os
import re
import tomllib
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from sandbox.arguments import choice, number, refuse, whole_number
from sandbox.ballistics.models import MODELS
from sandbox.engines.physics import Physics
from sandbox.scenes.scene import (
    EXTENT,
    Challenge,
    Crate,
    Fixture,
    Scene,
    Target,
    box_corners,
    ground_at,
)
from sandbox.scenes.units import Units

VERSION = 1
MAX_BODIES = 200
MAX_TARGETS = 20
MAX_BYTES = 1_000_000

_REQUIRED = object()
# Whatever the engine.
_VERSION_1_PHYSICS: dict[str, Any] = {"gravity": (0.0, -9.81), "contacts": "exact"}

Check = Callable[[str, Any], Any]


def _pair(name: str, value: Any, least: float = -EXTENT, most: float = EXTENT) -> complex:
    if not (isinstance(value, list) and len(value) == 2):
        raise refuse(name, "two numbers, as in [3, 1.5]", value)
    return complex(*(number(name, part, least, most) for part in value))


def _text(name: str, value: Any, longest: int) -> str:
    if not (
        isinstance(value, str) and len(value) <= longest and not re.search(r"[\x00-\x1f]", value)
    ):
        raise refuse(name, f"one line of text in quotes, of up to {longest} characters", value)
    return value.strip()


def _models(name: str, value: Any) -> tuple[str, ...]:
    if not (isinstance(value, list) and value):
        raise refuse(name, 'a list of models, as in ["parabola"]', value)
    return tuple(choice(name, model, MODELS) for model in value)


def _between(least: float, most: float) -> Check:
    return partial(number, least=least, most=most)


def _as_given(_name: str, value: Any) -> Any:
    return value


def _surface(restitution: float, friction: float) -> dict[str, tuple[Check, Any]]:
    return {"restitution": (_between(0, 1), restitution), "friction": (_between(0, 2), friction)}


_AT = {"at": (_pair, _REQUIRED)}
_BODIES = ("wall", "ramp", "bumper", "crate", "target")
# For each table, each key's check and default.
_KEYS: dict[str, dict[str, tuple[Check, Any]]] = {
    "": {
        "version": (partial(whole_number, least=VERSION, most=1000), _REQUIRED),
        "title": (partial(_text, longest=40), None),
        "challenge": (_as_given, None),
        **{name: (_as_given, {}) for name in ("physics", "cannon", "ground")},
        **{name: (_as_given, []) for name in _BODIES},
    },
    "physics": {setting.name: (_as_given, None) for setting in fields(Physics)},
    "cannon": {
        "at": (_pair, 1j),
        "speed": (_between(1, 100), 20.0),
        "angle": (_between(-180, 180), 45.0),
        "top_speed": (_between(1, 100), 100.0),
        "ball_radius": (_between(0.05, 2), 0.25),
    },
    "ground": {"height": (_between(-EXTENT, EXTENT), 0.0), **_surface(0.6, 0.4)},
    "wall": {
        **_AT,
        "size": (partial(_pair, least=0.01), _REQUIRED),
        "angle": (_between(-360, 360), 0.0),
        **_surface(0.6, 0.4),
    },
    "ramp": {"from": (_pair, _REQUIRED), "to": (_pair, _REQUIRED), **_surface(0.6, 0.4)},
    "bumper": {**_AT, "radius": (_between(0.1, 100), 1.0), **_surface(0.95, 0.1)},
    "crate": {
        **_AT,
        "size": (partial(_pair, least=0.2, most=50), 1 + 1j),
        "mass": (_between(0.1, 100), 0.5),
    },
    "target": {
        **_AT,
        "radius": (_between(0.05, 20), 0.7),
        "to": (_pair, None),
        "speed": (_between(0.01, 100), None),
    },
    "challenge": {
        "goal": (partial(_text, longest=120), _REQUIRED),
        "lesson": (partial(_text, longest=200), ""),
        "shots": (partial(whole_number, least=1, most=99), 3),
        "models": (_models, tuple(MODELS)),
        "topple_below": (_between(-EXTENT, EXTENT), None),
    },
}


def read_scene(path: str | os.PathLike[str]) -> Scene:
    """The scene in a TOML file. A mistake raises ValueError, naming the file and the key."""
    if not isinstance(path, str | os.PathLike):
        raise refuse("path", "the name of a file", path)
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ValueError(f"a scene file must be under {MAX_BYTES:,} bytes")
        return _scene(tomllib.loads(content.decode("utf-8-sig")), Path(path).stem)
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ValueError(f"{path}: the file must be saved as UTF-8 text") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"{path}: not valid TOML: {error}") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _table(kind: str, given: Any, label: str | None = None) -> dict[str, Any]:
    label = label or kind
    prefix, keys = f"{label}." if label else "", _KEYS[kind]
    if not isinstance(given, dict):
        raise refuse(label, f"a table, as in [{kind}]", given)
    checked = {}
    for key, value in given.items():
        name = key.strip().lower()
        if name not in keys:
            raise ValueError(f"unknown key {prefix + key!r}; expected one of {', '.join(keys)}")
        if name in checked:
            raise ValueError(f"{prefix}{name} is given twice, in different letter case")
        checked[name] = keys[name][0](prefix + name, value)
    for name, (_, default) in keys.items():
        if checked.setdefault(name, default) is _REQUIRED:
            raise ValueError(f"{prefix}{name} is missing")
    return checked


def _scene(document: dict[str, Any], file_name: str) -> Scene:
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise ValueError(f"version {version} is newer than this program, which reads {VERSION}")
    top = _table("", document)
    for kind in _BODIES:
        if not isinstance(top[kind], list):
            raise refuse(kind, f"written as [[{kind}]], with double brackets", top[kind])
    count = sum(len(top[kind]) for kind in _BODIES)
    if count > MAX_BODIES or len(top["target"]) > MAX_TARGETS:
        raise ValueError(
            f"a scene can have {MAX_BODIES} bodies, {MAX_TARGETS} of them targets; "
            f"this has {count} and {len(top['target'])}"
        )

    def each(kind: str, build: Callable[[str, dict[str, Any]], Any]) -> tuple[Any, ...]:
        labels = (f"{kind}[{place}]" for place in range(1, len(top[kind]) + 1))
        pairs = zip(labels, top[kind], strict=True)
        return tuple(build(label, _table(kind, given, label)) for label, given in pairs)

    cannon = _table("cannon", top["cannon"])
    ground = _ground(_table("ground", top["ground"]))
    scene = Scene(
        title=top["title"] or file_name[:40],
        physics=_physics(_table("physics", top["physics"])),
        muzzle=cannon.pop("at"),
        **cannon,
        fixtures=(ground, *each("wall", _wall), *each("ramp", _ramp), *each("bumper", _bumper)),
        crates=each("crate", lambda _, crate: Crate(crate["at"], crate["size"], crate["mass"])),
        targets=each("target", _target),
        challenge=None
        if top["challenge"] is None
        else Challenge(**_table("challenge", top["challenge"])),
    )
    _check_playable(scene)
    return scene


def _check_playable(scene: Scene) -> None:
    if scene.speed > scene.top_speed:
        raise refuse("cannon.speed", f"at most cannon.top_speed, {scene.top_speed:g}", scene.speed)
    challenge = scene.challenge
    if challenge and not (scene.targets or (scene.crates and challenge.topple_below is not None)):
        raise ValueError("challenge needs a [[target]], or crates and challenge.topple_below")


def _physics(given: dict[str, Any]) -> Physics:
    for name in ("gravity", "force", "wind"):
        if given[name] is not None:
            _pair(f"physics.{name}", given[name], -1e12, 1e12)
    try:
        typed = {name: value for name, value in given.items() if value is not None}
        return Physics(**_VERSION_1_PHYSICS | typed)
    except ValueError as error:
        raise ValueError(f"physics.{error}") from None


def _fixture(kind: str, corners: list[complex], given: dict[str, Any]) -> Fixture:
    radius = given.get("radius", 0.0)
    return Fixture(kind, tuple(corners), radius, given["restitution"], given["friction"])


def _ground(given: dict[str, Any]) -> Fixture:
    return ground_at(given["height"], Units(), given["restitution"], given["friction"])


def _wall(_label: str, given: dict[str, Any]) -> Fixture:
    corners = box_corners(given["at"], given["size"], math.radians(given["angle"]))
    return _fixture("wall", corners, given)


def _bumper(_label: str, given: dict[str, Any]) -> Fixture:
    return _fixture("bumper", [given["at"]], given)


def _ramp(label: str, given: dict[str, Any]) -> Fixture:
    low, high = sorted((given["from"], given["to"]), key=lambda end: end.imag)
    if min(abs((high - low).real), (high - low).imag) < 0.01:
        raise ValueError(f"{label}.to must differ from {label}.from in both x and y")
    return _fixture("ramp", [low, complex(high.real, low.imag), high], given)


def _target(label: str, given: dict[str, Any]) -> Target:
    if (given["to"] is None) != (given["speed"] is None):
        raise ValueError(f"{label}.to and {label}.speed must be given together")
    target = Target(given["at"], given["radius"], given["to"] or 0j, given["speed"] or 0.0)
    if target.leg_time < 0.5:
        raise ValueError(f"{label}.to must be at least half a second away at {label}.speed")
    return target
