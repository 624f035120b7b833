"""Random shots, each with a target put somewhere on its flight."""

import math
from dataclasses import dataclass, replace

import numpy as np

from sandbox import ENGINES, Physics, predict
from tests.support import fired, with_rate

# Each with a step that moves an undamped body in the same order.
FIRST_V, FIRST_X = "v += g*dt; x += v*dt", "x += v*dt; v += g*dt"
STEPS = {
    "v += g*dt; v *= 0.99; x += v*dt": FIRST_V,
    "x += v*dt; v += g*dt - v*length(v)*0.02*dt": FIRST_X,
    "v += g*dt; v = move_toward(v, v*0, 3*dt); x += v*dt": FIRST_V,
    "v += g*dt; if v.y < 0: v += g*dt; x += v*dt": FIRST_V,
    "v += g*dt; v.x *= 0.98; v.y = max(v.y, -15); x += v*dt": FIRST_V,
    "v += g*dt; v = limit(v, 18); x += v*dt": FIRST_V,
    "v += g*dt; v *= 1.002; x += v*dt": FIRST_V,
    "v += g*dt + Vector2(-v.y, v.x)*0.3*dt; v *= 0.995; x += v*dt": FIRST_V,
}
KINDS = ["linear", "quadratic", "wind", "limit", "cap", "typed"]


def random_physics(random, kind, size, speed, engine=None):
    dt = random.choice([1 / 60, 0.02, 0.05])
    down = np.array([0, -9.81, 0][:size])
    if kind == "typed":
        return Physics(step=str(random.choice(list(STEPS))), dt=dt, gravity=down)
    gravity = [down, down, -down, random.normal(size=size) * 8, 0 * down][random.integers(5)]
    quadratic = random.choice([0.001, 0.01, 0.05])
    settings = {
        "linear": {"max_speed": math.inf},
        "quadratic": {"quadratic_drag": quadratic},
        "wind": {"quadratic_drag": quadratic, "wind": random.normal(size=size) * 6},
        "limit": {"max_speed": speed * random.choice([0.4, 0.8, 1.0, 1.2])},
        "cap": {"quadratic_drag": random.uniform(0.2, 0.9) / (speed * dt)},
    }[kind]
    engine, rate = (
        engine or random.choice(list(ENGINES)),
        random.choice([0, random.uniform(0, 1.5)]),
    )
    physics = with_rate(engine, rate, size, dt=dt, gravity=gravity, **settings)
    return (
        replace(physics, drag=random.uniform(0, 4, 2)) if engine == "phaser" and rate else physics
    )


@dataclass
class Situation:
    physics: Physics
    origin: np.ndarray
    muzzle: np.ndarray
    time: float
    motion: dict
    model: str = "discrete"

    @classmethod
    def random(cls, random, kind, size, engine=None, model="discrete"):
        speed = random.uniform(3, 40)
        physics = random_physics(random, kind, size, speed, engine)
        way = np.array(physics.up[:size]) if random.random() < 0.1 else random.normal(size=size)
        sometimes = random.random(4) < (0.5, 0.25, 0.3, 0.3)
        velocity, acceleration, shooter = random.normal(size=(3, size)) * 5 * sometimes[:3, None]
        motion = {
            "target_velocity": velocity,
            "target_acceleration": acceleration / physics.preset.gravity_scale,
            "shooter_velocity": shooter,
            "barrel": random.uniform(0, 4) * sometimes[3],
        }
        time = (
            random.uniform(0.05, 4)
            if random.random() < 0.8
            else physics.dt * random.integers(1, 30)
        )
        muzzle = way * speed / np.linalg.norm(way)
        return cls(physics, random.normal(size=size) * 10, muzzle, time, motion, model)

    @property
    def speed(self):
        return float(np.linalg.norm(self.muzzle))

    @property
    def start(self):
        return self.origin + self.muzzle * self.motion["barrel"] / self.speed

    @property
    def launch(self):
        return self.muzzle + self.motion["shooter_velocity"]

    @property
    def target(self):
        return self.ball(self.start, self.launch, self.time) - self.travel(self.time)

    def ball(self, start, velocity, time):
        if self.model == "discrete":
            return fired(self.physics, start, velocity, time)
        return predict(self.physics, start, velocity, 0, self.model).position_at(time)

    def travel(self, time):
        """How far the target has gone: it is flown too, as a body with no drag."""
        physics, velocity = self.physics, self.motion["target_velocity"]
        gravity = self.motion["target_acceleration"]
        if self.model != "discrete" or not gravity.any():
            return velocity * time + gravity * physics.preset.gravity_scale * time**2 / 2
        bare = Physics(
            physics.engine,
            physics.dt,
            gravity,
            physics.preset.drag_unit.from_rate(0),
            max_speed=math.inf,
            project_drag=physics.preset.project_drag and 0,
            step=STEPS.get(physics.step),
        )
        return fired(bare, 0 * velocity, velocity, time)

    def ask(self, way, *wish, **more):
        return way(self.physics, self.origin, self.target, *wish, **self.motion, **more)

    def miss(self, shot):
        """Fires it."""
        muzzle = np.array(shot.muzzle_velocity)
        assert np.allclose(shot.velocity, muzzle + self.motion["shooter_velocity"], 1e-15, 1e-15)
        start = self.origin + muzzle * self.motion["barrel"] / np.linalg.norm(muzzle)
        assert np.allclose(shot.start, start, rtol=0, atol=1e-6)
        ball = self.ball(start, shot.velocity, shot.time)
        return np.linalg.norm(ball - self.target - self.travel(shot.time))

    def is_the_shot(self, shot):
        is_same = np.linalg.norm(shot.velocity - self.launch) < 2e-4 * self.speed
        return is_same and abs(shot.time - self.time) < 1e-3
