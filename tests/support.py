"""What tests in several folders share."""

import math
import re
from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from sandbox import ENGINES, Physics, simulate
from sandbox.engines.engine import EARTH
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import Vector3

ROOT = Path(__file__).parent.parent


DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def doc_blocks(language):
    """The fenced examples in one language, from all the docs."""
    text = "".join(path.read_text(encoding="utf-8") for path in DOCS)
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def polar(speed, degrees):
    return speed * math.cos(math.radians(degrees)), speed * math.sin(math.radians(degrees))


def with_rate(engine, rate, size=2, **settings):
    """Physics in metres and seconds with y up, and a drag of `rate` per second, whatever numbers
    the engine takes for those."""
    preset = ENGINES[engine]
    settings["gravity"] = np.divide(settings.get("gravity", EARTH[:size]), preset.gravity_scale)
    if "force" in settings:
        settings["force"] = np.divide(settings["force"], preset.force_scale)
    settings.setdefault("dt", min(max(preset.dt, 1 / 60), 1 / 30))
    return Physics(engine, drag=preset.drag_unit.from_rate(rate), **settings)


def fired(physics, origin, velocity, time):
    """Where a body is at `time`: a pymunk body in 2D, and one stepped in all three axes in 3D."""
    steps = math.ceil(time / physics.dt)
    if len(origin) == 2:
        return simulate(physics, origin, velocity, steps).position_at(time)
    stepper = EngineStepper(physics.sized(3), Vector3(*physics.sized(3).acceleration))
    x, v = Vector3(*map(float, origin)), stepper.launch(Vector3(*map(float, velocity)))
    whole, part = divmod(time / physics.dt, 1)
    for _ in range(int(whole)):
        x, v = stepper.step(x, v)
    return np.array(stepper.part_step(x, v, part)[0].parts)


engines = st.sampled_from(list(ENGINES))
timesteps = st.sampled_from([0.005, 1 / 60, 0.02, 0.05, 0.1])
seeds = st.integers(0, 2**32).map(np.random.default_rng)
