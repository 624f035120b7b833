"""`aim_by_time`: the shot with a given flight time."""

import math

from sandbox.aiming.closed.open_speed import hit_at, holds_at_any_speed, holds_for
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.miss import NONE, Miss
from sandbox.aiming.flown.newton import TOLERANCE, Attempt, Seed
from sandbox.aiming.flown.search import MOST_SEEDS, Search, with_part
from sandbox.aiming.flown.sketch import Sketch
from sandbox.aiming.flown.speed_dial import speed_dials
from sandbox.aiming.problem import Problem, flight_time, pose
from sandbox.aiming.shot import Hit, Shot
from sandbox.arguments import Vector
from sandbox.engines.physics import Physics
from sandbox.numeric import Array


def aim_by_time(
    physics: Physics,
    origin: Vector,
    target: Vector,
    time: float,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    target_acceleration: Vector | None = None,
    shooter_velocity: Vector | None = None,
    barrel: float = 0.0,
) -> Shot | None:
    """The shot that hits after `time`, or None if the engine cannot fly it.

    >>> aim_by_time(Physics(), (0, 0), (20, 0), time=2, model="parabola").velocity
    array([10.  ,  9.81])
    """
    motion = target_velocity, target_acceleration, shooter_velocity
    problem = pose(physics, origin, target, model, *motion, barrel)
    hit = hit_after(problem, flight_time("time", time, physics))
    return hit and problem.shot(hit)


def hit_after(problem: Problem, time: float) -> Hit | None:
    guess = hit_at(problem, time)
    if holds_at_any_speed(problem) or (guess and holds_for(problem, guess)):
        return guess
    for search in searches_at_time(problem, time):
        if guess and (hit := search.hit_from(search.seed_of(guess))):
            return hit
        if hit := next(filter(None, map(search.hit_from, search.seeds()[:MOST_SEEDS])), None):
            return hit
    return None


def searches_at_time(problem: Problem, time: float) -> list[Search]:
    problem = problem._replace(max_time=time, allowance=None)
    return [AtTime(problem, Launches.towards(problem, dial)) for dial in speed_dials(problem)]


class AtTime(Search):
    """For hits at the problem's `max_time`, and at no other."""

    def fire(self, time: float, dials: list[float]) -> tuple[Miss, Miss]:
        """To Newton's method waiting does nothing, so it leaves the time alone."""
        return super().fire(time, dials)[0], NONE

    def sketched_misses(self, flights: Sketch, targets: Array) -> Array:
        """A fourth part is the lateness, as a distance so that it weighs about as much."""
        problem, time = self.problem, self.problem.max_time
        scale = math.hypot(*problem.target_at(time)) + problem.model.physics.pull * time**2
        late = (flights.times / time - 1).reshape(targets.shape[:-1]) * scale
        return with_part(flights.positions - targets, late)

    def soonest(self, _times: Array) -> float:
        return self.problem.max_time

    def settle(self, seed: Seed, close: float = TOLERANCE) -> Attempt:
        return super().settle(seed._replace(time=self.problem.max_time), close)
