"""Where the cannon points, and how hard it fires."""

import cmath
import math

from sandbox.play.settings import SPEED
from sandbox.scenes.scene import Scene


class Cannon:
    def __init__(self, scene: Scene) -> None:
        self.muzzle, self.top_speed = scene.muzzle, scene.top_speed
        self.speed, self.angle, self.spin = scene.speed, scene.angle, 0.0

    @property
    def velocity(self) -> complex:
        return cmath.rect(self.speed, math.radians(self.angle))

    def set_speed(self, speed: float) -> None:
        self.speed = min(max(speed, SPEED.least), self.top_speed)
