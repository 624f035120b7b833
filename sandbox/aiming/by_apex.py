"""`aim_by_apex`: the shot that peaks at a given height."""

import math

import numpy as np

from sandbox.aiming.closed.open_speed import hits_where, holds_at_any_speed
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.miss import Miss
from sandbox.aiming.flown.newton import Attempt
from sandbox.aiming.flown.search import Search, first_hit, with_part
from sandbox.aiming.flown.sketch import Sketch
from sandbox.aiming.flown.speed_dial import speed_dials
from sandbox.aiming.problem import Problem, pose
from sandbox.aiming.shot import Hit, Shot
from sandbox.arguments import MAX_STEPS, Vector, number
from sandbox.ballistics.closed_form import ClosedForm
from sandbox.ballistics.flight import Flight
from sandbox.ballistics.launch import Launch
from sandbox.engines.physics import Physics
from sandbox.numeric import Array, add, dot

_PEAK_COST = 3  # In flights, since it keeps every step.
_SLACK = 1e-6  # Of the height, as a share of 1 + itself.


def aim_by_apex(
    physics: Physics,
    origin: Vector,
    target: Vector,
    height: float,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    target_acceleration: Vector | None = None,
    shooter_velocity: Vector | None = None,
    barrel: float = 0.0,
    max_time: float | None = None,
) -> Shot | None:
    """The earliest shot that peaks `height` above the origin, against gravity, and then hits."""
    motion = target_velocity, target_acceleration, shooter_velocity
    problem = pose(physics, origin, target, model, *motion, barrel, max_time)
    up, height = problem.model.physics.up, number("height", height, 0.0)
    sinks = min(dot(problem.target_velocity, up), dot(problem.target_acceleration, up)) < 0
    if dot(problem.offset, up) > height + _SLACK * (1 + height) and not sinks:
        return None

    hit = None
    if form := problem.model.closed_form:
        # A flight that never rises peaks at the muzzle; the nudge finds the last such flight.
        nudged = height + 1e-12 * (1 + height)
        hits = hits_where(problem, lambda hit: _closed_peak(problem, form, hit) - nudged)
        hit = next((hit for hit in hits if _has_peaked(problem, hit, height)), None)
    if not hit and not holds_at_any_speed(problem):
        dials = speed_dials(problem, height)
        hit = first_hit(_AtApex(problem, Launches.towards(problem, dial), height) for dial in dials)
    return problem.answer(hit)


class _AtApex(Search):
    """The miss has a fourth part: that of the height."""

    def __init__(self, problem: Problem, launches: Launches, height: float) -> None:
        super().__init__(problem, launches)
        self.height = height

    def fire(self, time: float, dials: list[float]) -> tuple[Miss, Miss]:
        miss, rate = super().fire(time, dials)
        is_flown = abs(miss) < math.inf and self.problem.may_fly(time, _PEAK_COST)
        peak = _peak(self.problem, Hit(time, self.launches.muzzle(dials))) if is_flown else math.inf
        return Miss(miss.x, miss.y, miss.z, peak - self.height), rate

    def sketched_misses(self, flights: Sketch, targets: Array) -> Array:
        times, heights = flights.times, flights.positions @ self.problem.model.physics.up
        peaks = heights.max(axis=0)
        if self.height > self.problem.barrel:
            # All that never rise would seem equally near. This tells them apart by their dive.
            dives = (heights[1] - heights[0]) / (times[1] - times[0]) * (peaks == heights[0])
            peaks = peaks + np.multiply.outer(times, dives)
        return with_part(flights.positions - targets, peaks - self.height)

    def soonest(self, times: Array) -> float:
        """It needs time to fall from its peak, unless that is the muzzle or the step is typed."""
        problem, physics = self.problem, self.problem.model.physics
        if physics.step or not physics.pull or self.height <= problem.barrel:
            return 0.0
        pull = physics.pull + physics.quadratic_drag * math.hypot(*physics.air_velocity) ** 2
        drop = self.height - dot(problem.target_at(times), physics.up)
        return float(times[(drop <= pull * (times + physics.dt) ** 2 / 2).argmax()])

    def hit(self, attempt: Attempt) -> Hit | None:
        hit = super().hit(attempt)
        return hit if hit and _has_peaked(self.problem, hit, self.height) else None


def _has_peaked(problem: Problem, hit: Hit, height: float) -> bool:
    """Looking on past the hit rules out a shot that is at that height, but still climbing."""
    later = hit._replace(time=hit.time + 2 * problem.model.physics.dt)
    return abs(_peak(problem, later) - height) <= _SLACK * (1 + height)


def _peak(problem: Problem, hit: Hit) -> float:
    """The greatest height that a flight has had by the hit, or by the end of that step."""
    physics = problem.model.physics
    launch = Launch(problem.model, add(hit.muzzle, problem.shooter_velocity))
    if form := launch.form_until(hit.time):
        return _closed_peak(problem, form, hit)
    steps = min(int(hit.time / physics.dt) + 1, MAX_STEPS)
    flight = Flight(physics, *launch.rows(problem.barrel_end(hit.muzzle), 3, steps), launch)
    # One that never rises counts as peaking after a step, which shows Newton's method the way up.
    apex = flight.apex
    top = apex.position if apex.time or problem.barrel else flight.positions[1]
    return float(top @ physics.up)


def _closed_peak(problem: Problem, form: ClosedForm, hit: Hit) -> float:
    physics = problem.model.physics
    climb = dot(add(hit.muzzle, problem.shooter_velocity), physics.up)
    pull = -dot(physics.acceleration, physics.up)
    weights = form.at(min(hit.time, form.turning_time(climb, pull))), form.at(hit.time)
    rise = max(0.0, *(p * climb - q * pull for p, q, _, _ in weights))
    return float(dot(problem.barrel_end(hit.muzzle), physics.up) + rise)
