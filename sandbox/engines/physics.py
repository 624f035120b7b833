"""The settings of a flight, checked once and immutable from then on."""

import math
from dataclasses import InitVar, dataclass, fields
from functools import cached_property, partial
from typing import Any

from sandbox.arguments import (
    SMALLEST,
    Vector,
    choice,
    number,
    refuse,
    sized_vector,
    whole_number,
)
from sandbox.engines.contacts.rule import TUNABLE, ContactRule, Numbers
from sandbox.engines.contacts.swept import EXACT
from sandbox.engines.engine import Engine
from sandbox.engines.presets import ENGINES
from sandbox.engines.refusals import check_engine_allows, checked_drag, checked_tuning
from sandbox.engines.rules.linearity import LinearStep, linear_step, treats_directions_alike
from sandbox.engines.rules.reading import MOST_REPEATS
from sandbox.engines.rules.showing import one_line
from sandbox.engines.rules.step import axes_of_g, read_step
from sandbox.engines.rules.syntax import Rule
from sandbox.engines.whole_step import fall_from_rest, whole_step
from sandbox.numeric import TINY, ZERO, Triple, add, scaled

CONTACTS = ("engine", "exact")

_UNREACHABLE = 1e16  # A speed limit this high counts as none. It is PhysX's default.


class _DefaultCount(int):
    """Python shares its small ints, and a default must be an object of its own."""


