"""How near a line through a scene comes to a target, after each of its bounces."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sandbox.numeric import TINY, Array
from sandbox.world.bounce_line import BounceLine


class Pass(NamedTuple):
    """Where a line comes nearest to the target, between one contact and the next."""

    angle: float
    solids: tuple[int, ...]  # Those met so far.
    time: float
    miss: complex  # From the target to the ball.
    travelled: float
    line: BounceLine

    @property
    def steps(self) -> list[int]:
        """Of its contacts. Lines that share these have no jump between them."""
        return [contact.step for contact in self.line.contacts[: len(self.solids)]]

    @property
    def path(self) -> Array:
        times, points = self.line.path_times, self.line.path
        return np.append(points[times < self.time], np.interp(self.time, times, points))


def sure_until(line: BounceLine) -> float:
    """When the line ends, goes through a solid, or comes within reach of a moving crate."""
    tunnels = [fault.step - 1 for fault in line.faults if fault.kind == "tunnels"]
    last = min([line.certain_steps, len(line.times) - 1, *tunnels])
    is_stopped = line.contacts and line.ending not in ("time", "error")
    return min(float(line.times[last]), line.contacts[-1].time if is_stopped else math.inf)


def closest_passes(angle: float, line: BounceLine, targets: Array | complex) -> list[Pass]:
    """One for each arc of the line. `targets` is where the target is at each of its times."""
    times, seen = line.path_times, line.path - targets
    along = seen[1:] - seen[:-1]
    lengths = abs(along)
    parts = (-(seen[:-1] * along.conjugate()).real / (lengths * lengths + TINY)).clip(0.0, 1.0)
    misses = seen[:-1] + parts * along
    distances, travelled, last = abs(misses), lengths.cumsum(), sure_until(line)
    ends = times.searchsorted([0.0, *(contact.time for contact in line.contacts), last]).tolist()
    passes = []
    for count, (first, end) in enumerate(pairwise(ends)):
        if first < (end := min(end, ends[-1], len(along))):
            row = first + int(distances[first:end].argmin())
            time = times.item(row) + parts.item(row) * (times.item(row + 1) - times.item(row))
            solids = tuple(contact.solid for contact in line.contacts[:count])
            if time <= last:
                passes.append(
                    Pass(angle, solids, time, misses.item(row), travelled.item(row), line)
                )
    return passes
