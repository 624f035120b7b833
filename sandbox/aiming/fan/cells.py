"""Finds the shots inside the cells of a fan. docs/aiming-method.md has a figure.

In one step, a flight goes from A to B and the target from C to D, both in straight lines. They
meet if A − C and B − D point opposite ways, which needs

    side = (A − C) × (B − D) = 0.

From one flight of the fan to the next, `side` is very nearly a parabola, so the quadratic formula
says how far to turn. The shot is then flown, and corrected with the cell's own slopes.
"""

import numpy as np

from sandbox.aiming.fan.mesh import Mesh
from sandbox.aiming.fan.track import Track
from sandbox.aiming.flown.newton import TOLERANCE
from sandbox.aiming.shot import Hits
from sandbox.ballistics.launch import offsets_after
from sandbox.ballistics.search import parabola_root
from sandbox.numeric import ARRAYS, TINY, Array, wedge

FLIGHTS = 512

_MOST_FLIGHTS = 8  # For one shot. Two are usual.


def direction(flight: Array) -> Array:
    """The unit vector of a flight's number, which need not be whole."""
    return np.exp(flight * (2j * np.pi / FLIGHTS))


def solve(track: Track, mesh: Mesh, cells: Array, speed: float) -> tuple[Hits, Array]:
    """The hits, and the targets that this cannot be sure of."""
    target, row, flight = cells
    each, time = track.some(target), (mesh.first_step + row) * mesh.dt
    starts = mesh.around(row, flight) - each.at(time)
    ends = mesh.around(row + 1, flight) - each.at(time + mesh.dt)
    before, first, last, after = wedge(starts, ends)
    bend = (before - first - last + after) / 2

    # Where `side` turns round near zero, the target is at the edge of reach, and may have two
    # hits in one cell, or more.
    blur = abs(bend) + mesh.sag * abs(ends[1] - starts[1])
    is_unsure = (abs(last - first) < 3 * abs(bend)) & (np.minimum(abs(first), abs(last)) < 2 * blur)
    unsure = target[is_unsure]

    crossed = ((first * last <= 0) & ~is_unsure).nonzero()[0]
    first, last, bend = first[crossed], last[crossed], bend[crossed]
    turn = parabola_root(first, (first + last) / 2 - bend / 4, last, np.sign(last - first), ARRAYS)
    (start, start_slope), (end, end_slope) = (
        _between(at[:, crossed], turn) for at in (starts, ends)
    )
    along = end - start
    part = -(start * along.conjugate()).real / (abs(along) ** 2 + TINY)
    near = (abs(part - 0.5) - 0.5) * abs(along) <= mesh.slack[row[crossed]]
    chosen = crossed[near]

    slopes = (start_slope + part * (end_slope - start_slope))[near], along[near] / mesh.dt
    guess = flight[chosen] + turn[near], time[chosen] + part[near] * mesh.dt
    aimed = each.some(chosen)
    flights, times, is_hit = _flown(aimed, speed, *guess, *slopes)
    hits = Hits(target[chosen], times, aimed.muzzle(times, speed * direction(flights)))
    return hits.those(is_hit & aimed.problem.counts(times)), np.append(unsure, hits.target[~is_hit])


def _between(points: Array, turn: Array) -> tuple[Array, Array]:
    """The point at `turn` of the way from the second of four to the third, and its slope."""
    before, first, last, after = points
    bend = (before - first - last + after) / 2
    return first + turn * (last - first + (turn - 1) * bend / 2), last - first + (turn - 0.5) * bend


def _flown(
    track: Track, speed: float, flights: Array, times: Array, by_flight: Array, by_time: Array
) -> tuple[Array, Array, Array]:
    """The flight numbers and times after correction, and which of them hit."""
    problem, dt = track.problem, track.problem.model.physics.dt
    carried, area = track.plane.flatten(problem.shooter_velocity), wedge(by_flight, by_time) + TINY
    is_hit, going = np.zeros(len(times), bool), np.arange(len(times))
    for _ in range(_MOST_FLIGHTS):
        if not len(going):
            break
        way, time = direction(flights[going]), times[going].clip(0.0)
        steps, parts = np.divmod(time / dt, 1.0)
        ball = offsets_after(
            problem.model, track.plane, speed * way + carried, steps.astype(int), parts
        )
        miss = ball + problem.barrel * way - track.some(going).at(time)
        is_hit[going] = abs(miss) <= TOLERANCE / 4
        going, miss = going[~is_hit[going]], miss[~is_hit[going]]
        flights[going] -= (wedge(miss, by_time[going]) / area[going]).clip(-2, 2)
        times[going] -= np.nan_to_num(wedge(by_flight[going], miss) / area[going]).clip(-dt, dt)
    return flights, times, is_hit
