"""Where the cannon points, and how hard it fires."""

import cmath
import math

from sandbox.play.settings import LEAST_SPEED
from sandbox.scenes.scene import Scene


class Cannon:
    """The mouse only tries aims out. One is held once it is fired, typed, nudged or solved for."""

    def __init__(self, scene: Scene) -> None:
        self.muzzle, self.top_speed = scene.muzzle, scene.top_speed
        self._least_speed = scene.terms.bounds("speed", LEAST_SPEED, LEAST_SPEED)[0]
        self.speed, self.angle, self.spin = scene.speed, scene.angle, scene.spin
        self.hold()

    @property
    def velocity(self) -> complex:
        return cmath.rect(self.speed, math.radians(self.angle))

    @property
    def is_trying(self) -> bool:
        return (self.speed, self.angle) != self.held

    def try_out(self, speed: float, angle: float) -> None:
        self.speed = min(max(speed, self._least_speed), self.top_speed)
        self.angle = math.remainder(angle, 360)

    def point(self, speed: float, angle: float) -> None:
        self.try_out(speed, angle)
        self.hold()

    def hold(self) -> None:
        self.held = self.speed, self.angle

    def go_back(self) -> None:
        self.speed, self.angle = self.held
