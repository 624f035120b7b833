"""What is near one ball: the answers to its contact rule's questions."""

import math

from sandbox.scenes.scene import Scene
from sandbox.world.loose_bodies import LooseBodies
from sandbox.world.shapes import (
    A_CRATE,
    CRATE,
    PARALLEL,
    STANDING,
    TOUCHING,
    Nearest,
    Shapes,
    Touch,
)

Answer = tuple[float, complex, float, float]  # A gap or a part, the normal, restitution, friction.

_NOWHERE = complex(math.inf)


class Surroundings:
    """The ground is a plane, which needs no shape. pymunk answers for all the rest."""

    def __init__(
        self, scene: Scene, loose_bodies: LooseBodies, skin: float = 0.0, category: int = STANDING
    ) -> None:
        space = loose_bodies.space
        self.standing, self.crates = Shapes(space, category, skin), Shapes(space, CRATE)
        self.up, self.ground = scene.units.up, ground_height(scene) + skin
        self.solid = 0  # That of the last answer, which is what a rule acts on.
        self.bounces: list[tuple[float, complex, complex, float, int]] = []  # See `touched`.
        self._both, self._loose_bodies = Shapes(space, category | CRATE, skin), loose_bodies
        self._fixtures, self._radius = scene.fixtures, scene.ball_radius
        self._looked_from, self._seen, self._drift = _NOWHERE, Nearest(0.0, 1j, 0), 0.0

    def is_open(self, x: complex, distance: float) -> bool:
        """Whether only the ground can be within `distance`."""
        return self.room(x, distance) > distance

    def room(self, x: complex, needed: float) -> float:
        """Only the ground is nearer than this. One look serves until more is `needed`, as nothing
        is nearer than the nearest was, less what it and the ball have moved since."""
        moved = abs(x - self._looked_from) + (self._loose_bodies.drift - self._drift)
        if moved and self._seen.distance - moved <= needed:
            self._looked_from, self._drift, moved = x, self._loose_bodies.drift, 0.0
            self._seen = self._both.nearest(x)
        return self._seen.distance - moved

    def nearest(self, x: complex, reach: float) -> Answer:
        distance, normal, solid = x.imag * self.up - self.ground, 1j * self.up, 0
        if self.room(x, reach := self._radius + reach) <= reach:
            other = self.standing.nearest(x) if self._seen.solid == A_CRATE else self._seen
            if other.distance < distance:
                distance, normal, solid = other
        if distance == math.inf:
            return distance, normal, 0.0, 0.0
        self.solid, fixture = solid, self._fixtures[solid]
        return distance - self._radius, normal, fixture.restitution, fixture.friction

    def sweep(self, x: complex, move: complex, radius: float) -> Answer:
        touch = self.first_fixture(x, move, radius)
        if touch is None:
            return 1.0, 1j, 0.0, 0.0
        self.solid, fixture = touch.solid, self._fixtures[touch.solid]
        return touch.part, touch.normal, fixture.restitution, fixture.friction

    def touched(self, x: complex, normal: complex, speed: float, part: float) -> None:
        """Notes a bounce that the rule tells of, as a `Push` less its step."""
        self.bounces.append((part, x, normal, speed, self.solid))

    def first_fixture(self, x: complex, move: complex, radius: float) -> Touch | None:
        length = abs(move)
        touch = None if self.is_open(x, length + radius) else self.standing.sweep(x, move, radius)
        gap, fall = x.imag * self.up - self.ground - radius, -move.imag * self.up
        if fall > gap and fall > PARALLEL * length:
            part = max(gap / fall, 0.0)
            if touch is None or part < touch.part:
                return Touch(part, 1j * self.up, 0)
        return touch

    def count_touched(self, x: complex) -> int:
        reach = self._radius * (1 + TOUCHING)
        standing = 0 if self.is_open(x, reach) else self.standing.count_within(x, reach)
        return standing + (x.imag * self.up - self.ground <= reach)


def ground_height(scene: Scene) -> float:
    """Measured upwards, whichever way y points."""
    has_ground = scene.fixtures and scene.fixtures[0].kind == "ground"
    return scene.ground * scene.units.up if has_ground else -math.inf
