"""The usual reasons why a body leaves at another velocity than its owner meant."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sandbox.engines.physics import Physics

_SET_IT = "Set the velocity itself"


class Slip(NamedTuple):
    factor: float
    reason: str
    cure: str


def scale_slips(physics: Physics) -> Iterator[Slip]:
    mass, dt = physics.mass, physics.dt
    if mass != 1:
        cure = f"{_SET_IT}, or multiply the impulse by the mass."
        yield Slip(1 / mass, "1/mass, so it went in as an impulse", cure)
        cure = "Leave the mass out where you set a velocity."
        yield Slip(mass, "the mass, so an impulse went in as a velocity", cure)
    if dt != 1:
        cure = f"{_SET_IT}, or apply it as an impulse, times the mass."
        also = ", or was multiplied by the frame time" if mass == 1 else ""
        yield Slip(dt / mass, f"dt/mass, so it went in as a force for one step{also}", cure)
        yield Slip(dt, "dt, so it was multiplied by the frame time", "Leave dt out of the launch.")
        cure = "Give the engine the distance covered in one step."
        yield Slip(1 / dt, "1/dt, so the engine takes it per step, not per second", cure)
    for factor in (100, 0.01):
        cure = "Give the launch in the unit of length that the positions are in."
        yield Slip(factor, "the ratio of metres to centimetres or pixels", cure)
    yield Slip(-1, "the opposite direction", "Check the order of target and origin in the aim.")


def launch_slip(
    meant: tuple[float, ...], found: tuple[float, ...], margin: float, physics: Physics
) -> tuple[str, str]:
    """What is odd about the velocity `found`, as a clause, and what to do."""
    before, after = np.array(meant), np.array(found)
    speed, margin = np.linalg.norm(before), margin + 1e-9 * np.linalg.norm(before)

    def is_found(velocity: np.ndarray) -> bool:
        return bool(np.abs(velocity - after).max() <= margin)

    factor = float(before @ after / speed**2) if speed else 0.0
    if speed and is_found(before * factor) and abs(factor - 1) > 0.002:
        times = f"{factor:.6g} times yours"
        for slip in scale_slips(physics):
            if math.isclose(slip.factor, factor, rel_tol=1e-9):
                return f"{times}, which is {slip.reason}", slip.cure
        hint = "Look for"
        if factor > 0:
            hint = f"An impulse on a mass of {1 / factor:.4g} does that, as does"
        return times, f"{hint} another unit of length. {_SET_IT}, in the engine's units."
    for axis, name in enumerate("xyz"[: len(meant)]):
        if meant[axis] and is_found(before * np.where(np.arange(len(meant)) == axis, -1, 1)):
            cure = f"Check which way {name} points in this engine."
            return f"yours with {name} turned round", cure
    if is_found(before[[1, 0] if len(meant) == 2 else [0, 2, 1]]):
        return "yours with two axes swapped", "Check which axis is up, and sine against cosine."
    if np.linalg.norm(after - before) < 0.002 * speed:
        return "yours but for the last digits", "Give the launch with all of its digits."
    if abs(np.linalg.norm(after) - speed) <= 2 * margin:
        turn = np.degrees(np.arccos(np.clip(before @ after / speed / np.linalg.norm(after), -1, 1)))
        cure = "Check degrees against radians, and local against world axes."
        return f"your speed, turned by {turn:.3g} degrees", cure
    return "", "Look for a velocity that is added to it, such as the shooter's own."
