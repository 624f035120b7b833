"""Fly any preset, round the log, spoil one belief: the cause is named, and the fix flies it."""

import json
import re
import shlex
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sandbox import ENGINES, Log, Physics, diagnose, predict, simulate
from sandbox.cli import main
from sandbox.engines.recordings import recordings
from tests.diagnosis.flights import lob, logged, unity_loop
from tests.support import engines, seeds

CAUSES = ["drag", "gravity", "dt", "engine", "launch", "delay", "speed_limit", "quadratic_drag"]
STEPS = [0.02] * 120


def spoiled(cause, truth, velocity, random):
    """What flew, what is believed, and the launch velocity that is believed."""
    speed, preset = np.linalg.norm(velocity), truth.preset
    match cause:
        case "drag":
            assume(preset.drag_unit.most)
            return truth, replace(truth, drag=truth.drag * 0.97), velocity
        case "gravity":
            scale = random.choice([0.5, 1.01, 2, -1])
            return truth, replace(truth, gravity=np.multiply(truth.gravity, scale)), velocity
        case "dt":
            return truth, replace(truth, dt=truth.dt * random.choice([0.5, 1.2, 2])), velocity
        case "engine":
            kin = [
                name
                for name, other in ENGINES.items()
                if (other.drag_unit, other.tick) == (preset.drag_unit, preset.tick)
                and other.step not in preset.step  # Godot on Jolt holds Godot's own.
                and preset.step not in other.step
                and min(other.max_speed, other.max_travel / truth.dt) > 2 * speed
            ]
            assume(kin)
            other = Physics(random.choice(kin), truth.dt, truth.gravity, truth.drag)
            return truth, other, velocity
        case "launch":
            return truth, truth, tuple(np.multiply(velocity, random.choice([0.25, 1.01, 50])))
        case "speed_limit":
            falling = replace(truth, gravity=np.multiply(truth.gravity, -1))
            limited = replace(falling, max_speed=float(f"{1.1 * speed:.2g}"))
            assume(predict(limited, (0, 0), velocity, int(1 / preset.tick / truth.dt)).limited_at)
            return limited, falling, velocity
        case "quadratic_drag":
            drag = float(f"{0.1 * preset.tick / speed:.1g}")
            return replace(truth, quadratic_drag=drag), truth, velocity
    return truth, truth, velocity


@settings(max_examples=250)
@given(engines, st.sampled_from([None, *CAUSES]), st.integers(3, 5), seeds)
def test_the_spoiled_belief_is_named(engine, cause, decimals, random):
    physics, origin, velocity = lob(engine, random)
    truth, belief, believed_velocity = spoiled(cause, physics, velocity, random)
    log = logged(truth, origin, velocity, decimals, skip=int(cause == "delay"))
    found = diagnose(log, belief, origin, believed_velocity)
    assert (found.matches, found.contact_row) == (cause is None, None)
    # Two rules can be the same flight but for a step of delay, or a drag that is as tidy.
    rivals = found.others if cause == "engine" else ()
    assert cause in [each.cause for each in (found, *rivals)]
    again = simulate(found.physics, found.origin, found.velocity, found.steps).positions
    assert np.linalg.norm(again - log.positions, axis=1).max() == pytest.approx(
        found.error, 1e-3, 1e-9
    )
    assert found.error < 10**-decimals + 1e-4 * np.ptp(log.positions)


@settings(max_examples=40)
@given(st.floats(0.05, 2), seeds)
def test_the_uncertainty_holds_the_truth(drag, random):
    _, positions, _ = unity_loop(STEPS, drag, random.uniform(5, 15, 2))
    found = diagnose(Log(positions.round(2)), Physics(drag=0))
    fitted = next(each for each in (found, *found.others) if each.cause == "drag")
    assert abs(fitted.physics.drag - drag) <= fitted.uncertainty["drag"] < 0.01


@pytest.mark.parametrize("engine", [name for name in ENGINES if ENGINES[name].traces])
def test_real_engines_match_their_presets_despite_float32(engine):
    for flight in list(recordings(ENGINES[engine].traces[0], engine))[1:5]:
        log = Log(flight.positions, velocities=flight.velocities, steps=flight.steps)
        assert diagnose(log, flight.physics, flight.origin, flight.velocity).matches, flight.name


