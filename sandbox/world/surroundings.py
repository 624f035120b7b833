"""What is near one ball: the answers to its contact rule's questions."""

import math

from sandbox.scenes.scene import Scene
from sandbox.world.loose_bodies import LooseBodies
from sandbox.world.shapes import (
    CRATE,
    NOTHING_NEAR,
    PARALLEL,
    STANDING,
    TOUCHING,
    Nearest,
    Shapes,
    Touch,
)

Answer = tuple[float, complex, float, float]  # A gap or a part, the normal, restitution, friction.

_UNSEEN = Nearest(0.0, 1j, 0)


class Lookout:
    """Spares pymunk most questions: no shape is nearer than the nearest was at the last look."""

    def __init__(self, shapes: Shapes) -> None:
        self.shapes = shapes
        self.forget()

    def forget(self) -> None:
        self._at, self._seen = complex(math.inf), _UNSEEN

    def room(self, point: complex, needed: float) -> float:
        """At most the distance to the nearest shape. It is exact if it is under `needed`."""
        room = self._seen.distance - abs(point - self._at)
        if room > needed or point == self._at:
            return room
        self._at, self._seen = point, self.shapes.nearest(point)
        return self._seen.distance

    def nearest(self, point: complex, within: float) -> Nearest:
        return self._seen if self.room(point, within) <= within else NOTHING_NEAR

    def sweep(self, start: complex, move: complex, radius: float) -> Touch | None:
        needed = abs(move) + 1.01 * radius
        return (
            self.shapes.sweep(start, move, radius) if self.room(start, needed) <= needed else None
        )


class Surroundings:
    """The ground is a plane, which needs no shape. `standing` is every other fixture."""

    def __init__(self, scene: Scene, loose_bodies: LooseBodies, skin: float = 0.0) -> None:
        self.standing = Lookout(Shapes(loose_bodies.space, STANDING, skin))
        self._crates = Lookout(Shapes(loose_bodies.space, CRATE))
        self._loose_bodies, self._drift = loose_bodies, loose_bodies.drift
        self._fixtures, self._radius = scene.fixtures, scene.ball_radius
        self.up, self.ground = scene.units.up, ground_height(scene) + skin
        self.solid = 0  # That of the last answer, which is what a rule acts on.

    @property
    def crates(self) -> Lookout:
        if self._drift != self._loose_bodies.drift:
            self._drift = self._loose_bodies.drift
            self._crates.forget()
        return self._crates

    def room(self, x: complex, needed: float) -> float:
        """As `Lookout.room`, for all but the ground."""
        return min(self.standing.room(x, needed), self.crates.room(x, needed))

    def nearest(self, x: complex, reach: float) -> Answer:
        distance, normal, solid = self.standing.nearest(x, self._radius + reach)
        if (height := x.imag * self.up - self.ground) < distance:
            distance, normal, solid = height, 1j * self.up, 0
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

    def first_fixture(self, x: complex, move: complex, radius: float) -> Touch | None:
        touch = self.standing.sweep(x, move, radius)
        gap, fall = x.imag * self.up - self.ground - radius, -move.imag * self.up
        if fall > gap and fall > PARALLEL * abs(move):
            part = max(gap / fall, 0.0)
            if touch is None or part < touch.part:
                return Touch(part, 1j * self.up, 0)
        return touch

    def count_touched(self, x: complex) -> int:
        reach = self._radius * (1 + TOUCHING)
        count = int(x.imag * self.up - self.ground <= reach)
        if self.standing.room(x, reach) <= reach:
            count += self.standing.shapes.count_within(x, reach)
        return count


def ground_height(scene: Scene) -> float:
    """Measured upwards, whichever way y points."""
    has_ground = scene.fixtures and scene.fixtures[0].kind == "ground"
    return scene.ground * scene.units.up if has_ground else -math.inf
