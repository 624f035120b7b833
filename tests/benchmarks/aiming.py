"""Aiming, against ballistic-solver (C++). It has no linear drag, so it gets none; its z is up."""

from dataclasses import replace
from functools import partial
from timeit import repeat

import numpy as np

from sandbox import (
    Physics,
    aim,
    aim_by_angle,
    aim_by_apex,
    aim_in_scene,
    aim_many,
    least_speed,
    predict,
)
from sandbox.world.loading import shipped_scenes
from tests.benchmarks.timing import race, uncached

SPEED = 30.0
LINEAR, QUADRATIC = Physics(drag=0.2), Physics(quadratic_drag=0.01)


def run(random):
    try:
        import ballistic_solver
    except ImportError:
        raise SystemExit('The peer is missing: pip install ".[bench]"') from None
    settings = ballistic_solver.params_preset("precise")
    settings.g = 9.81
    low, high = ballistic_solver.ArcMode.Low, ballistic_solver.ArcMode.High

    def peer(physics, targets, velocities, speeds, arcs):
        z_up = [
            np.pad(rows, ((0, 0), (0, 3 - rows.shape[1])))[:, [0, 2, 1]].tolist()
            for rows in (targets, velocities)
        ]
        drag, solve = physics.quadratic_drag, ballistic_solver.solve
        jobs = list(zip(*z_up, speeds, strict=True))
        return lambda: [
            solve(at, going, speed, drag, arc, settings)["success"]
            for at, going, speed in jobs
            for arc in arcs
        ]

    def singly(name, physics, goal=None, count=60, fresh=False, **where):
        targets, velocities = _targets(random, count, **where)
        speeds = (SPEED + fresh * random.random(count)).tolist()
        origin = (0,) * targets.shape[1]
        jobs = list(
            zip(
                targets.tolist(),
                speeds,
                velocities.tolist() if velocities.any() else [None] * count,
                strict=True,
            )
        )

        def check(solutions, successes):
            for shots, target, velocity in zip(solutions, targets, velocities, strict=True):
                for shot in shots:
                    _fire(physics, shot.velocity, shot.time, target, velocity)
            _compare_reach(physics, [bool(shots) for shots in solutions], successes[::2], where)

        theirs = peer(physics, targets, velocities, speeds, (low, high))
        race(
            name,
            lambda: [aim(uncached(physics) if fresh else physics, origin, *job) for job in jobs],
            theirs,
            check,
            count,
            goal,
        )

    def together(name, physics, goal=None, count=10_000, **where):
        targets, velocities = _targets(random, count, **where)
        origin, motion = (0,) * targets.shape[1], velocities if velocities.any() else None

        def check(volley, successes):
            for row in np.flatnonzero(volley.reachable)[:: count // 500]:
                _fire(
                    physics,
                    volley.velocities[row],
                    volley.times[row],
                    targets[row],
                    velocities[row],
                )
            _compare_reach(physics, volley.reachable, successes, where)

        theirs = peer(physics, targets, velocities, [SPEED] * count, (low,))
        rounds = 7 if goal else 2
        race(
            name,
            lambda: aim_many(uncached(physics), origin, targets, SPEED, "low", motion),
            theirs,
            check,
            count,
            goal,
            rounds,
        )

    for kind, physics, one, many in (("linear", LINEAR, 2, 50), ("quadratic", QUADRATIC, 0.5, 10)):
        singly(f"aim, {kind}", physics, one)
        singly(f"aim, {kind}, nothing cached", physics, one, fresh=True)
        singly(f"aim, {kind}, 3D and moving", physics, count=20, size=3, moving=True)
        singly(f"aim, {kind}, box2d3", replace(physics, engine="box2d3", substeps=4), count=20)
        singly(f"aim, {kind}, out of reach", physics, count=20, far=True)
        together(f"aim_many, {kind}, a target of 10,000", physics, many)
        together(f"aim_many, {kind}, 3D and moving", physics, size=3, moving=True)
        together(f"aim_many, {kind}, a target of 100,000", physics, count=100_000)

    both_arcs = peer(QUADRATIC, *_targets(random, 50), [SPEED] * 50, (low, high))
    _slowest_calls(_seconds(both_arcs, 5) / 50)
    _bank_shots()


def _slowest_calls(peer_aim):
    """In the peer's aims for both arcs. The goal is under 100, or 1,000 at a tenth of the dt."""
    both_moving = {"target_velocity": (-3, -0.5, 4), "shooter_velocity": (4, 1, -5)}
    ways = {
        "aim": partial(aim, speed=SPEED),
        "apex": partial(aim_by_apex, height=12),
        "angle": partial(aim_by_angle, angle=50),
        "least speed": least_speed,
    }
    for name, physics, size, motion in (
        ("2D", QUADRATIC, 2, {}),
        ("3D, both moving", QUADRATIC, 3, both_moving),
        ("3D, both moving, wind", replace(QUADRATIC, wind=(-4, 0, 3)), 3, both_moving),
        ("3D, both moving, dt 0.002", replace(QUADRATIC, dt=0.002), 3, both_moving),
    ):
        print(f"  Quadratic drag, {name}: the peer's aims, for targets 30, 200 and 2,000 m away")
        for way, solve in ways.items():
            calls = [
                partial(solve, physics, (0, 0, 0)[:size], (far, 2, 10)[:size], **motion)
                for far in (30, 200, 2000)
            ]
            print(f"    {way:12}", *(f"{_seconds(call, 3) / peer_aim:6.0f}" for call in calls))


def _bank_shots():
    for scene in shipped_scenes()[0], shipped_scenes()[5]:
        for physics in scene.physics, Physics("unity"), Physics("box2d3"), Physics("pymunk"):
            search = partial(aim_in_scene, physics, scene, (22, 3), 25, 3)
            name = f"aim_in_scene, {scene.title}, {physics.engine}, {physics.contacts} contacts"
            print(f"  {name:60} {_seconds(search, 2) * 1e3:6.0f} ms")


def _seconds(call, rounds):
    return min(repeat(call, number=1, repeat=rounds))


def _targets(random, count, size=2, moving=False, far=False):
    distance = random.uniform(*((120, 200) if far else (10, 45)), count)
    bearing = random.uniform(0, 2 * np.pi, count) * (size == 3)
    places = np.column_stack(
        [distance * np.cos(bearing), random.uniform(-3, 5, count), distance * np.sin(bearing)]
    )
    return places[:, :size], (random.uniform(-3, 3, (count, 3)) * (1, 0.3, 1) * moving)[:, :size]


def _fire(physics, velocity, time, target, target_velocity):
    reached = predict(physics, 0 * target, velocity, 0).position_at(time)
    assert np.linalg.norm(reached - target - target_velocity * time) < 1e-6


def _compare_reach(physics, ours, theirs, where):
    """The two solve slightly different motions, so they may differ at the very edge of reach."""
    assert np.mean(np.equal(ours, theirs)) > (0.8 if physics.drag and where.get("moving") else 0.95)
