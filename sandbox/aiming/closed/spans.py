"""Tables that test many steps of a closed form for a hit, with one matrix product.

`inversion` wants the roots of F(t) = |R|² − (speed·P + barrel)², where

    R = offset − Q·g + t·target_velocity − P·shooter_velocity + Q₀·target_acceleration.

Within one step P, Q and Q₀ are linear in t, so F is a parabola. A parabola has no root unless its
three Bézier control values change sign. Multiplied out, each control value is a sum of the dot
products of those five vectors, with weights that depend on the settings alone: that is the table.

A million steps would make too long a table, so late cells hold many steps each. One whose values
change sign is split, until the root lies in a single step.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from sandbox.aiming.problem import Problem
from sandbox.arguments import MAX_STEPS
from sandbox.ballistics.closed_form import ClosedForm, EngineForm
from sandbox.ballistics.models import Model
from sandbox.numeric import TINY, ZERO, Array, Value, dot

GRAZE = 1 + 1e-12  # Inflates speed² so that a shot at the very edge still changes F's sign.

_SINGLE_STEPS = 384  # Most flights end within these.
_GROWTH = 0.04  # Each later cell, and each of a textbook flight, is this much longer.
_PARTS = 16  # Of a split cell.
# Over many steps F is only nearly a parabola. Its bulge is overstated, so that no root is hidden.
_LONG_BULGE = 3.0


class Span(NamedTuple):
    """A run of cells."""

    cells: Array  # (6, cells): t, P and Q at the start of each, then how much they grow in it
    table: Array  # (products, 2·cells + 1): each dot product's weight in each control value
    is_long: Array  # (cells,): whether it must be split

    def part(self, first: int, count: int) -> "Span":
        end = first + count
        table = self.table[:, 2 * first : 2 * end + 1]
        return Span(self.cells[:, first:end], table, self.is_long[first:end])


def dot_products(problem: Problem, speed: float) -> list[Value]:
    """In the order of the table's rows. Those that are zero without motion are left off the end."""
    d, v, a = problem.offset, problem.target_velocity, problem.target_acceleration
    g, u, barrel = problem.model.physics.acceleration, problem.shooter_velocity, problem.barrel
    products = [dot(d, d), dot(d, g), dot(g, g), -speed * speed * GRAZE]
    is_rare = barrel or u is not ZERO or a is not ZERO
    if v is not ZERO or is_rare:
        products += [dot(d, v), dot(v, v), dot(v, g)]
    if is_rare:
        products[0] -= barrel * barrel
        products[3] += dot(u, u)
        products += [dot(d, u) + speed * barrel, dot(v, u), dot(g, u)]
    if a is not ZERO:
        products += [dot(a, d), dot(a, g), dot(a, v), dot(a, u), dot(a, a)]
    return products


@lru_cache(maxsize=64)
def whole_span(model: Model, form: ClosedForm, products: int) -> Span:
    """From the launch to the step limit, for so many dot products."""
    dt = model.physics.dt
    if isinstance(form, EngineForm):
        return _span(model, form, products, _step_edges() * dt)
    shortest = min(1e-6, dt, _GROWTH / (form.rate + TINY)) / _GROWTH
    return _span(model, form, products, _growing(shortest, shortest + MAX_STEPS * dt) - shortest)


@lru_cache(maxsize=256)
def split(model: Model, form: ClosedForm, products: int, start: float, width: float) -> Span:
    dt = model.physics.dt
    steps = round(width / dt)
    edges = np.linspace(0, steps, (steps if steps <= _PARTS**2 else _PARTS) + 1)
    return _span(model, form, products, (round(start / dt) + edges.round()) * dt)


@cache
def _step_edges() -> Array:
    return np.concatenate([np.arange(_SINGLE_STEPS), _growing(_SINGLE_STEPS, MAX_STEPS).round()])


def _growing(first: float, last: float) -> Array:
    return np.geomspace(first, last, math.ceil(math.log(last / first) / _GROWTH) + 1)


def _weights(model: Model, t: Array, p: Array, q: Array) -> Iterator[Array]:
    """Of each of the `dot_products`, in F."""
    yield from (np.ones_like(t), -2 * q, q * q, p * p)
    yield from (2 * t, t * t, -2 * t * q)
    yield from (-2 * p, -2 * t * p, 2 * q * p)
    q0 = model.undamped.at(t)[1]
    yield from (2 * q0, -2 * q0 * q, 2 * q0 * t, -2 * q0 * p, q0 * q0)


def _span(model: Model, form: ClosedForm, products: int, edges: Array) -> Span:
    t = np.interp(np.arange(2 * len(edges) - 1) / 2, np.arange(len(edges)), edges)
    p, q, _, _ = form.at(t)
    table = np.array(list(islice(_weights(model, t, p, q), products)))
    is_long = (np.diff(edges) > 1.5 * model.physics.dt) & model.is_discrete
    # A control value is as far beyond the middle of the curve as that is from the chord.
    bulge = table[:, 1::2] - (table[:, :-1:2] + table[:, 2::2]) / 2
    table[:, 1::2] += bulge * np.where(is_long, _LONG_BULGE, 1.0)
    at_edges = np.array([t, p, q])[:, ::2]
    return Span(np.vstack([at_edges[:, :-1], np.diff(at_edges)]), table, is_long)
