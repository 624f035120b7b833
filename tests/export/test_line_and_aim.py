"""Runs the exported line and aim in all five languages, for every preset and for typed steps."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from sandbox import ENGINES, Physics, aim, predict, simulate
from sandbox.cli.check.traces import TOLERANCES, relative_error
from sandbox.engines.recordings import recordings
from sandbox.export.code import LANGUAGES, export
from sandbox.export.stepping import is_closed
from tests.export.batches import Call, answers
from tests.support import fired, with_rate

PRESETS = [name for name in ENGINES if name != "matter"]  # That is exported as matter-units.
TYPED = [
    "v += g*dt; v *= 0.99; x += v*dt",
    "v += g*dt; s = length(v); v *= max(0, s - 3*dt)/s; x += v*dt",
    # Every statement and function, under names that one language or another reserves.
    """int = length(v); double = int > 20; errno = 2; NULL = 0.5; self_ = 1
    unused = 3; a_b = 1; aB = 2
    if double and not (v.y < -1e3 or v.x == 1e3) or 0 > 1:
        func = 0.999
        dt *= 1
    elif -(-int) < 1:
        func = 1
    else:
        func = exp(-abs(-drag)*dt)
    for _ in range(2): new_ = errno; v += g*dt/errno
    physics_ = cross(cross(v, g), v)*1e-6 + 2*normalized(v)*NULL*dt*(aB - a_b)*self_
    v = limit(v*func - physics_, sqrt(pow(60, 2)))
    v.x -= 1/2*sign(v.x)*dt*min(1, dot(v, v))
    drag += 1
    x.y += v.y*dt; x.x += v.x*dt; x.z += v.z*dt/(drag - 1/new_)""",
]
AIRY = [
    with_rate("unity", 0.1, 3, quadratic_drag=0.01, wind=(-4, 0, 2)),
    with_rate("havok", 0.1, 3, quadratic_drag=0.002, max_speed=28),
]


def precision(language, call):
    """Unity's and Godot's vectors hold float32. A GDScript file that steps adds up their errors."""
    if language == "gdscript" and not is_closed(call.file):
        return 2e-5
    return 2e-6 if language in ("csharp", "gdscript") else 1e-10


def own_file(physics):
    """At the preset's defaults, so that the settings must come in at run time."""
    return Physics(physics.engine, substeps=physics.substeps)


def recorded():
    for engine in PRESETS:
        for trace in ENGINES[engine].traces:
            for flight in recordings(trace, engine):
                if flight.physics.max_speed is None:
                    launch = {"origin": tuple(flight.origin), "velocity": tuple(flight.velocity)}
                    given = launch | {"steps": flight.steps}
                    yield Call("state", own_file(flight.physics), flight.physics, given), flight


def lines():
    launch = {"origin": (1, 2, 3), "velocity": (12, 9, -4), "count": 120}
    for engine in PRESETS:
        most = {"matter-units": 64, "bullet": 0.5, "cannon": 0.5}.get(engine, 1000)
        for rate in (rate for rate in (0, 1e-9, 0.5, 64, 1000) if rate <= most):
            dt = 1 / 16 if engine == "matter-units" else 1 / 64
            if engine != "matter-units" or rate < 1:
                physics = with_rate(engine, rate, dt=dt, gravity=(0, -2, 0))
                yield Call("line", own_file(physics), physics, launch)
    for physics in [*AIRY, *typed()]:
        yield Call("line", physics, physics, launch)


def typed():
    return [Physics(step=step, drag=0.5, gravity=(0, -9.81, 0)) for step in TYPED]


def problem(target, speed=30, drift=None, push=None, carry=None, barrel=0):
    zero = (0,) * len(target)
    motion = {"drift": drift or zero, "push": push or zero, "carry": carry or zero}
    return {"origin": zero, "target": target, "speed": speed, "barrel": barrel, **motion}


def aims():
    everything = problem((-15, -8, 9), 30, (1, -2, 3), (0.5, -1, 0), (4, 1, -2), barrel=2)
    for engine in PRESETS:
        dt = 1 / 16 if engine == "matter-units" else 1 / 30
        for given in (problem((25, 3)), problem((0, 10)), problem((120, 0)), everything):
            physics = with_rate(engine, 0.2, len(given["target"]), dt=dt)
            scale = physics.preset.gravity_scale
            given = given | {"push": tuple(np.divide(given["push"], scale))}
            yield Call("aim", own_file(physics), physics, given)
    for physics in [*AIRY, *typed()]:
        for given in (problem((25, 3, 0)), problem((200, 0, 0)), everything):
            yield Call("aim", physics, physics, given)
    for physics, given in [
        # In pixels, far over Box2D's speed limit: one target within its reach, and one beyond.
        (Physics("box2d2", gravity=(0, 980)), problem((10, 0), 1100)),
        (Physics("box2d2", gravity=(0, 980)), problem((750, 0), 1100)),
        (Physics("phaser", drag=(100, 0)), problem((400, -50), 900)),
        (Physics("minecraft-arrow", gravity=(0, -0.05)), problem((50, 0), 3)),
        (Physics(), problem((40, 10), 30, (-3, 8), (0, -9.81))),
        (Physics(), problem((50_000, 0), 730)),  # Both arcs take over a minute.
        (Physics(gravity=(0, 0)), problem((20, 5), 30, (0, 3))),
    ]:
        yield Call("aim", own_file(physics), physics, given)
    flat = Physics(step="vy += 0.5; vx *= 0.99; x += vx; y += vy")
    yield Call("aim", flat, flat, problem((600, -80), 24))


