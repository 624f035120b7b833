"""Throws that bounce: the files of assets/bounces."""

import cmath
import math
from itertools import pairwise

from tests.recorder.engines import ENGINES

_GRAVITY = 9.81
_FLOOR = {"at": [0, -5], "size": [160, 10], "angle": 0}
_SETTINGS = {
    "bounce_threshold": (0.2, 4),
    "contact_offset": (0.005, 0.08),
    "slop": (0.001, 0.05),
    "angular_drag": (0, 0.9),
    "max_spin": (5, 30),
}


def usual(name, random, index):
    """At a floor and, in turn, a wall, a slope, a tilted block, a bumper or nothing else."""

    def between(low, high):
        return round(random.uniform(low, high), 2)

    origin = complex(between(-4, 0), between(1, 3))
    velocity = cmath.rect(between(8, 17), math.radians(between(25, 70)))
    time = between(0.7, 1.3) * velocity.imag / _GRAVITY + 0.4
    beside_path = origin + velocity * time - 0.5j * _GRAVITY * time**2 + between(-0.5, 1.5) - 1j
    others = [
        {"at": [between(12, 20), 10], "size": [6, 60], "angle": 0},
        {"at": [between(12, 20), 10], "size": [6, 60], "angle": between(-0.9, -0.2)},
        {
            "at": [between(8, 14), between(1, 3)],
            "size": [between(3, 5), between(3, 5)],
            "angle": between(0, 1.5),
        },
        {"at": _pair(beside_path), "radius": between(0.6, 1.5)},
    ]
    dt = 1 / random.choice([50, 60])
    shot = {
        "name": f"throw-{index}",
        "dt": dt,
        "steps": round(6 / dt),
        "drag": random.choice([0, 0.1, 0.3]),
        "mass": random.choice([1, 0.4, 3]),
        "gravity": [0, -_GRAVITY],
        "origin": _pair(origin),
        "velocity": _pair(velocity),
        "radius": random.choice([0.15, 0.25, 0.5]),
        "restitution": between(0.5, 0.9),
        "friction": between(0.1, 0.6) if index % 3 else 0,
        "solids": [_FLOOR, *others[index % 5 : index % 5 + 1]],
    }
    if name == "phaser-arcade":  # It has no tilted boxes, and mass changes only a bumper's bounce.
        upright = [solid | {"angle": 0} if "size" in solid else solid for solid in shot["solids"]]
        return shot | {"solids": upright, "drag": 100 * shot["drag"], "mass": 1}
    return shot


def with_settings(name, random, index):
    """The usual throws, with every contact setting changed from its default."""
    drawn = {key: round(random.uniform(*_SETTINGS[key]), 3) for key in ENGINES[name].settings}
    return usual(name, random, index) | drawn


def slippery(name, random, index):
    """With so little friction that the ball slides, and so shows how much there is."""
    return usual(name, random, index) | {"friction": round(random.uniform(0.02, 0.08), 3)}


def at_a_thin_wall(name, random, index):
    """Fast enough for some engines to let the ball through."""
    velocity = cmath.rect(random.uniform(15, 60), random.uniform(0.1, 0.4))
    wall = {"at": [round(random.uniform(4, 6), 2), 10], "size": [0.1, 60], "angle": 0}
    changed = {"velocity": _pair(velocity), "solids": [wall], "steps": 60}
    return usual(name, random, index) | changed


KINDS = {
    "usual": usual,
    "settings": with_settings,
    "slippery": slippery,
    "thin-wall": at_a_thin_wall,
}


def record(name, kind, random, count, stride):
    """Of the rows through three bounces, every `stride`th is kept."""
    engine = ENGINES[name]
    shots = [_scaled(KINDS[kind](name, random, index), engine.scale) for index in range(count)]
    for shot, rows in zip(shots, engine.fly(shots), strict=True):
        contacts = _rebounds(shot, rows)
        if kind == "thin-wall" or len(contacts) > 3:
            last = shot["steps"] if kind == "thin-wall" else contacts[3] - 3
            steps = list(range(last, 0, -stride))[::-1]
            positions = [[float(f"{part:.7g}") for part in rows[step][:2]] for step in steps]
            yield {"kind": kind} | shot | {"steps": steps, "positions": positions}


def _rebounds(shot, rows):
    """The rows at which the velocity jumps, over three rows after the last jump."""
    pull = complex(*shot["gravity"])
    changes = (b - a - pull * shot["dt"] for a, b in pairwise(complex(*row[2:4]) for row in rows))
    jumps = [row for row, change in enumerate(changes, 1) if abs(change) > 0.08 * abs(pull)]
    return [row for earlier, row in pairwise([-math.inf, *jumps]) if row - earlier > 3]


def _scaled(value, scale, is_length=False):
    """A shot in metres, in an engine's usual unit."""
    lengths = ("gravity", "origin", "velocity", "radius", "at", "size", "slop")
    if isinstance(value, dict):
        return {key: _scaled(part, scale, key in lengths) for key, part in value.items()}
    if isinstance(value, list):
        return [_scaled(part, scale, is_length) for part in value]
    return round(value * scale, 3) if is_length else value


def _pair(point):
    return [round(point.real, 3), round(point.imag, 3)]
