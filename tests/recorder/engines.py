"""The engines that can be recorded, by the names of their files."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.recorder import drivers
from tests.recorder.drivers import node

# What a shot may leave out. None is the engine's own default.
_PLAIN_SHOT = {
    "mass": 1,
    "force": [0, 0],
    "radius": 0.5,
    "restitution": 0,
    "friction": 0,
    "solids": [],
    "may_sleep": False,
    **dict.fromkeys(["bounce_threshold", "contact_offset", "slop", "angular_drag", "max_spin"]),
}


@dataclass(frozen=True)
class Engine:
    package: str
    version: str
    precision: str
    driver: Callable
    options: dict = field(default_factory=dict)
    # The contact settings that its driver passes on, or None if it takes no solids.
    settings: tuple[str, ...] | None = None
    max_speed: float = math.inf
    max_travel: float = math.inf  # In one step.
    drag_is_fraction: bool = False  # Of the velocity, lost in a second. Otherwise a rate.
    scale: int = 1  # Its usual units in a metre.

    def fly(self, shots):
        return self.driver([_PLAIN_SHOT | shot for shot in shots], self.options)


_SPIN = ("angular_drag",)
_BOX2D = ("bounce_threshold", *_SPIN)
_BOX2D_3 = "box2d3-wasm", "5.2.0", "float32", node("box2d3")
_RAPIER = "@dimforge/rapier2d-compat", "0.21.0", "float32", node("rapier")
_AMMO = "ammojs-typed", "1.1.0", "float32", node("ammo")
_GODOT_3 = "godot3-server", "3.2.3", "float32", drivers.godot3
_GODOT_4 = "Godot's official web build", "4.6", "float32", drivers.godot4

ENGINES = {
    "physx": Engine(
        *("physx-js-webidl", "2.7.3", "float32", node("physx")),
        settings=("bounce_threshold", "contact_offset", "max_spin", *_SPIN),
    ),
    "box2d-2.4": Engine("box2d-wasm", "7.0.0", "float32", node("box2d2"), {}, _BOX2D, max_travel=2),
    "planck": Engine("planck", "1.4.2", "float64", node("planck"), {}, _BOX2D, max_travel=2),
    "pybox2d": Engine("Box2D", "2.3.10", "float32", drivers.pybox2d, {}, _SPIN, max_travel=2),
    "box2d-v3": Engine(*_BOX2D_3, {"substeps": 4}, _BOX2D, max_speed=400),
    "box2d-v3-8-substeps": Engine(*_BOX2D_3, {"substeps": 8}, _BOX2D, max_speed=400),
    "chipmunk": Engine("pymunk", "7.4.0", "float64", drivers.chipmunk, {}, ("slop",)),
    "godot3-2d": Engine(*_GODOT_3, {"dimensions": 2}, scale=100),
    "godot3-3d": Engine(*_GODOT_3, {"dimensions": 3, "backend": "GodotPhysics"}),
    "godot4-2d": Engine(*_GODOT_4, {"dimensions": 2}, ("slop", *_SPIN), scale=100),
    "godot4-3d": Engine(
        *_GODOT_4, {"dimensions": 3, "backend": "GodotPhysics3D"}, ("slop", *_SPIN)
    ),
    "godot4-jolt": Engine(
        *_GODOT_4, {"dimensions": 3, "backend": "Jolt Physics"}, _SPIN, max_speed=500
    ),
    "jolt": Engine(
        *("jolt-physics", "1.1.2", "float32", node("jolt")),
        settings=("bounce_threshold", "contact_offset", "slop", "max_spin", *_SPIN),
        max_speed=500,
    ),
    "rapier": Engine(*_RAPIER, {"substeps": 4}, ("contact_offset", "slop", *_SPIN), max_speed=400),
    "rapier-8-substeps": Engine(*_RAPIER, {"substeps": 8}, _SPIN, max_speed=400),
    "havok": Engine(
        "@babylonjs/havok", "1.3.14", "float32", node("havok"), {"substeps": 4}, max_speed=200
    ),
    "bullet-ammo": Engine(*_AMMO, {}, _SPIN, drag_is_fraction=True),
    "bullet-ammo-planes": Engine(*_AMMO, {"planes": True}, _SPIN, drag_is_fraction=True),
    "bullet-rigidbody": Engine(
        "pybullet", "3.2.7", "float64", drivers.pybullet, drag_is_fraction=True
    ),
    "cannon-es": Engine(
        "cannon-es", "0.20.0", "float64", node("cannon"), {}, _SPIN, drag_is_fraction=True
    ),
    "matter-js": Engine("matter-js", "0.20.0", "float64", node("matter"), scale=100),
    "phaser-arcade": Engine("phaser", "3.90.0", "float64", node("phaser"), {}, (), scale=100),
}


def write(folder, name, cases):
    """One case to a line."""
    engine = ENGINES[name]
    head = {
        "engine": name,
        "package": engine.package,
        "version": engine.version,
        "precision": engine.precision,
        "settings": {"substeps": 1, **engine.options},
    }
    lines = ",\n".join(json.dumps(case, separators=(",", ":"), allow_nan=False) for case in cases)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.json").write_text(f'{json.dumps(head)[:-1]}, "cases": [\n{lines}\n]}}\n')
