"""Under the pymunk preset, the ball is a plain body, which pymunk moves and bounces itself."""

from sandbox.engines.contacts.overlapping import CHIPMUNK
from sandbox.engines.physics import Physics
from sandbox.numeric import pair
from sandbox.world.ball import Ball, State
from sandbox.world.loose_bodies import gravity_of
from sandbox.world.obstacles import Obstacles
from sandbox.world.shapes import TOUCHING, Disc, space_with_fixtures

_MEMORY = 3  # Steps for which pymunk keeps the impulses of a contact that has ended.
_NEAR_THE_CENTRE = 0.01  # Radii.


def is_pymunks_own(physics: Physics) -> bool:
    return physics.contact_rule is CHIPMUNK


class StandInForPymunk(Ball):
    """Steps by Chipmunk's rule, and notices where only pymunk itself can say what follows."""

    def __init__(self, physics: Physics, obstacles: Obstacles, launch: State) -> None:
        super().__init__(physics, obstacles, launch)
        self._last_overlaps: dict[int, int] = {}  # The step, for each solid.

    def step(self) -> float:
        length = super().step()
        self._look_for_doubt()
        return length

    def skip(self, steps: int, position: complex, velocity: complex) -> None:
        super().skip(steps, position, velocity)
        self._look_for_doubt()

    def _look_for_doubt(self) -> None:
        if not (count := self.around.count_touched(self.position)):
            return
        depth = -self.around.nearest(self.position, 0.0)[0] / self._radius
        since = self.steps - self._last_overlaps.get(self.around.solid, -_MEMORY)
        self._last_overlaps[self.around.solid] = self.steps
        # In a corner its solver's order decides, and its rounding does where the ball's edge or its
        # centre is all but on a surface.
        is_borderline = depth < TOUCHING or abs(depth - 1) < _NEAR_THE_CENTRE
        self.is_in_doubt |= count > 1 or is_borderline or 1 < since <= _MEMORY


class PymunkBall(Ball):
    """It has a space to itself, with the fixtures and pymunk's default settings."""

    def __init__(self, physics: Physics, obstacles: Obstacles, launch: State) -> None:
        super().__init__(physics, obstacles, launch)
        scene, self._spares = obstacles.scene, obstacles.spare_spaces
        if not self._spares:
            self._spares.append((space_with_fixtures(scene), Disc(scene.ball_radius)))
        self._space, self._disc = self._spares.pop()
        self._space.gravity, self._space.damping = pair(gravity_of(physics)), physics.drags[0]
        self._space.collision_slop = physics.contact_settings(scene.ball_radius)["slop"]
        self._disc.enter(self._space, physics.mass, *launch)
        self._force = complex(*(physics.force or (0.0, 0.0)))
        self._wind = complex(*physics.air_velocity[:2])

    def retire(self) -> None:
        self._disc.leave(self._space)
        self._spares.append((self._space, self._disc))

    def _fly(self, _move: complex, _velocity: complex) -> None:
        self.position, self.velocity, self.spin = self._step_space()

    def _step_by_rule(self) -> State:
        position, velocity, spin = self._step_space()
        gap, normal, _, _ = self.around.nearest(position, 0.0)
        if gap <= 0:
            self.around.touched(position, normal, -(self.velocity / normal).real, 1.0)
        return position, velocity, spin

    def _step_space(self) -> State:
        """With what a game's script would add: the force, quadratic drag and the speed limit."""
        physics, body = self.physics, self._disc.body
        airspeed = self.velocity - self._wind
        rate = min(physics.quadratic_drag * abs(airspeed), 1 / physics.dt)
        if force := self._force - physics.mass * rate * airspeed:
            body.force = pair(force)
        if abs(self.velocity) > physics.speed_limit:
            body.velocity = pair(self.stepper.limit(self.velocity))
        self._space.step(physics.dt)
        return complex(*body.position), complex(*body.velocity), body.angular_velocity
