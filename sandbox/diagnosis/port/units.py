"""From one engine's units and axes to another's."""

from typing import NamedTuple

import numpy as np

from sandbox.diagnosis.words.phrases import usual_unit
from sandbox.engines.physics import Physics
from sandbox.numeric import Array
from sandbox.scenes.units import Units, tick_of


class Conversion(NamedTuple):
    time: float  # New units in an old one.
    length: float
    axes: Array  # Takes an old vector to the new axes.
    notes: tuple[str, ...]

    def of(self, vector: tuple[float, ...] | Array, per_time: int = 0) -> tuple[float, ...]:
        """A length, a velocity (`per_time` 1) or an acceleration (2)."""
        return tuple((self.axes @ vector * self.length / self.time**per_time + 0.0).tolist())


def conversion(old: Physics, new: Physics, convert: bool) -> Conversion:
    """Time always becomes the new engine's. Lengths and axes do if `convert`."""
    size, notes = old.dimensions or 2, []
    ticks = tick_of(old), tick_of(new)
    if ticks[0] != ticks[1]:
        before, after = ("seconds" if tick == 1 else f"ticks of 1/{1 / tick:g} s" for tick in ticks)
        notes.append(f"time goes from {before} to {after}")
    units = usual_unit(old, size), usual_unit(new, size)
    length = Units(units[0]).metres / Units(units[1]).metres
    ups = [
        np.round(each.up[:size]) if each.pull else np.eye(size)[1]
        for each in (old, Physics(new.engine).sized(size))
    ]
    axes, turn = _turn(*ups)
    changes = [f"{units[0]}s to {units[1]}s, times {length:.6g}"] * (length != 1) + turn
    if not convert:
        if changes:
            notes.append(
                f"lengths and axes are still yours; converting would take {', and '.join(changes)}"
            )
        return Conversion(ticks[0] / ticks[1], 1.0, np.eye(size), tuple(notes))
    notes += [f"converted {change}" for change in changes]
    return Conversion(ticks[0] / ticks[1], length, axes, tuple(notes))


def _turn(old_up: Array, new_up: Array) -> tuple[Array, list[str]]:
    """Swaps two axes and turns one round, as needed to take one up to the other."""
    old, new = int(np.abs(old_up).argmax()), int(np.abs(new_up).argmax())
    axes = np.eye(len(old_up))
    axes[[old, new]] = axes[[new, old]]
    axes[new] *= old_up[old] * new_up[new]
    names = [
        f"{'xyz'[axis]} {'up' if up[axis] > 0 else 'down'}"
        for axis, up in ((old, old_up), (new, new_up))
    ]
    swap = f" (swapping {'xyz'[old]} and {'xyz'[new]})" * (old != new)
    return axes, [f"{names[0]} to {names[1]}{swap}"] * (names[0] != names[1])
