"""How slow a weightless, undamped ball must be for an engine to put it to sleep in mid-air."""

from itertools import takewhile

import numpy as np

from tests.recorder.engines import ENGINES

_DT, _STEPS = 1 / 60, 360
_SPEEDS, _ROUNDS = 9, 4  # Each round narrows the search to one gap of the last.


def measure(name):
    """The greatest speed at which the ball stops, and after how long; or None."""
    low, high, found = 1e-3, 10.0, None
    for _ in range(_ROUNDS):
        speeds = np.geomspace(low, high, _SPEEDS).tolist()
        flights = ENGINES[name].fly([_glide(speed) for speed in speeds])
        stops = [_last_move(rows) for rows in flights]
        asleep = len(list(takewhile(lambda stop: stop < _STEPS, stops)))
        if not 0 < asleep < _SPEEDS:
            break
        low, high = speeds[asleep - 1 : asleep + 1]
        found = low, stops[asleep - 1] * _DT
    return found


def _glide(speed):
    still = {"gravity": [0, 0], "origin": [0, 0], "drag": 0}
    return still | {"dt": _DT, "steps": _STEPS, "velocity": [speed, 0], "may_sleep": True}


def _last_move(rows):
    return next(step for step, row in enumerate(rows) if row[0] == rows[-1][0])