def forces():
    for engine in PRESETS:
        physics = with_rate(engine, 0.5, mass=2, dt=1 / 16)
        if "oneStepForce" in export("javascript", own_file(physics)):
            yield Call("force", own_file(physics), physics, {"velocity": (6, 8)})


@pytest.fixture(scope="module")
def cases():
    flights = list(recorded())
    calls = [*(call for call, _ in flights), *lines(), *aims(), *forces()]
    return calls, [flight for _, flight in flights]


@pytest.fixture(scope="module", params=LANGUAGES)
def ran(request, cases, tmp_path_factory):
    """The language, and for each kind of call, the calls with their answers."""
    language = request.param
    calls = [c for c in cases[0] if c.kind != "force" or LANGUAGES[language].has_launch_force]
    if language != "javascript":  # The arithmetic is shared, so one recording a preset will do.
        last = {call.file: call for call in calls if call.kind == "state"}
        calls = [call for call in calls if call.kind != "state" or call is last[call.file]]
    results = answers(language, tmp_path_factory.mktemp(language), calls)
    pairs = list(zip(calls, results, strict=True))
    return language, lambda kind: [pair for pair in pairs if pair[0].kind == kind]


def test_positions_and_velocities_match_the_recorded_engines(ran, cases):
    flights = {id(call): flight for call, flight in zip(cases[0], cases[1], strict=False)}
    states = ran[1]("state")
    assert {call.file.engine for call, _ in states} >= {"unity", "phaser", "havok", "matter-units"}
    for call, rows in states:
        flight = flights[id(call)]
        assert relative_error(rows[::2], flight.positions) < TOLERANCES["float32"], call
        assert relative_error(rows[1::2], flight.velocities) < TOLERANCES["float32"], call


def test_the_line_is_the_librarys_at_any_drag(ran):
    language, of_kind = ran
    for call, rows in of_kind("line"):
        expected = predict(call.physics, *call.given.values()).positions
        assert relative_error(rows, expected) < precision(language, call), call


def test_aim_finds_the_librarys_shots_and_each_hits(ran):
    language, of_kind = ran
    counts = set()
    for call, shots in of_kind("aim"):
        origin, target, speed, barrel, drift, push, carry = call.given.values()
        expected = _librarys_shots(call.physics, *call.given.values())
        assert [time for *_, time in shots] == pytest.approx(
            [shot.time for shot in expected], rel=max(1e-6, 20 * precision(language, call))
        ), call
        counts.add(len(shots))
        for start, velocity, time in shots:
            allowed = 2 * precision(language, call) * speed * max(time, 1)
            assert math.dist(start, origin) == pytest.approx(barrel, abs=allowed)
            assert math.dist(velocity, carry) == pytest.approx(speed, abs=allowed)
            moved = _undamped(call.physics, target, drift, push, time)
            assert math.dist(fired(call.physics, start, velocity, time), moved) < allowed, call
    assert counts >= {0, 1, 2}


@cache
def _librarys_shots(physics, origin, target, speed, barrel, drift, push, carry):
    motion = {"target_acceleration": push, "shooter_velocity": carry, "barrel": barrel}
    return aim(physics, origin, target, speed, drift, **motion)


def _undamped(physics, place, velocity, acceleration, time):
    bare = Physics(
        physics.engine,
        physics.dt,
        acceleration,
        physics.preset.drag_unit.from_rate(0),
        substeps=physics.substeps,
        max_speed=math.inf,
        project_drag=physics.preset.project_drag and 0,
    )
    return (
        fired(bare, place, velocity, time)
        if any(acceleration)
        else place + time * np.array(velocity)
    )


def test_the_one_step_force_follows_the_line_unless_its_comment_says_not(ran):
    language, of_kind = ran
    assert bool(of_kind("force")) == (language not in ("cpp", "python"))
    for call, [force] in of_kind("force"):
        pushed = simulate(replace(call.physics, force=force), (0, 0), (0, 0), 1)
        thrown = simulate(call.physics, (0, 0), (6, 8), 1)
        assert pushed.velocities[1] == pytest.approx(thrown.velocities[1], abs=1e-5)
        is_same = np.allclose(pushed.positions, thrown.positions, rtol=0, atol=1e-6)
        assert is_same != ("It misses the line" in export(language, call.file))
