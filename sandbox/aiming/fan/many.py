"""Aiming at many targets with no closed form: one fan of real flights serves them all.

The fan is flown a block of steps at a time. Its `mesh` says which `cells` each target crosses.
Whatever the fan cannot settle goes to the solver for one target.
"""

from collections.abc import Iterator

import numpy as np

from sandbox.aiming.by_speed import flown_hits
from sandbox.aiming.fan import cells
from sandbox.aiming.fan.cells import FLIGHTS, direction
from sandbox.aiming.fan.mesh import PATCH, Mesh
from sandbox.aiming.fan.track import Track
from sandbox.aiming.flown.sketch import sketch
from sandbox.aiming.problem import Problem
from sandbox.aiming.shot import Hits
from sandbox.numeric import ARRAYS, Array, columns, cross

_BLOCK = 8 * PATCH  # Steps.
_STEPS_A_TARGET = 128  # The fan flies about this far in the time that one target takes alone.


def solve_by_fan(problem: Problem, speed: float, first_only: bool) -> Iterator[Hits]:
    physics, count = problem.model.physics, len(problem.offset[0])
    searching, alone = np.ones(count, bool), np.zeros(count, bool)
    has_drift = any(cross(problem.shooter_velocity, physics.against_pull))
    if problem.size == 2 or (physics.is_planar and not has_drift):
        track, last_steps = Track.of(problem), np.full(count, np.inf)
        for mesh in _meshes(track, speed):
            with np.errstate(all="ignore"):  # A typed step may have blown some flights up.
                near = mesh.cells_near(track, searching.nonzero()[0])
                hits, unsure = cells.solve(track, mesh, near, speed)
            yield hits
            alone[unsure], searching[unsure] = True, False
            searching[hits.target] &= not first_only
            left, flown = searching.nonzero()[0], mesh.first_step + _BLOCK
            if mesh.first_step == 0 and len(left):
                last_steps[left] = _last_chances(track.some(left), speed) / physics.dt
            searching &= last_steps > flown
            to_go = last_steps[searching] - flown
            if not len(to_go) or to_go.min() > _STEPS_A_TARGET * len(to_go):
                break
    for target in (alone | searching).nonzero()[0].tolist():
        if found := flown_hits(problem.one(target), speed):
            times, muzzles = zip(*found, strict=True)
            x, y, z = np.transpose(muzzles)
            yield Hits(np.full(len(times), target), np.array(times), (x, y, z))


def _meshes(track: Track, speed: float) -> Iterator[Mesh]:
    problem, physics = track.problem, track.problem.model.physics
    stepper, ways = problem.model.stepper(track.plane, ARRAYS), direction(np.arange(FLIGHTS))
    x = problem.barrel * ways
    v = stepper.launch(speed * ways + track.plane.flatten(problem.shooter_velocity))
    sag = 0.0 if problem.model.is_discrete else physics.pull * physics.dt**2 / 4
    for first_step in range(0, int(problem.max_time / physics.dt) + 1, _BLOCK):
        positions = np.empty((_BLOCK + 1, FLIGHTS), complex)
        positions[0] = x
        for row in positions[1:]:
            x, v = stepper.step(x, v)
            row[:] = x
        with np.errstate(all="ignore"):
            mesh = Mesh(positions, first_step, physics.dt, sag)
        yield mesh


def _last_chances(track: Track, speed: float) -> Array:
    """For each target, a time after which a sketch shows it clear of the front of all flights:
    off to one side of it, or well inside it."""
    problem = track.problem
    muzzles = track.plane.lift_all(speed * direction(np.arange(0, FLIGHTS, PATCH)))
    times, positions = sketch(problem, muzzles)
    last, was_clear = np.zeros(len(track.start)), np.array(False)
    for time, front in zip(times.tolist(), track.plane.flatten(columns(positions)), strict=True):
        margin, target = abs(np.diff(front)).max() / 2, track.at(time) - front.mean()
        front = front - front.mean()
        is_clear = np.array(
            [
                target.real > front.real.max() + margin,
                target.real < front.real.min() - margin,
                target.imag > front.imag.max() + margin,
                target.imag < front.imag.min() - margin,
                abs(target) < abs(front).min() - margin,
            ]
        )
        last[~(is_clear & was_clear).any(axis=0)] = time
        was_clear = is_clear
    return np.minimum(1.25 * last, problem.max_time)