@pytest.mark.parametrize(
    ("believed", "words"),
    [
        ((22, 24), "1/mass, so it went in as an impulse"),
        ((1100, 1200), "as a force for one step"),
        ((5.5, 6), "an impulse went in as a velocity"),
        ((0.22, 0.24), "per step, not per second"),
        ((0.11, 0.12), "metres to centimetres"),
        ((11, -12), "y turned round"),
        ((12, 11), "two axes swapped"),
        ((265**0.5, 0), "turned by 47.5 degrees"),
        ((11.004, 12), "the last digits"),
        ((8, 12), "the shooter's own"),
    ],
)
def test_the_usual_slips_in_a_launch(believed, words):
    log = Log(unity_loop(STEPS)[1].round(4))
    found = diagnose(log, Physics(drag=0.3, mass=2), velocity=believed)
    assert (found.cause, found.fix) == ("launch", {"velocity": pytest.approx((11, 12))})
    assert words in f"{found.verdict} {found.advice}"


@pytest.mark.parametrize(
    ("step", "true", "believed", "cause"),
    [
        ("v += g*dt; v *= {}; x += v*dt", 0.99, 0.98, "drag"),
        ("vy += {}; x += vx; y += vy", 0.5, 0.4, "gravity"),
        ("v += g*dt; v = limit(v, {}); x += v*dt", 15, 18, "speed_limit"),
        ("v += g*dt; v = move_toward(v, v*0, {}*dt); x += v*dt", 3, 4, "drag"),
    ],
)
def test_a_wrong_number_in_a_typed_step(step, true, believed, cause):
    truth = Physics(step=step.format(true))
    log = Log(simulate(truth, (0, 0), (9, 5), 120).positions.round(3))
    assert diagnose(log, truth).matches
    found = diagnose(log, Physics(step=step.format(believed)))
    assert (found.cause, found.fix) == (cause, {"step": truth.step_text})


def test_a_drag_that_a_typed_step_lacks():
    found = diagnose(Log(unity_loop(STEPS)[1].round(4)), Physics(step="v += g*dt; x += v*dt"))
    assert (found.cause, found.fix) == ("drag", {"step": "v += g*dt; v *= 0.994; x += v*dt"})


def test_a_setting_that_needs_no_change_is_not_named():
    truth = Physics("box2d2", gravity=(0, 980))
    log = Log(simulate(truth, (1, 2), (613, -1274), 150).positions.round(5))
    assert diagnose(log, truth).matches


def test_two_wrong_beliefs_and_a_log_in_pixels():
    positions = unity_loop(STEPS)[1]
    found = diagnose(Log((positions * 32).round(2)), Physics(drag=0.1))
    assert found.fix == {"drag": 0.3, "gravity": (0, -313.92)}


def test_a_timed_log_under_another_engines_timestep_gravity_and_drag():
    times, positions, _ = unity_loop(STEPS)
    found = diagnose(Log(positions.round(4), times), Physics("godot"))
    assert (found.cause, found.fix.keys()) == ("dt", {"dt", "gravity", "drag"})
    assert found.error < 1e-3


def test_what_the_log_cannot_tell_apart_and_what_then_does():
    times, positions, _ = unity_loop([0.01] * 200, drag=0)
    found = diagnose(Log(positions.round(3)), Physics())
    assert {"dt", "gravity"} <= {each.cause for each in (found, *found.others)}
    assert "log the time" in found.to_tell_apart
    timed = diagnose(Log(positions.round(5), times), Physics())
    assert (timed.cause, timed.fix) == ("dt", {"dt": 0.01})


def test_velocities_tell_rules_apart_that_positions_cannot():
    _, positions, velocities = unity_loop(STEPS, drag=0)
    belief = Physics("pymunk", dt=0.02)
    alone = diagnose(Log(positions.round(4)), belief)
    assert alone.matches
    assert "cannot tell this rule from" in alone.advice
    assert diagnose(Log(positions.round(4), None, velocities.round(4)), belief).cause == "engine"