@dataclass(frozen=True, init=False)
class Physics:
    """An engine and the numbers from its inspector. What is omitted takes that engine's default.

    `drag` is the number that you type into the engine. `quadratic_drag` is q in the acceleration
    −q·|u|·u, where u is the velocity less the `wind`. `force` acts in every step. `max_speed`
    replaces the engine's own limit, and `math.inf` lifts it. `project_drag` is the project-wide
    damping that Godot 4 adds. `step` is your own update, in place of the engine's.
    `contacts` is "engine" or "exact", and the fields after it tune the engine's contacts.

    >>> Physics(engine="jolt").drag
    0.05
    """

    engine: str
    dt: float
    gravity: tuple[float, ...] | None
    drag: float | tuple[float, float]
    quadratic_drag: float
    force: tuple[float, ...] | None
    mass: float
    substeps: int
    max_speed: float | None
    project_drag: float | None
    step: str | None
    wind: tuple[float, ...] | None
    contacts: str
    bounce_threshold: float | None
    contact_offset: float | None
    slop: float | None
    angular_drag: float | None
    max_spin: float | None
    # The defaults that were filled in. `dataclasses.replace` passes every field back along with
    # this, so a copy can tell those very objects from the user's values, and fill them in afresh.
    _defaults: InitVar[dict[str, object] | None] = None

    def __init__(
        self,
        engine: str = "unity",
        dt: float | None = None,
        gravity: Vector | None = None,
        drag: float | Vector | None = None,
        quadratic_drag: float = 0.0,
        force: Vector | None = None,
        mass: float = 1.0,
        substeps: int | None = None,
        max_speed: float | None = None,
        project_drag: float | None = None,
        *,
        step: str | None = None,
        wind: Vector | None = None,
        contacts: str = "engine",
        bounce_threshold: float | None = None,
        contact_offset: float | None = None,
        slop: float | None = None,
        angular_drag: float | None = None,
        max_spin: float | None = None,
        _defaults: dict[str, object] | None = None,
    ) -> None:
        if not isinstance(step, str | None):
            raise refuse("step", 'text, such as "v += g*dt; x += v*dt"', step)
        earlier, filled, state = _defaults or {}, dict[str, object](), vars(self)
        state.update(engine=choice("engine", engine, ENGINES), step=step, _defaults=filled)
        preset = self.preset

        def or_default(name: str, value: Any, default: object) -> Any:
            if value is None or value is earlier.get(name):
                value = filled[name] = default
            return value

        # Adding 0.0 makes a new object, which nobody can have typed.
        state.update(
            dt=number("dt", or_default("dt", dt, preset.dt + 0.0), 1e-9, 1e3),
            drag=checked_drag(or_default("drag", drag, preset.drag + 0.0), preset, self.name),
            substeps=or_default("substeps", substeps, _DefaultCount(preset.substeps)),
            quadratic_drag=number("quadratic_drag", quadratic_drag, 0.0),
            mass=number("mass", mass, SMALLEST),
            max_speed=_optional("max_speed", max_speed, SMALLEST, math.inf),
            project_drag=_optional("project_drag", project_drag, 0.0),
            contacts=choice("contacts", contacts, CONTACTS),
        )
        whole_number("substeps", self.substeps, 1, MOST_REPEATS)
        size, gravity = None, None if gravity is earlier.get("gravity") else gravity
        for name, value in (("gravity", gravity), ("force", force), ("wind", wind)):
            if value is not None:
                parts, size = sized_vector(name, value, size)
                value = parts[:size]
            state[name] = value
        tuned = bounce_threshold, contact_offset, slop, angular_drag, max_spin
        for name, setting in zip(TUNABLE, tuned, strict=True):
            state[name] = checked_tuning(name, setting, preset, self.name)
        check_engine_allows(self, self._shares)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # Compiled steps cannot travel, and a string's hash differs between processes.
        return partial(Physics, **self.given), ()

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(getattr(self, field.name) for field in fields(self)))

    @property
    def given(self) -> dict[str, Any]:
        """The fields that were not omitted: what makes this Physics again."""
        state, plain = vars(self), {"quadratic_drag": 0.0, "mass": 1.0, "contacts": "engine"}
        values = {field.name: state[field.name] for field in fields(self)}
        return {
            name: value
            for name, value in values.items()
            if name not in state["_defaults"] and value != plain.get(name)
        }

    def sized(self, size: int) -> "Physics":
        """For a flight in 2D or in 3D, between which an engine's own gravity can differ."""
        if self.gravity:
            return self
        size = self.dimensions or size
        if size not in self._sized:
            twin = self._sized[size] = object.__new__(Physics)
            state, gravity = vars(twin), self._own_gravity(size)[:size]
            state.update({field.name: getattr(self, field.name) for field in fields(self)})
            state.update(gravity=gravity, _defaults=vars(self)["_defaults"] | {"gravity": gravity})
            state.update(preset=self.preset, rule=self.rule, _shares=self._shares)
        return self._sized[size]

    @cached_property
    def _sized(self) -> dict[int, "Physics"]:
        return {}

    def _own_gravity(self, size: int) -> Triple:
        if self.step is not None and not axes_of_g(read_step(self.step)):
            return fall_from_rest(self.rule, self.rule_settings)
        return (size == 3 and self.preset.gravity_3d) or self.preset.gravity

    @property
    def name(self) -> str:
        return self.engine if self.step is None else "your step"

    @cached_property
    def preset(self) -> Engine:
        named = ENGINES[self.engine]
        return named if self.step is None else named.with_step(self.step)

    @cached_property
    def dimensions(self) -> int | None:
        """2 or 3, or None where the settings suit both."""
        given = self.gravity or self.force or self.wind
        if given:
            return len(given)
        return 3 if self.step and axes_of_g(read_step(self.step)) == {"z"} else None

    @cached_property
    def gravity_or_default(self) -> Triple:
        """In 2D where the settings suit both: see `sized`."""
        return _padded(self.gravity or self._own_gravity(self.dimensions or 2))

    @cached_property
    def acceleration(self) -> Triple:
        """Gravity plus force over mass: the g of every formula."""
        gravity = scaled(self.gravity_or_default, self.preset.gravity_scale)
        return add(gravity, _padded(self.force), self.preset.force_scale / self.mass)

    @cached_property
    def air_velocity(self) -> Triple:
        """The wind, if anything feels it."""
        is_felt = self.quadratic_drag or (self.step and "wind" in read_step(self.step).mentions)
        return _padded(self.wind) if is_felt else ZERO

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
        """The unit vector against `acceleration`. A force tilts it away from `up`."""
        return _opposite(self.acceleration)

    @cached_property
    def added_drag(self) -> float:
        """What the engine adds to the body's own drag."""
        return (self.preset.project_drag or 0.0) if self.project_drag is None else self.project_drag

    @cached_property
    def drags(self) -> tuple[float, float]:
        """`drag` along x and along y. They differ only in Phaser."""
        return self.drag if isinstance(self.drag, tuple) else (self.drag, self.drag)

    @cached_property
    def drag_rate(self) -> float:
        """The linear drag as a textbook has it, per unit of time."""
        if self.step is None:
            return sum(self.preset.drag_unit.to_rate(k + self.added_drag) for k in self.drags) / 2
        kept = self._shares.a if self._shares else 1.0
        return -math.log(min(max(kept, TINY), 1.0)) / self.dt + 0.0

    @cached_property
    def speed_limit(self) -> float:
        if self.max_speed is not None:
            return self.max_speed
        return min(self.preset.max_speed, self.preset.max_travel / self.dt)

    @property
    def has_speed_limit(self) -> bool:
        return self.speed_limit < _UNREACHABLE

    @cached_property
    def safe_speed(self) -> float:
        """A step that starts slower than this cannot reach the speed limit."""
        return self.speed_limit - self.pull * self.dt

    @cached_property
    def rule(self) -> Rule:
        """All that happens in a step: quadratic drag, the engine's own lines, the speed limit."""
        return whole_step(
            self.preset.step,
            self.substeps,
            has_quadratic_drag=self.quadratic_drag > 0,
            has_wind=any(self.air_velocity),
            has_limit=self.has_speed_limit,
        )

    @cached_property
    def rule_settings(self) -> dict[str, float]:
        """The numbers that `rule` can read."""
        drag, drag_y = (drag + self.added_drag for drag in self.drags)
        settings = {"dt": self.dt, "drag": drag, "drag_y": drag_y}
        return settings | {"quadratic_drag": self.quadratic_drag, "max_speed": self.speed_limit}

    @cached_property
    def step_text(self) -> str:
        """The engine's own lines on one line, such as `step` takes.

        >>> Physics("unity").step_text
        'v = (v + g*dt)*max(0, 1 - drag*dt); x += v*dt'
        """
        added = f"drag += {self.added_drag:g}; " if self.added_drag else ""
        return added + one_line(whole_step(self.preset.step, self.substeps))

    @cached_property
    def _shares(self) -> LinearStep | None:
        return linear_step(whole_step(self.preset.step, self.substeps), self.rule_settings)

    @cached_property
    def linear_step(self) -> LinearStep | None:
        """The step below the speed limit, where the closed form can take it."""
        shares = self._shares
        if shares and not any(shares):  # Nothing moves the body, so no drag matters.
            return shares
        if not shares or self.quadratic_drag or any(self.air_velocity):
            return None
        if self.step is None:
            return shares
        # The closed form's bounds suppose a step that is driven by g and slowed by drag.
        is_usual = min(shares) >= 0 and shares.a <= 1 and self.speed_limit == math.inf
        return shares if is_usual else None

    @cached_property
    def is_planar(self) -> bool:
        """Whether every flight keeps to the plane of its launch and g, turned any way about g."""
        is_limited_by_axis = self.preset.limits_each_axis and self.has_speed_limit
        is_alike = self._shares is not None or treats_directions_alike(self.rule)
        return is_alike and not is_limited_by_axis and not any(self.air_velocity)

    @cached_property
    def contact_rule(self) -> ContactRule:
        return (self.contacts == "engine" and self.preset.contact) or EXACT

    @property
    def stand_in(self) -> str | None:
        """Says so, where the engine's contacts were asked for and exact ones serve instead."""
        if self.contacts == "exact" or self.preset.contact:
            return None
        return f"no contact rule is known for {self.name}, so exact contacts stand in"

    def contact_settings(self, radius: float, unit: float = 1.0) -> Numbers:
        """The numbers that `contact_rule` can read. `unit` is the engine's own, in the scene's."""
        given = {name: value for name in TUNABLE if (value := getattr(self, name)) is not None}
        tuned = self.contact_rule.settings(given, radius, unit)
        return self.rule_settings | tuned | {"mass": self.mass}


def checked(physics: object) -> Physics:
    if not isinstance(physics, Physics):
        raise refuse("physics", "a Physics", physics)
    return physics


def _opposite(acceleration: Triple) -> Triple:
    """The unit vector against an acceleration; +y if there is none."""
    size = math.hypot(*acceleration)
    return scaled(acceleration, -1 / size) if size > TINY else (0.0, 1.0, 0.0)


def _optional(name: str, value: float | None, *bounds: float) -> float | None:
    return None if value is None else number(name, value, *bounds)


def _padded(given: tuple[float, ...] | None) -> Triple:
    return (given[0], given[1], given[2] if len(given) == 3 else 0.0) if given else ZERO
