"""The settings of a flight, checked once and immutable from then on."""

import math
from dataclasses import dataclass, fields
from functools import cached_property

from sandbox.arguments import (
    SMALLEST,
    Vector,
    choice,
    number,
    refuse,
    sized_vector,
    whole_number,
)
from sandbox.engines.presets import ENGINES, Engine
from sandbox.numeric import TINY, ZERO, Triple, add, scaled

EARTH_GRAVITY: Triple = (0.0, -9.81, 0.0)
MAX_SUBSTEPS = 64


@dataclass(frozen=True, init=False)
class Physics:
    """An engine and the numbers from its inspector. What is omitted takes that engine's default.

    `drag` is the number that you type into the engine. `quadratic_drag` is q in the acceleration
    −q·|v|·v. `force` acts in every step. `max_speed` replaces the engine's own limit, and
    `math.inf` lifts it. `project_drag` is the project-wide damping that Godot 4 adds.

    >>> Physics(engine="jolt").drag
    0.05
    """

    engine: str
    dt: float
    gravity: tuple[float, ...] | None
    drag: float
    quadratic_drag: float
    force: tuple[float, ...] | None
    mass: float
    substeps: int
    max_speed: float | None
    project_drag: float | None

    def __init__(
        self,
        engine: str = "unity",
        dt: float | None = None,
        gravity: Vector | None = None,
        drag: float | None = None,
        quadratic_drag: float = 0.0,
        force: Vector | None = None,
        mass: float = 1.0,
        substeps: int | None = None,
        max_speed: float | None = None,
        project_drag: float | None = None,
    ) -> None:
        engine = choice("engine", engine, ENGINES)
        preset = ENGINES[engine]
        gravity = _components("gravity", gravity, None)
        if max_speed is not None:
            max_speed = number("max_speed", max_speed, SMALLEST, math.inf)
        if project_drag is not None:
            project_drag = number("project_drag", project_drag, 0.0)
        if substeps is None:
            substeps = preset.substeps
        vars(self).update(
            engine=engine,
            dt=preset.dt if dt is None else number("dt", dt, 1e-9, 1e3),
            gravity=gravity,
            drag=preset.drag if drag is None else _checked_drag(engine, drag),
            quadratic_drag=number("quadratic_drag", quadratic_drag, 0.0),
            force=_components("force", force, len(gravity) if gravity else None),
            mass=number("mass", mass, SMALLEST),
            substeps=whole_number("substeps", substeps, 1, MAX_SUBSTEPS),
            max_speed=max_speed,
            project_drag=project_drag,
        )
        self._check_engine_allows()

    def _check_engine_allows(self) -> None:
        if self.substeps > 1 and self.preset.substeps == 1:
            raise refuse("substeps", f"1 for {self.engine}, which has none", self.substeps)
        if self.project_drag is not None and self.preset.project_drag is None:
            raise ValueError(f"project_drag is a setting of godot alone, not of {self.engine}")
        kept = self.coefficients[0]
        if kept < -1e-12:
            raise ValueError(
                f"drag {self.drag:g} is too high for {self.engine} at dt {self.dt:g}: each step "
                f"would multiply the velocity by {kept:.3g} and so reverse the motion"
            )

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # A string's hash differs between processes, so the cached one must not travel.
        return Physics, self._settings

    @cached_property
    def _settings(self) -> tuple[object, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def _hash(self) -> int:
        return hash(self._settings)

    @cached_property
    def preset(self) -> Engine:
        return ENGINES[self.engine]

    @cached_property
    def dimensions(self) -> int | None:
        """2 or 3, or None where the settings suit both."""
        given = self.gravity or self.force
        return len(given) if given else None

    @cached_property
    def gravity_or_default(self) -> Triple:
        return _padded(self.gravity, EARTH_GRAVITY)

    @cached_property
    def acceleration(self) -> Triple:
        """Gravity plus force over mass: the g of every formula."""
        return add(self.gravity_or_default, _padded(self.force, ZERO), 1 / self.mass)

    @cached_property
    def pull(self) -> float:
        """The size of `acceleration`."""
        return math.hypot(*self.acceleration)

    @cached_property
    def up(self) -> Triple:
        """The unit vector against gravity."""
        return _opposite(self.gravity_or_default)

    @cached_property
    def vertical(self) -> int:
        """The axis that 3D angles rise along: y, unless gravity is wholly along z."""
        return 2 if self.up[0] == self.up[1] == 0 else 1

    @cached_property
    def against_pull(self) -> Triple:
        """The unit vector against `acceleration`. Wind tilts it away from `up`."""
        return _opposite(self.acceleration)

    @cached_property
    def added_drag(self) -> float:
        """What the engine adds to the body's own drag."""
        return (self.preset.project_drag or 0.0) if self.project_drag is None else self.project_drag

    @cached_property
    def drag_rate(self) -> float:
        """The linear drag as a textbook has it, in 1/s."""
        return self.preset.drag_unit.to_rate(self.drag + self.added_drag)

    @cached_property
    def speed_limit(self) -> float:
        if self.max_speed is not None:
            return self.max_speed
        return min(self.preset.max_speed, self.preset.max_travel / self.dt)

    @cached_property
    def safe_speed(self) -> float:
        """A step that starts slower than this cannot reach the speed limit."""
        return self.speed_limit - self.pull * self.dt

    @cached_property
    def coefficients(self) -> tuple[float, float, float, float]:
        """(a, b, c, d) of the linear step, read off the rule by stepping unit inputs."""
        c, a = self.preset.rule(0.0, 1.0, 0.0, *self.rule_settings, float)
        d, b = self.preset.rule(0.0, 0.0, 1.0, *self.rule_settings, float)
        return a, b, c, d

    @cached_property
    def rule_settings(self) -> tuple[float, float, int]:
        """dt, drag and substeps, as a rule takes them."""
        return self.dt, self.drag + self.added_drag, self.substeps


def checked(physics: object) -> Physics:
    if not isinstance(physics, Physics):
        raise refuse("physics", "a Physics", physics)
    return physics


def _opposite(acceleration: Triple) -> Triple:
    """The unit vector against an acceleration; +y if there is none."""
    size = math.hypot(*acceleration)
    return scaled(acceleration, -1 / size) if size > TINY else (0.0, 1.0, 0.0)


def _components(name: str, value: Vector | None, size: int | None) -> tuple[float, ...] | None:
    if value is None:
        return None
    parts, size = sized_vector(name, value, size)
    return parts[:size]


def _padded(given: tuple[float, ...] | None, default: Triple) -> Triple:
    return (given[0], given[1], given[2] if len(given) == 3 else 0.0) if given else default


def _checked_drag(engine: str, drag: float) -> float:
    preset = ENGINES[engine]
    try:
        return number("drag", drag, 0.0, preset.drag_unit.most)
    except ValueError as error:
        raise ValueError(f"{error}: in {engine} it is {preset.drag_meaning}") from None
