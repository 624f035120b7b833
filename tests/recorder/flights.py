"""Free flights: the files of assets/traces."""

import math

from tests.recorder.engines import ENGINES

STEPS = [0, 1, 2, 3, 4, 5, 8, 13, 20, 30, 40, 50, 65, 80, 100, 125, 150, 175, 200, 225, 250]

_LAUNCH = [10 * math.cos(math.radians(30)), 10 * math.sin(math.radians(30))]
_AT_THE_LIMIT = 0.98  # Some engines damp the velocity after they have limited it.


def _shot(name, dt, drag, velocity=_LAUNCH, **others):
    plain = {"mass": 1, "gravity": [0, -9.80665], "force": [0, 0], "origin": [0, 0]}
    return {"name": name, "dt": dt, "drag": drag, **plain, "velocity": velocity, **others}


_FIXED = [
    _shot("no-drag", 0.02, 0),
    _shot("tiny-drag", 0.02, 1e-4),
    _shot("light-drag-60hz", 1 / 60, 0.1, [12, 18], origin=[-3, 1.5]),
    _shot("heavy-drag-60hz", 1 / 60, 5, [-25, 30], origin=[4, 2]),
    _shot("fine-step", 0.005, 1, [20, 15], origin=[0, 1]),
    _shot("coarse-step", 0.1, 1),
    _shot("drag-dt-equals-1", 0.1, 10, origin=[1, 2]),
    _shot("drag-dt-above-1", 0.02, 60, origin=[1, 2]),
    _shot("mass-7", 0.02, 1, mass=7),
    _shot("wind", 0.02, 0.1, [15, 20], force=[-4, 0]),
    _shot("wind-mass-7", 1 / 60, 1, [-6, 14], mass=7, force=[21, 7], origin=[3, 1.5]),
    _shot("fast-launch", 0.02, 0.1, [800, 600]),
    _shot("strong-thrust", 0.02, 0.1, force=[300, 100]),
]


def record(name, random=None):
    """The fixed flights, or ten that `random` draws. Phaser's are always drawn."""
    engine = ENGINES[name]
    if name == "phaser-arcade":
        shots = [_drawn_for_phaser(random, index) for index in range(10)]
    elif random:
        shots = [_in_range(engine, _drawn(random, index)) for index in range(10)]
    else:
        shots = [_shot("reference", 0.02, 1), *(_in_range(engine, shot) for shot in _FIXED)]
    flights = engine.fly([shot | {"steps": STEPS[-1]} for shot in shots])
    for shot, rows in zip(shots, flights, strict=True):
        limit = min(engine.max_speed, engine.max_travel / shot["dt"])
        is_clamped = any(math.hypot(*row[2:4]) > _AT_THE_LIMIT * limit for row in rows)
        yield {
            **shot,
            **({"clamped": True} if is_clamped else {}),
            "steps": STEPS,
            "positions": [rows[step][:2] for step in STEPS],
            "velocities": [rows[step][2:4] for step in STEPS],
        }


def _in_range(engine, shot):
    if engine.drag_is_fraction and shot["drag"] >= 1:
        return shot | {"drag": round(1 - math.exp(-shot["drag"]), 4)}
    return shot


def _drawn(random, index):
    def between(low, high):
        return round(random.uniform(low, high), 3)

    return _shot(
        f"random-{index}",
        1 / random.choice([24, 25, 30, 40, 50, 60, 72, 90, 120, 144, 240]),
        float(f"{10 ** random.uniform(-2.5, 0.9):.3g}") if index else 0,
        [between(-30, 30), between(-10, 30)],
        mass=between(0.2, 20),
        origin=[between(-20, 20), between(-5, 20)],
        gravity=[random.choice([0, 0, between(-3, 3)]), between(-20, -1.5)],
        force=[between(-15, 15), between(-5, 5)] if index % 2 else [0, 0],
    )


def _drawn_for_phaser(random, index):
    """Its drag is a pair: a steady slowing, or with `use_damping` the fraction kept."""
    name = ["no-drag", "slowing", "slowing-x", "damping", "damping-x"][index % 5]
    use_damping = name.startswith("damping")
    drag = round(random.uniform(0.1, 0.9), 2) if use_damping else random.randrange(40, 260)
    return {
        "name": name,
        "dt": 1 / random.choice([60, 60, 120]),
        "use_damping": use_damping,
        "drag": [0, 0] if name == "no-drag" else [drag, 0 if name.endswith("-x") else drag],
        "gravity": [0, random.choice([300, 600, 980])],
        "origin": [random.randrange(200), random.randrange(600)],
        "velocity": [random.randrange(-700, 700), random.randrange(-900, -100)],
    }
