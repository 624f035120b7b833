"""The presets: which rule each engine runs, its defaults, and how we know."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from sandbox.arguments import LARGEST
from sandbox.engines import rules

_INSTANT = 1e15  # 1/s. A finite stand-in for the rate of a drag that leaves no velocity at all.


@dataclass(frozen=True)
class DragUnit:
    """What an engine's drag number means, as conversions to and from a rate in 1/s."""

    meaning: str
    short: str
    most: float
    to_rate: Callable[[float], float]
    from_rate: Callable[[float], float]


RATE = DragUnit("a rate in 1/s", "1/s", LARGEST, float, float)
LOST = DragUnit(
    "the fraction of velocity lost in a second",
    "lost in 1 s",
    1.0,
    lambda lost: -math.log1p(-lost) if lost < 1 else _INSTANT,
    lambda rate: -math.expm1(-rate),
)
KEPT = DragUnit(
    "the fraction of velocity kept after a second",
    "kept after 1 s",
    1.0,
    lambda kept: abs(math.log(kept)) if kept > 0 else _INSTANT,
    lambda rate: math.exp(-rate),
)
PER_FRAME = DragUnit(
    "the fraction of velocity lost in 1/60 s",
    "lost in 1/60 s",
    LARGEST,
    lambda lost: lost * 60,
    lambda rate: rate / 60,
)


@dataclass(frozen=True)
class Engine:
    title: str
    rule: rules.Rule
    drag_name: str
    traces: tuple[str, ...]  # Recordings in assets/traces that this preset must match.
    not_run: str = ""  # What the preset rests on, if the engine itself was never recorded.
    dt: float = 1 / 60
    drag: float = 0.0
    drag_unit: DragUnit = RATE
    drag_note: str = ""
    project_drag: float | None = None  # Added to the body's own, in engines that do so.
    substeps: int = 1
    max_speed: float = math.inf
    max_travel: float = math.inf  # A limit on the distance covered in one step.
    limits_launch: bool = False

    @property
    def drag_meaning(self) -> str:
        note = f" ({self.drag_note})" if self.drag_note else ""
        return f"{self.drag_name}, {self.drag_unit.meaning}{note}"

    @property
    def evidence(self) -> str:
        traces = ", ".join(self.traces)
        return f"not run; {self.not_run} ({traces})" if self.not_run else f"recorded ({traces})"


ENGINES = {
    "unity": Engine(
        "Unity Rigidbody",
        rules.physx,
        "linearDamping",
        ("physx",),
        not_run="rests on its docs and the PhysX inside it",
        dt=0.02,
        max_speed=1e16,
    ),
    "unity2d": Engine(
        "Unity Rigidbody2D",
        rules.box2d2,
        "linearDamping",
        ("box2d-2.4",),
        not_run="rests on its docs and the Box2D inside it",
        dt=0.02,
        max_travel=2.0,
    ),
    "unreal": Engine(
        "Unreal (Chaos)",
        rules.physx,
        "Linear Damping",
        ("physx",),
        not_run="by its source, the same rule as PhysX",
        dt=1 / 30,
        drag=0.01,
    ),
    "godot": Engine(
        "Godot 4",
        rules.godot,
        "linear_damp",
        ("godot3-bullet",),
        not_run="by its source, the same rule as Godot 3 on Bullet",
        drag_note="the project's damping is added",
        project_drag=0.1,
    ),
    "godot3": Engine(
        "Godot 3",
        rules.godot,
        "linear_damp",
        ("godot3-2d", "godot3-3d"),
        drag=0.1,
        drag_note="for the inspector's -1, give the project's default, 0.1",
    ),
    "box2d2": Engine(
        "Box2D 2.4, Planck", rules.box2d2, "linearDamping", ("box2d-2.4", "planck"), max_travel=2.0
    ),
    "box2d3": Engine(
        "Box2D v3",
        rules.box2d3,
        "linearDamping",
        ("box2d-v3", "box2d-v3-8-substeps"),
        substeps=4,
        max_speed=400.0,
    ),
    "pybox2d": Engine("pybox2d", rules.physx, "linearDamping", ("pybox2d",), max_travel=2.0),
    "jolt": Engine(
        "Jolt",
        rules.physx,
        "mLinearDamping",
        ("jolt",),
        drag=0.05,
        max_speed=500.0,
        limits_launch=True,
    ),
    "rapier": Engine(
        "Rapier",
        rules.rapier,
        "linear_damping",
        ("rapier", "rapier-8-substeps"),
        substeps=4,
        max_speed=400.0,
    ),
    "bullet": Engine(
        "Bullet, cannon-es",
        rules.bullet,
        "linearDamping",
        ("bullet-ammo", "bullet-rigidbody", "cannon-es"),
        drag_unit=LOST,
    ),
    "pymunk": Engine(
        "pymunk, Chipmunk", rules.chipmunk, "space.damping", ("chipmunk",), drag=1.0, drag_unit=KEPT
    ),
    "matter": Engine(
        "Matter.js", rules.matter, "frictionAir", ("matter-js",), drag=0.01, drag_unit=PER_FRAME
    ),
}
