"""What a scene holds, all in its own terms.

Lengths are in its `units`, and times and speeds in its physics' unit of time. Angles and spins turn
from +x towards +y, so with y down a shot at −45° goes up.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sandbox.engines.physics import Physics
from sandbox.scenes.units import Terms, Units, tick_of

EXTENT = 1000.0  # Metres from the origin.

_GROUND_REACH = 1e6  # Metres each way: farther than any shot that the window allows.
_LIFT_PACE = 0.7


def box_corners(centre: complex, size: complex, radians: float) -> list[complex]:
    turn = cmath.rect(0.5, radians)
    return [centre + turn * corner for corner in (-size, size.conjugate(), size, -size.conjugate())]


@dataclass(frozen=True)
class Fixture:
    """Something that never moves: a convex polygon, or a circle around a single corner."""

    kind: str  # ground, wall, ramp or bumper
    corners: tuple[complex, ...]
    radius: float
    restitution: float
    friction: float


def ground_at(y: float, units: Units, restitution: float, friction: float) -> Fixture:
    """Solid from `y` downwards, whichever way that is."""
    top, bottom = 1j * y, units.from_metres(-2j * EXTENT)
    reach = _GROUND_REACH / units.metres
    corners = bottom - reach, bottom + reach, top + reach, top - reach
    return Fixture("ground", corners, 0.0, restitution, friction)


def surface_below(fixtures: Sequence[Fixture], point: complex, up: float) -> float:
    """The y of the first surface straight down from `point`, or its own if there is none."""
    x, found = point.real, []
    for fixture in fixtures:
        corners, aside = fixture.corners, abs(x - fixture.corners[0].real)
        if aside < fixture.radius:
            found.append(corners[0].imag + up * math.sqrt(fixture.radius**2 - aside**2))
        found += [
            a.imag + (b - a).imag * (x - a.real) / (b - a).real
            for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
            if (a.real < x) != (b.real < x)
        ]
    return up * max((y * up for y in found if y * up <= point.imag * up), default=point.imag * up)


@dataclass(frozen=True)
class Crate:
    centre: complex
    size: complex
    mass: float
    angle: float = 0.0  # Radians.
    restitution: float = 0.15
    friction: float = 0.8


@dataclass(frozen=True)
class Target:
    """Balls pass through it. If it has a speed, it patrols from `start` to `end` and back."""

    start: complex
    radius: float
    end: complex = 0j
    speed: float = 0.0
    head_start: float = 0.0  # How long it has been patrolling at time 0.

    @property
    def leg_time(self) -> float:
        return abs(self.end - self.start) / self.speed if self.speed else math.inf

    def position(self, time: float) -> complex:
        if not self.speed:
            return self.start
        legs = (time + self.head_start) / self.leg_time
        return self.end + (self.start - self.end) * abs(legs % 2 - 1)

    def legs(self, now: float, seconds: float) -> Iterator[tuple[complex, complex, float, float]]:
        """Each straight run in the next `seconds`: where it would be now if it had always run so,
        its velocity, and when the run starts and ends, counted from now."""
        if not self.speed:
            yield self.start, 0j, 0.0, seconds
            return
        now += self.head_start
        for leg in range(int(now / self.leg_time), int((now + seconds) / self.leg_time) + 1):
            velocity = (self.end - self.start) / self.leg_time * (-1 if leg % 2 else 1)
            begins = leg * self.leg_time - now
            corner = self.end if leg % 2 else self.start
            yield corner - velocity * begins, velocity, begins, min(begins + self.leg_time, seconds)


@dataclass(frozen=True)
class Challenge:
    """Won when every target is hit, and every crate is down if `topple_below` is given."""

    goal: str
    lesson: str
    shots: int
    models: tuple[str, ...]
    topple_below: float | None
    par: int | None  # If None, every shot.
    line: float | None  # How much of the flight's time is drawn. If None, all.
    solver: bool
    one_ball: bool
    rival: tuple[str, ...] | None  # In a duel, the model that it aims by in each round.


@dataclass(frozen=True)
class Pin:
    """A shot whose line stays on the field, to compare others with."""

    physics: Physics
    muzzle: complex
    speed: float
    angle: float
    spin: float
    model: str

    @property
    def velocity(self) -> complex:
        return cmath.rect(self.speed, math.radians(self.angle))


@dataclass(frozen=True, eq=False)
class Scene:
    """With no arguments, an open sky."""

    title: str = "Open sky"
    physics: Physics = field(default_factory=Physics)
    muzzle: complex = 0j
    speed: float = 20.0
    angle: float = 45.0
    top_speed: float = 100.0
    ball_radius: float = 0.25
    fixtures: tuple[Fixture, ...] = ()
    crates: tuple[Crate, ...] = ()
    targets: tuple[Target, ...] = ()
    challenge: Challenge | None = None
    units: Units = field(default_factory=Units)
    spin: float = 0.0
    pins: tuple[Pin, ...] = ()

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.units, tick_of(self.physics))

    @property
    def velocity(self) -> complex:
        """The launch that the cannon starts on."""
        return cmath.rect(self.speed, math.radians(self.angle))

    @property
    def lift(self) -> Target:
        """In a duel, the cannon patrols as the rival's mirror image, a little out of step."""
        rival = self.targets[0]
        end = self.muzzle - (rival.end - rival.start).conjugate()
        return Target(self.muzzle, rival.radius, end, _LIFT_PACE * rival.speed)

    @property
    def ground(self) -> float:
        """The y of its surface. A scene read from a file has the ground as its first fixture."""
        return self.fixtures[0].corners[-1].imag
