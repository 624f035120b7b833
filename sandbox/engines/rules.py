"""Each engine's fixed step, written once, in the order that the engine runs it.

A rule takes position `x`, velocity `v` and acceleration `g`, and returns the next `x` and `v`.
`limit` shortens a velocity that is over the engine's speed limit.

Everything else is read off these lines: the closed form, the flight in pymunk, the rule that the
window shows and the step in exported code. The last two come from the source text, so keep to
assignments, arithmetic, `max`, `pow` and a loop over the substeps.
"""

# Rules share one signature, and only some have substeps.
# ruff: noqa: ARG001

from collections.abc import Callable

from sandbox.numeric import Value

State = tuple[Value, Value]
Limit = Callable[[Value], Value]
Rule = Callable[[Value, Value, Value, float, float, int, Limit], State]


def physx(x: Value, v: Value, g: Value, dt: float, drag: float, n: int, limit: Limit) -> State:
    v = (v + g * dt) * max(0.0, 1.0 - drag * dt)
    v = limit(v)
    x = x + v * dt
    return x, v


def box2d2(x: Value, v: Value, g: Value, dt: float, drag: float, n: int, limit: Limit) -> State:
    v = (v + g * dt) / (1.0 + drag * dt)
    v = limit(v)
    x = x + v * dt
    return x, v


def box2d3(x: Value, v: Value, g: Value, dt: float, drag: float, n: int, limit: Limit) -> State:
    h = dt / n
    for _ in range(n):
        v = v / (1.0 + drag * h) + g * h
        v = limit(v)
        x = x + v * h
    return x, v


def rapier(x: Value, v: Value, g: Value, dt: float, drag: float, n: int, limit: Limit) -> State:
    h = dt / n
    for _ in range(n):
        v = v + g * h
        v = limit(v)
        x = x + v * h
    v = v / (1.0 + drag * dt)
    return x, v


def godot(x: Value, v: Value, g: Value, dt: float, drag: float, n: int, limit: Limit) -> State:
    v = v * max(0.0, 1.0 - drag * dt) + g * dt
    v = limit(v)
    x = x + v * dt
    return x, v


def bullet(x: Value, v: Value, g: Value, dt: float, drag: float, n: int, limit: Limit) -> State:
    v = v * pow(1.0 - drag, dt) + g * dt
    v = limit(v)
    x = x + v * dt
    return x, v


def chipmunk(x: Value, v: Value, g: Value, dt: float, drag: float, n: int, limit: Limit) -> State:
    v = limit(v)
    x = x + v * dt
    v = v * pow(drag, dt) + g * dt
    return x, v


def matter(x: Value, v: Value, g: Value, dt: float, drag: float, n: int, limit: Limit) -> State:
    v = v * (1.0 - drag * 60.0 * dt) + g * dt
    v = limit(v)
    x = x + v * dt
    return x, v
