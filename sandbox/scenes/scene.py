"""What a scene holds. `reading` reads one from TOML."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from sandbox.engines.physics import Physics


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


@dataclass(frozen=True)
class Crate:
    centre: complex
    size: complex
    mass: float


@dataclass(frozen=True)
class Target:
    """Balls pass through it. If it has a speed, it patrols from `start` to `end` and back."""

    start: complex
    radius: float
    end: complex = 0j
    speed: float = 0.0

    @property
    def leg_time(self) -> float:
        return abs(self.end - self.start) / self.speed if self.speed else math.inf

    def position(self, time: float) -> complex:
        if not self.speed:
            return self.start
        return self.end + (self.start - self.end) * abs(time / self.leg_time % 2 - 1)

    def legs(self, now: float, seconds: float) -> Iterator[tuple[complex, complex, float, float]]:
        """Each straight run in the next `seconds`: where it would be now if it had always run so,
        its velocity, and when the run starts and ends, counted from now."""
        if not self.speed:
            yield self.start, 0j, 0.0, seconds
            return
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

    @property
    def velocity(self) -> complex:
        """The launch that the cannon starts on."""
        return cmath.rect(self.speed, math.radians(self.angle))

    @property
    def ground(self) -> float:
        """The ground's height. A scene read from a file has the ground as its first fixture."""
        return self.fixtures[0].corners[-1].imag
