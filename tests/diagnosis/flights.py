"""Logs to diagnose. They come from the simulation or a plain loop, never from the closed form."""

import numpy as np

from sandbox import ENGINES, Log, Physics, simulate


def lob(engine, random, rate=0.4, **settings):
    """An engine's own gravity and units, and a shot that is up for about two seconds."""
    preset = ENGINES[engine]
    drag = (
        40 if engine == "phaser" else float(f"{preset.drag_unit.from_rate(rate * preset.tick):.3g}")
    )
    physics = Physics(engine, drag=drag, **settings).sized(2)
    speed = physics.pull / preset.tick
    velocity = speed * np.array([random.uniform(0.5, 1.5), physics.up[1]])
    origin = speed / preset.tick * random.uniform(-0.5, 0.5, 2)
    return physics, tuple(origin.round(2).tolist()), tuple(velocity.round(3).tolist())


def logged(physics, origin, velocity, decimals=4, seconds=2.0, skip=0):
    steps = round(seconds / physics.preset.tick / physics.dt)
    return Log(simulate(physics, origin, velocity, steps).positions[skip:].round(decimals))


def unity_loop(dts, drag=0.3, velocity=(11.0, 12.0), push=lambda _x, _v, _t: 0):
    """Times, positions and velocities under Unity's rule, over steps of these lengths."""
    times = np.append(0, np.cumsum(dts))
    xs, vs = [np.array([1.0, 2.0])], [np.array(velocity)]
    for time, dt in zip(times, dts, strict=False):
        g = np.array([0, -9.81]) + push(xs[-1], vs[-1], time)
        vs.append((vs[-1] + g * dt) * (1 - drag * dt))
        xs.append(xs[-1] + vs[-1] * dt)
    return times, np.array(xs), np.array(vs)
