import json

import pytest

from sandbox import Physics
from tests.support import ROOT, fired


@pytest.mark.parametrize("way", ["--speed 30", "--time 3", "--apex 6", "--angle 120"])
def test_aims_answers_hit(run, way):
    status, out, _ = run(f"aim --target -20,5 --drag 0.5 --json {way}")
    solutions = json.loads(out)["solutions"]
    assert (status, len(solutions)) == (0, 2 if "speed" in way else 1)
    for shot in solutions:
        assert fired(Physics(drag=0.5), (0, 0), shot["velocity"], shot["time"]) == pytest.approx(
            (-20, 5)
        )


def test_aim_out_of_reach_says_what_it_would_take(run):
    status, out, _ = run("aim --target 38,0 --speed 30 --drag 0.5")
    assert status == 1
    assert all(figure in out for figure in ("30.5293", "37.0777", "32.476"))
    assert (
        json.loads(run("aim --target 0,99 --speed 30 --json")[1])["greatest_range"]["height"] == 0
    )


@pytest.mark.parametrize(
    ("line", "cause", "words"),
    [
        ("--engine rapier --gravity 0,980 --speed 900 --target 500,0", "speed_limit", "of 400"),
        ("--engine box2d2 --time 1 --target 500,0", "speed_limit", "of 120"),
        ("--speed 30 --target 50,0 --max-time 1", "max_time", "1.7403 s"),
        ("--speed 100 --target 5,0 --quadratic-drag 1", "drag_cap", "100%"),
        ("--gravity 0,0 --speed 1 --target 30000,0", "step_limit", "1,000,000 steps"),
        ("--engine godot --angle 45 --target 500,0", None, "--angle -45"),
        ("--target=-20,0 --angle 45", None, "give --angle 135"),
        ("--target 30,10 --apex 5", None, "above that apex"),
        ("--target 31,0,0 --speed 25 --quadratic-drag 0.02 --wind 0,0,10", None, "to one side"),
        ("--speed 10 --target 50,0", None, "no such shot hits."),
    ],
)
def test_out_of_reach_names_its_cause(run, line, cause, words):
    status, out, _ = run(f"aim {line}")
    assert (status, words in out) == (1, True)
    assert json.loads(run(f"aim {line} --json")[1])["cause"] == cause


@pytest.mark.parametrize("angle", ["45°", "45 deg", "45DEGREES"])
def test_an_angle_may_have_its_unit(run, angle):
    assert run(["aim", "--target", "9,0", "--angle", angle]) == run("aim --target 9,0 --angle 45")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--target 9,0 --time 5 --max-time 2", "later than --max-time"),
        ("--target 9,0", "one of --speed"),
        ("--target 9,0 --speed 9 --bounces 1", "--scene"),
        ("--target 9,0 --speed 9 --barrel -1", "barrel"),
    ],
)
def test_refusals(run, line, words):
    status, _, error = run(f"aim {line}")
    assert (status, words in error) == (2, True)


def test_a_barrel_a_falling_target_and_a_wind_together(run):
    line = "aim --target 30,20,5 --speed 40 --barrel 2 --target-acceleration 0,-9.81,0 --json"
    [shot, *_] = json.loads(run(f"{line} --quadratic-drag 0.01 --wind 0,0,6")[1])["solutions"]
    windy = Physics(quadratic_drag=0.01, wind=(0, 0, 6))
    assert fired(windy, shot["start"], shot["velocity"], shot["time"]) == pytest.approx(
        fired(Physics(), (30, 20, 5), (0, 0, 0), shot["time"]), abs=1e-6
    )


def test_time_is_labelled_in_the_engines_own_unit(run):
    assert "time (ticks)" in run("aim --engine minecraft-arrow --target 50,0 --speed 3")[1]
    assert (
        "time (steps)"
        in run(
            ["aim", "--step", "vy += 0.5; x += vx; y += vy", "--target", "50,0", "--speed", "9"]
        )[1]
    )


def test_a_scene_takes_a_step_that_reads_the_max_speed_given_with_it(run):
    step = "v += g*dt; v = limit(v, max_speed); x += v*dt"
    scene = str(ROOT / "assets" / "scenes" / "1-first-hit.toml")
    options = ["--speed", "25", "--bounces", "0", "--max-speed", "40"]
    assert run(["aim", "--scene", scene, "--step", step, *options])[0] == 0
