"""A ported flight is judged by flying both in the simulation, which never reads the closed form."""

import json
import math
import shlex

import numpy as np
import pymunk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import ENGINES, Physics, port, predict, simulate
from tests.support import engines, seeds

NO_LINEAR_DRAG = {"unreal-projectile", "roblox", "phaser"}
TYPED = "v += g*dt; v *= 0.99; x += v*dt"


def gap(old, origin, velocity, moved, old_steps=1, new_steps=1):
    """Where both step at the same moment: each `old_steps` of one, and `new_steps` of the other."""
    beats = max(moved.steps // new_steps, 1)
    before = simulate(old, origin, velocity, beats * old_steps).positions[::old_steps]
    after = simulate(moved.physics, moved.origin, moved.velocity, beats * new_steps).positions
    return np.linalg.norm(before - after[::new_steps], axis=1).max()


@settings(max_examples=200)
@given(engines, engines, st.sampled_from([0, 1e-7, 0.03, 0.5, 4]), seeds)
def test_any_preset_to_any_other_at_any_timestep(source, target, rate, random):
    rate *= not {source, target} & NO_LINEAR_DRAG
    preset, tick = ENGINES[source], ENGINES[source].tick
    old_steps, new_steps = random.integers(1, 7, 2).tolist()
    old = Physics(
        source,
        dt=0.05 / old_steps / tick,
        gravity=np.array([0.5, -9.8]) * tick**2 / preset.gravity_scale,
        drag=preset.drag_unit.from_rate(rate * tick),
        project_drag=0 if preset.project_drag and not rate else None,
        force=random.uniform(-2, 2, 2) * tick**2 / preset.force_scale,
        mass=2,
    )
    origin, velocity = random.uniform(-9, 9, 2), random.uniform(3, 20, 2) * tick
    moved = port(old, origin, velocity, target, 0.05 / new_steps / ENGINES[target].tick)
    assert moved.is_exact
    assert moved.physics.engine == target
    assert gap(old, origin, velocity, moved, old_steps, new_steps) < 1e-9


def test_a_plain_pymunk_body_flies_the_ported_shot():
    unity = Physics("unity", drag=0.5)
    moved = port(unity, (0, 0), (20, 20), "pymunk", dt=0.01)
    space, body = pymunk.Space(), pymunk.Body(1, 1)
    space.add(body)
    space.gravity, space.damping = moved.physics.gravity, moved.physics.drag
    body.velocity = moved.velocity
    x, v = np.zeros(2), np.array([20.0, 20.0])
    for _ in range(150):
        v = (v + np.array([0, -9.81]) * 0.02) * (1 - 0.5 * 0.02)
        x += v * 0.02
        space.step(0.01)
        space.step(0.01)
    assert math.dist(body.position, x) < 1e-9


def test_copying_from_unity_to_godot_misses_by_an_eighth():
    moved = port(Physics("unity", drag=0.5), (0, 0), (20, 20), "godot")
    assert round(100 * moved.copy_miss / moved.reach) == 12
    assert "12% of the range" in moved.summary


@pytest.mark.parametrize(
    ("target", "size", "axes", "words"),
    [
        ("godot", 2, [[100, 0], [0, -100]], "y up to y down"),
        ("unreal", 3, [[100, 0, 0], [0, 0, 100], [0, 100, 0]], "y up to z up"),
        ("godot", 3, np.eye(3), ""),
    ],
)
def test_units_and_axes_are_converted_and_stated(target, size, axes, words):
    old, origin, velocity = Physics(drag=0.5), (1, 2, 3)[:size], (9, 12, -4)[:size]
    moved = port(old, origin, velocity, target, dt=0.02, convert=True)
    after = predict(moved.physics, moved.origin, moved.velocity, 100).positions
    assert np.abs(after - predict(old, origin, velocity, 100).positions @ axes).max() < 1e-9
    assert words in " ".join(moved.notes)


@pytest.mark.parametrize("target", sorted(ENGINES.keys() - NO_LINEAR_DRAG))
def test_from_a_typed_step_in_pixels(target):
    old = Physics(step=TYPED, dt=1 / 60, gravity=(0, 900))
    moved = port(old, (100, 500), (400, -600), target, 1 / 60 / ENGINES[target].tick)
    assert gap(old, (100, 500), (400, -600), moved) < 1e-9
    is_too_slow = Physics(target, dt=moved.physics.dt).speed_limit < 700 * ENGINES[target].tick
    assert any("speed limit" in note for note in moved.notes) == is_too_slow


@pytest.mark.parametrize(
    ("old", "target", "most"),
    [
        (Physics(quadratic_drag=0.02, wind=(-3, 0)), "godot", 0.01),
        (Physics(quadratic_drag=0.02), "godot", 0.005),
        (Physics(force=(9, 0), max_speed=24), "rapier", 0.05),
        (Physics(drag=0.5), "roblox", 9),
        (Physics(drag=0.5), "phaser", 2),
        (Physics("phaser", 0.02, (0, -10), (3, 3)), "unity", 1),
        (Physics(step="v += g*dt; v = move_toward(v, v*0, 3*dt); x += v*dt"), "bullet", 1),
        (Physics(drag=0.1), Physics(step=TYPED), 18),
    ],
)
def test_the_best_fit_states_its_true_error(old, target, most):
    moved = port(old, (0, 0), (20, 20), target, dt=0.01)
    assert not moved.is_exact
    assert "No exact port" in moved.summary
    assert 0.7 * moved.error < gap(old, (0, 0), (20, 20), moved, 1, 2) <= moved.error * 1.001 < most


def test_engines_with_one_rule_share_any_flight():
    old = Physics(drag=0.2, quadratic_drag=0.02, max_speed=24)
    moved = port(old, (0, 0), (20, 20), "pybox2d", dt=0.02)
    assert moved.is_exact
    assert gap(old, (0, 0), (20, 20), moved) < 1e-9


def test_another_timestep_keeps_the_substeps():
    old = Physics("box2d3", drag=1, substeps=8)
    moved = port(old, (0, 0), (9, 9), "box2d3", dt=1 / 120)
    assert moved.physics.substeps == 8
    assert gap(old, (0, 0), (9, 9), moved, 1, 2) < 1e-9


def test_contact_settings_go_where_the_new_engine_has_them():
    old = Physics("unity", bounce_threshold=0.5)
    assert port(old, (0, 0), (9, 9), "jolt").physics.bounce_threshold == 0.5
    assert "bounce_threshold" in port(old, (0, 0), (9, 9), "roblox").notes[-1]


def test_the_command_line(run):
    line = "port --drag 0.5 --to godot --to-dt 1/100 --speed 20 --angle 45 --json"
    status, printed, _ = run(line)
    moved = json.loads(printed)
    flight = predict(Physics(**moved["physics"]), (0, 0), moved["velocity"], moved["steps"])
    old = predict(Physics(drag=0.5), (0, 0), (200**0.5, 200**0.5), moved["steps"] // 2)
    assert status == 0
    assert np.abs(flight.positions[::2] - old.positions).max() < 1e-9
    again = json.loads(run([*shlex.split(moved["command"])[1:], "--json"])[1])
    assert np.abs(again["positions"] - flight.positions).max() < 1e-9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--to source --velocity 1,1", "to must be one of unity"),
        ("--to godot", "give either --speed and --angle"),
        ("--to godot --to-dt 0 --velocity 1,1", "dt must be"),
        ("--to godot --to-dt 1e-8 --velocity 9,9", "lasts over 1,000,000 steps"),
    ],
)
def test_bad_input(options, message, run):
    status, _, errors = run(f"port {options}")
    assert status == 2
    assert message in errors


@pytest.mark.parametrize("to", ["phaser", "unreal-projectile", "roblox"])
def test_a_best_fit_keeps_gravity_pointing_down(to):
    moved = port(Physics(drag=0.1), (0, 0), (10, 10), to)
    assert not moved.is_exact
    assert moved.physics.gravity[0] == 0 > moved.physics.gravity[1]


@pytest.mark.parametrize("quadratic", [0, 0.001])
def test_a_step_in_frames_is_taken_to_run_60_times_a_second(quadratic):
    old = Physics(step="v += g; x += v", gravity=(0, 0.3), quadratic_drag=quadratic)
    assert port(old, (0, 0), (5, -8), "godot").time_scale == 1 / 60
