"""One launch under one model, at any time: from the closed form while it holds, else stepped."""

import math
from functools import lru_cache
from itertools import repeat
from threading import Lock

import numpy as np

from sandbox.arguments import MAX_STEPS
from sandbox.ballistics.closed_form import ClosedForm, EngineForm
from sandbox.ballistics.frames import Plane, frame_for
from sandbox.ballistics.models import Model
from sandbox.numeric import ARRAYS, ZERO, Array, Triple, Value, add, scaled

_CACHED_STEPS = 10_000  # Longer tables are megabytes each, and seldom asked for twice.


class Launch:
    __slots__ = ("_walk", "model", "velocity")

    def __init__(self, model: Model, velocity: Triple) -> None:
        self.model, self.velocity = model, velocity
        self._walk: _Walk | None = None

    def __reduce__(self) -> tuple[type["Launch"], tuple[Model, Triple]]:
        return Launch, (self.model, self.velocity)  # A compiled step cannot travel.

    def state(self, time: float) -> tuple[Triple, Triple]:
        """Offset from the muzzle, and velocity."""
        form = self.form_until(time)
        if form is None:
            return self._stepped().state(time)
        p, q, a, b = form.at(time)
        v0, g = self.velocity, self.model.physics.acceleration
        return add(scaled(v0, p), g, q), add(scaled(v0, a), g, b)

    def rows(self, origin: Triple, size: int, steps: int) -> tuple[Array, Array, Array, int | None]:
        """Times, positions and velocities at each step, and the step where the speed limit bit."""
        physics = self.model.physics
        form = self.form_until(steps * physics.dt)
        if form is None:
            offsets, velocities, limited_at = self._stepped().rows(size, steps)
            return (
                np.arange(steps + 1) * physics.dt,
                offsets + origin[:size],
                velocities,
                limited_at,
            )
        table = _cached_table if steps <= _CACHED_STEPS else _table
        times, weights = table(form, physics.dt, steps)
        launch = origin[:size] + self.velocity[:size] + physics.acceleration[:size]
        both = weights.dot(np.array(launch).reshape(3, size))
        return times.copy(), both[: steps + 1], both[steps + 1 :], None

    def form_until(self, time: float) -> ClosedForm | None:
        """The closed form, if it holds for all of the flight up to `time`."""
        form, physics = self.model.closed_form, self.model.physics
        if not isinstance(form, EngineForm):
            return form
        spare = physics.safe_speed - math.hypot(*self.velocity)
        if spare > physics.pull * time:
            return form
        # The velocity moves along a straight line, so the speed is greatest at one end of it.
        _, _, a, b = form.at(time)
        last_speed = math.hypot(*add(scaled(self.velocity, a), physics.acceleration, b))
        return form if spare > 0 and last_speed < physics.safe_speed else None

    def _stepped(self) -> "_Walk":
        if self._walk is None:
            self._walk = _Walk(self.model, self.velocity)
        return self._walk


def offset_after(model: Model, velocity: Triple, time: float) -> tuple[Triple, Triple]:
    """Where a flight is at `time`, and how fast that changes. `Launch` keeps every step; this
    keeps none, and is the quicker for it."""
    dt = model.physics.dt
    steps, part = divmod(time / dt, 1.0)
    if model.closed_form and (launch := Launch(model, velocity)).form_until(time + dt):
        offset, rate = launch.state(time)
        if model.is_discrete:
            start, end = launch.state(steps * dt)[0], launch.state((steps + 1) * dt)[0]
            rate = scaled(add(end, start, -1.0), 1 / dt)
        return offset, rate
    frame = frame_for(model.physics, velocity)
    stepper = _shared_stepper(model, frame)
    step, x, v = stepper.step, frame.flatten(ZERO), stepper.launch(frame.flatten(velocity))
    for _ in repeat(None, int(steps)):
        x, v = step(x, v)
    if model.is_discrete:
        v = (step(x, v)[0] - x) / dt
        x += v * (part * dt)
    else:
        x, v = stepper.part_step(x, v, part)
    return frame.lift(x), frame.lift(v)


def offsets_after(model: Model, plane: Plane, launches: Array, steps: Array, parts: Array) -> Array:
    """Where stepped flights in a plane are, after whole steps and part of the next."""
    # Longest first, so that the flights still going are always the first so many.
    order = np.argsort(-steps)
    still_going = np.searchsorted(-steps[order], -np.arange(steps.max()))
    stepper = model.stepper(plane, ARRAYS)
    x, v = np.zeros(len(launches), complex), stepper.launch(launches[order])
    for count in still_going.tolist():
        x[:count], v[:count] = stepper.step(x[:count], v[:count])
    x[order] = stepper.part_step(x, v, parts[order])[0]
    return x


def _table(form: ClosedForm, dt: float, steps: int) -> tuple[Array, Array]:
    """Times, and the weights of (x0, v0, g): first for every position, then for every velocity."""
    counts = np.arange(steps + 1.0)
    p, q, a, b = form.at_step(counts) if isinstance(form, EngineForm) else form.at(counts * dt)
    weights = np.zeros((3, 2, steps + 1))  # By columns, which BLAS multiplies fastest.
    weights[0, 0], weights[1], weights[2] = 1.0, (p, a), (q, b)
    return counts * dt, weights.reshape(3, -1).T


_shared_stepper = lru_cache(maxsize=16)(Model.stepper)  # For those who never read its `limited`.
_cached_table = lru_cache(maxsize=16)(_table)


class _Walk:
    """A stepped flight, taken only as far as anyone has asked."""

    def __init__(self, model: Model, velocity: Triple) -> None:
        self._dt, self._has_limit = model.physics.dt, model.physics.has_speed_limit
        self._frame = frame_for(model.physics, velocity)
        self._stepper = model.stepper(self._frame)
        self._offsets: list[Value] = [self._frame.flatten(ZERO)]
        self._velocities = [self._stepper.launch(self._frame.flatten(velocity))]
        self._extending = Lock()  # Threads may share a `Flight`.
        self._limited_at = 0 if self._stepper.limited else None

    def state(self, time: float) -> tuple[Triple, Triple]:
        whole, part = divmod(time / self._dt, 1.0)
        row = int(whole)
        with self._extending:
            self._extend(row + 1)
        x, v = self._stepper.part_step(self._offsets[row], self._velocities[row], part)
        return self._frame.lift(x), self._frame.lift(v)

    def rows(self, size: int, steps: int) -> tuple[Array, Array, int | None]:
        with self._extending:
            self._extend(steps)
        both = self._frame.lift_all(self._offsets[: steps + 1] + self._velocities[: steps + 1])
        offsets, velocities = np.ascontiguousarray(both[:, :size]).reshape(2, -1, size)
        bit = self._limited_at is not None and self._limited_at <= steps
        return offsets, velocities, self._limited_at if bit else None

    def _extend(self, steps: int) -> None:
        if steps > MAX_STEPS + 1:
            raise ValueError(
                f"this flight has no closed form, and the answer lies past {MAX_STEPS:,} steps"
            )
        offsets, velocities, stepper = self._offsets, self._velocities, self._stepper
        x, v, take_step = offsets[-1], velocities[-1], stepper.step
        for step in range(len(offsets), steps + 1):
            try:
                x, v = take_step(x, v)
            except ValueError as error:
                raise ValueError(f"{error}, in step {step:,}") from None
            offsets.append(x)
            velocities.append(v)
            if self._has_limit and self._limited_at is None and stepper.limited:
                self._limited_at = step
