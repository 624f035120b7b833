"""Aiming where there is no closed form: find the cells of a `fan` that the target crosses, by
its `mesh`, and solve inside each of these `cells`."""

from collections.abc import Iterator

import numpy as np

from sandbox.aiming import cells
from sandbox.aiming.cells import Cell, Guess
from sandbox.aiming.fan import Fan
from sandbox.aiming.mesh import Mesh
from sandbox.aiming.problem import Hits, Problem
from sandbox.aiming.swing import swung_meshes
from sandbox.aiming.track import Track
from sandbox.numeric import ARRAYS, NUMBERS, Array, Triple

_FEW_CELLS = 24  # Up to this many are quicker one by one.
_SEARCH_BATCH = 128  # Targets whose boxes fit in the processor's cache together.


def solve(problem: Problem, speed: float) -> list[tuple[float, Triple]]:
    """Time and muzzle velocity of each shot at one target."""
    track = Track.of(problem, speed, NUMBERS)
    found: list[tuple[float, Triple]] = []
    for mesh, interpolates in _meshes(problem, track):
        which, row, flight = mesh.cells_near(track)
        if len(row) > _FEW_CELLS:
            for hits in _hits_in(problem, track, mesh, interpolates, which, row, flight):
                found += zip(
                    hits.times.tolist(), map(tuple, np.transpose(hits.muzzle).tolist()), strict=True
                )
            continue
        columns = (
            row + mesh.first_step,
            flight,
            mesh.slack[row],
            mesh.around(row, flight) @ cells.FIT,
        )
        for step, angle, slack, fit in zip(*(column.tolist() for column in columns), strict=True):
            cell = Cell(track, step, angle, slack, fit, problem.model, NUMBERS)
            for guess in cells.guesses(cell):
                if guess.is_near:
                    time, direction, hit = cells.solve(cell, guess, interpolates)
                    muzzle, allowed = track.muzzle(time, direction, NUMBERS)
                    if hit and allowed and problem.counts(time):
                        found.append((time, muzzle))
    return found


def solve_many(problem: Problem, speed: float, first_only: bool) -> Iterator[Hits]:
    track = Track.of(problem, speed, ARRAYS)
    lowest = problem.lowest_height(ARRAYS)
    searching = np.ones(len(lowest), bool)
    for block in Fan(problem.model, 0j, speed, speed).blocks(problem.max_time):
        unsolved, near = searching.nonzero()[0], []
        for first in range(0, len(unsolved), _SEARCH_BATCH):
            batch = unsolved[first : first + _SEARCH_BATCH]
            which, row, flight = block.mesh.cells_near(track.some(batch[:, None]))
            near.append((batch[which], row, flight))
        found = np.hstack(near)
        target, row, _ = found
        first_row = np.full(len(lowest), len(block.positions))
        np.minimum.at(first_row, target, row)
        is_early = row <= first_row[target] + 2
        for chosen in (is_early, ~is_early):  # A target hit early may need no more.
            wanted = found[:, chosen & searching[target]]
            for hits in _hits_in(problem, track, block.mesh, block.interpolates, *wanted):
                yield hits
                searching[hits.target] = not first_only
        searching &= lowest <= block.highest_later
        if not searching.any():
            return


def _meshes(problem: Problem, track: Track) -> Iterator[tuple[Mesh, bool]]:
    """Each mesh that one target could meet, and whether interpolating in it can be trusted."""
    lowest = problem.lowest_height(NUMBERS)
    if track.swings and track.shooter_drift:
        yield from ((mesh, False) for mesh in swung_meshes(problem, track, lowest))
        return
    centre, radius, _ = track.launches(0.0, NUMBERS)
    for block in Fan(problem.model, centre, radius, track.speed).blocks(problem.max_time):
        yield block.mesh, block.interpolates
        if block.highest_later < lowest:
            return


def _hits_in(
    problem: Problem,
    track: Track,
    mesh: Mesh,
    interpolates: bool,
    target: Array,
    row: Array,
    flight: Array,
) -> Iterator[Hits]:
    fit = cells.FIT.T @ mesh.around(row, flight).T
    every = Cell(
        track.some(target),
        row + mesh.first_step,
        flight,
        mesh.slack[row],
        fit,
        problem.model,
        ARRAYS,
    )
    for guess in cells.guesses(every):
        if len(near := guess.is_near.nonzero()[0]):
            cell = every.some(near)
            times, direction, hit = cells.solve(
                cell, Guess(*(part[near] for part in guess)), interpolates
            )
            muzzle, allowed = cell.track.muzzle(times, direction, ARRAYS)
            hit &= allowed & problem.some(target[near]).counts(times)
            yield Hits(target[near], times, muzzle).those(hit)