@pytest.mark.parametrize(
    ("push", "words"),
    [
        (
            lambda _x, _v, t: np.array([0, -4]) * (t > 1),
            r"until about row 5\d.*steady force.*below",
        ),
        (lambda _x, _v, t: np.array([3 * np.cos(9 * t), 0]), "comes and goes"),
        (lambda _x, v, _t: 0.3 * v[::-1] * (-1, 1), "the error"),
    ],
)
def test_unknown_comes_with_the_pattern(push, words):
    log = Log(unity_loop(STEPS, push=push)[1].round(4))
    found = diagnose(log, Physics(drag=0.3), (1, 2), (11, 12))
    assert (found.matches, found.cause, found.fix, found.contact_row) == (
        False,
        "unknown",
        {},
        None,
    )
    assert re.search(words, found.verdict)


def test_noise_is_not_called_a_cause():
    positions = unity_loop(STEPS)[1] + np.random.default_rng(1).normal(0, 0.002, (121, 2))
    found = diagnose(Log(positions.round(5)), Physics(drag=0.3))
    assert found.cause == "unknown"
    assert "scatter" in found.verdict


def test_with_no_beliefs_every_listed_preset_flies_the_log():
    times, positions, _ = unity_loop(STEPS)
    found = diagnose(Log(positions.round(4), times))
    assert (found.matches, found.cause) == (False, None)
    assert found.fix == {"engine": "unity", "gravity": (0, -9.81), "drag": 0.3}
    listed = [found, *found.others]
    assert ENGINES.keys() - {each.physics.engine for each in listed} == {
        "unreal-projectile",
        "roblox",
        "phaser",
    }
    for each in listed:
        flown = predict(each.physics, each.origin, each.velocity, each.steps).positions
        assert np.abs(flown - positions).max() < 1e-3


@pytest.mark.parametrize(
    ("truth", "belief"),
    [
        (Physics(drag=0.3, quadratic_drag=0.01), "--drag 0.3"),
        (Physics("phaser", drag=(2, 1), gravity=(0, -10)), "--engine phaser --gravity 0,-10"),
        (Physics("box2d2", gravity=(0, -98), max_speed=1e9), "--engine box2d2 --gravity 0,-98"),
        (Physics("rapier", drag=1, substeps=8), "--engine rapier --drag 1 --velocity 9,9"),
        (Physics(step="v += g*dt; v *= 0.99; x += v*dt"), "--step v+=g*dt;v*=0.9;x+=v*dt"),
    ],
)
def test_the_suggested_command_gives_the_flight(truth, belief, tmp_path, capsys):
    positions = simulate(truth, (3, 4), (9, 9), 120).positions
    np.savetxt(tmp_path / "log.txt", positions, "%.4f")
    assert main(["diagnose", str(tmp_path / "log.txt"), *belief.split()]) == 1
    command = capsys.readouterr().out.splitlines()[-1]
    assert main([*shlex.split(command)[1:], "--json"]) == 0
    assert np.abs(json.loads(capsys.readouterr().out)["positions"] - positions).max() < 2e-4


def test_quadratic_drag_and_its_wind_are_found_together():
    flight = predict(Physics(quadratic_drag=0.01, wind=(-5, 0)), (0, 0), (20, 20), 200)
    found = diagnose(Log(flight.positions.round(4)), Physics())
    assert (found.cause, found.fix) == ("quadratic_drag", {"quadratic_drag": 0.01, "wind": (-5, 0)})


def test_a_launch_over_unreals_max_speed_matches():
    launch = Physics("unreal-projectile", max_speed=1000), (0, 0, 0), (3000, 0, 3000)
    assert diagnose(Log(predict(*launch, 100).positions.round(3)), *launch).matches


@pytest.mark.parametrize(
    ("believed", "fix"),
    [({}, {}), ({"quadratic_drag": 0}, {"quadratic_drag": 0.002}), ({"drag": 0.2}, {"drag": 0.1})],
)
def test_thousands_of_fine_steps_with_quadratic_drag(believed, fix):
    truth = Physics(dt=0.001, drag=0.1, quadratic_drag=0.002)
    log = Log(simulate(truth, (0, 1), (25, 30), 4000).positions.round(4))
    found = diagnose(log, replace(truth, **believed))
    assert (found.matches, found.fix) == (not fix, fix)
    assert found.error < 2e-4


def test_a_match_names_the_nearest_of_many_rules_that_hold_too():
    found = diagnose(Log(unity_loop(STEPS, drag=0)[1].round(4)), Physics())
    assert re.search(r"from that of unity2d(, [\w-]+){4} and others", found.advice)
