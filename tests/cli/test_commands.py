import csv
import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from sandbox import ENGINES, Physics, predict, simulate
from sandbox.ballistics.closed_form import EngineForm
from sandbox.cli import main, sweeps
from sandbox.cli.traces import compare, error_from
from sandbox.engines.recordings import recordings
from sandbox.world.world import World
from tests.support import ROOT, fired

MAIN = [sys.executable, str(ROOT / "main.py")]


@pytest.fixture
def run(capsys):
    return lambda line: (
        main(line.split() if isinstance(line, str) else line),
        *capsys.readouterr(),
    )


@pytest.fixture
def short_sweeps(monkeypatch):
    monkeypatch.setattr(sweeps, "FLIGHTS", 10)
    monkeypatch.setattr(sweeps, "BOUNCING_SHOTS", 10)


def test_check_passes(run):
    status, out, _ = run("check --json")
    report = json.loads(out)
    assert (status, report["passed"], list(report["engines"])) == (0, True, list(ENGINES))
    flight, bounces = report["suites"]["flight"], report["suites"]["bounces"]
    assert min(flight["cases"], bounces["cases"]) >= 200
    assert 0 < flight["worst_error"] < 1e-9
    assert 0 < bounces["worst_error"] < 1e-6


@pytest.mark.usefixtures("short_sweeps")
def test_check_fails_a_textbook_model_and_names_the_shot(run):
    status, out, _ = run("check --model continuous --engine unity")
    assert status == 1
    assert out.splitlines()[-1].startswith("FAILED flight")
    assert "at step" in out
    assert "of shot" in out


@pytest.mark.usefixtures("short_sweeps")
def test_check_notices_a_slightly_wrong_closed_form(run, monkeypatch):
    right = EngineForm.at_step
    monkeypatch.setattr(EngineForm, "at_step", lambda form, n: right(form, n * (1 + 1e-9)))
    assert "FAILED flight" in run("check --engine unity --seed 77")[1]


@pytest.mark.usefixtures("short_sweeps")
def test_check_notices_a_wrong_bounce(run, monkeypatch):
    fire = World.fire
    monkeypatch.setattr(World, "fire", lambda world, velocity, _spin: fire(world, velocity))
    assert "FAILED bounces" in run("check --engine unity")[1]


@pytest.mark.parametrize("engine", ENGINES)
def test_each_preset_matches_its_recordings_and_knows_when_the_limit_bit(engine):
    for trace in ENGINES[engine].traces:
        result = compare(trace, engine)
        assert result.worst_error < result.tolerance
        for flight in recordings(trace, engine):
            line = predict(flight.physics, flight.origin, flight.velocity)
            assert (line.limited_at is not None) == flight.limited


@pytest.mark.parametrize(
    ("trace", "engine"),
    [
        ("physx", "unity2d"),
        ("physx", "godot3"),
        ("godot3-2d", "godot"),
        ("rapier", "box2d3"),
        ("jolt", "unity"),
    ],
)
def test_a_wrong_preset_fails(trace, engine):
    result = compare(trace, engine)
    assert result.worst_error > 10 * result.tolerance


def test_the_reference_shot_is_within_microns_of_physx():
    reference = next(recordings("physx", "unity"))
    flown = simulate(reference.physics, reference.origin, reference.velocity, 50)
    assert flown.positions[50] == pytest.approx(
        reference.positions[reference.steps.index(50)], abs=2e-6
    )
    assert (
        error_from(
            reference,
            predict(replace(reference.physics, drag=1.01), reference.origin, reference.velocity),
        )
        > 2e-4
    )


def test_predict_as_summary_json_and_csv(run):
    shot = "predict --speed 10 --angle 30 --drag 1 --gravity 0,-9.80665 --steps 50"
    assert "0.8730074  (4.973129, 0)" in run(shot)[1]
    end = pytest.approx([5.39632305, -0.5065035], abs=1e-7)
    assert json.loads(run(f"{shot} --json")[1])["positions"][50] == end
    last = list(csv.DictReader(run(f"{shot} --csv")[1].splitlines()))[50]
    assert [float(last["x"]), float(last["y"])] == end


def test_values_as_people_type_them(run):
    clean = run("predict --engine godot --velocity=-3,4,5 --dt 0.025 --model ode")
    typed = run(
        [
            "PREDICT",
            "--engine",
            " Godot",
            "--velocity",
            "(-3, 4, 5)",
            "--dt",
            "1/40",
            "--model",
            "ODE",
        ]
    )
    assert clean == typed == run("predict --engine godot --velocity -3,4,5 --dt 0.025f --model ode")
    assert clean[0] == 0


def test_predict_with_z_up_and_with_no_apex(run):
    shot = json.loads(
        run("predict --gravity 0,0,-10 --speed 20 --angle 30 --steps 1 --model parabola --json")[1]
    )
    assert (shot["apex"]["position"][2], shot["landing"]["time"]) == pytest.approx((5, 2))
    assert "apex" not in run("predict --velocity 10,10 --force 0,20")[1]


def test_predict_says_that_the_limit_bit(run):
    assert "speed limit of 120" in run("predict --engine box2d2 --velocity 400,-400")[1]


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


def test_engines_says_which_were_not_run(run):
    presets = json.loads(run("engines --json")[1])
    assert [name for name in presets if not presets[name]["recorded"]] == [
        "unity",
        "unity2d",
        "unreal-projectile",
        "unreal",
        "minecraft-arrow",
        "minecraft-thrown",
        "roblox",
    ]
    assert run("engines")[1].count("not run") == 7


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("predict --speed nan --angle 3", "speed"),
        ("predict --speed 3", "--angle"),
        ("predict --velocity 1,1 --dt 0", "dt"),
        ("predict --velocity 1,1 --dt 0,02", "point"),
        ("predict --velocity 1,1 --drag -1", "drag"),
        ("predict --velocity 1,1 --mass -inf", "mass"),
        ("predict --velocity 1,1 --origin 0,0,0", "3D"),
        ("predict --velocity 1", "X,Y"),
        ("predict --velocity 1,1 --steps 99999999", "1,000,000"),
        ("predict --velocity 1,1 --engine unty", "unity, unity2d"),
        ("check --model exact", "discrete"),
        ("aim --target 1,1", "--speed"),
        ("export rust", "csharp"),
        ("export csharp --quadratic-drag 0.1", "quadratic drag"),
        ("--scene nowhere.toml", "nowhere.toml"),
        ("play --dt 1", "window's range"),
        ("play --gravity 0,-9,0", "2D"),
        ("fly", "predict"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(run, line, cause):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_play_without_a_display_points_to_check():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(MAIN, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "no display" in done.stderr
    assert "check" in done.stderr


def test_a_closed_pipe_ends_quietly():
    command = [*MAIN, "predict", "--velocity", "1,1", "--steps", "100000", "--csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
