import csv
import json
import os
import subprocess
import sys

import pytest

from tests.support import ROOT

MAIN = [sys.executable, str(ROOT / "main.py")]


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
    assert run("predict --speed 9 --angle 45°") == run("predict --speed 9 --angle 45")


def test_predict_with_z_up_and_with_no_apex(run):
    shot = json.loads(
        run("predict --gravity 0,0,-10 --speed 20 --angle 30 --steps 1 --model parabola --json")[1]
    )
    assert (shot["apex"]["position"][2], shot["landing"]["time"]) == pytest.approx((5, 2))
    assert "apex" not in run("predict --velocity 10,10 --force 0,20")[1]


def test_predict_says_where_a_positive_angle_aims_down(run):
    shot = "predict --speed 500 --engine"
    assert "for up, give --angle -45" in run(f"{shot} godot --angle 45")[1]
    assert (
        "aims down" not in run(f"{shot} godot --angle -45")[1] + run(f"{shot} unity --angle 45")[1]
    )


def test_predict_says_that_the_limit_bit(run):
    assert "speed limit of 120" in run("predict --engine box2d2 --velocity 400,-400")[1]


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
