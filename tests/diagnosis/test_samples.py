"""Flights from real engines, written out as games print them."""

import io
import json
import re
import shlex
from pathlib import Path

import pytest

LOGS = Path(__file__).parent / "logs"
SAMPLES = {
    "unity-console.txt": ("--engine unity --drag 0.2", "drag", {"drag": 0.3}, 117),
    "godot-output.txt": (
        "--engine godot --project-drag 0 --gravity 0,981",
        "drag",
        {"project_drag": 0.1},
        94,
    ),
    "spreadsheet.csv": (
        "--engine unity2d --drag 0.1 --mass 0.4 --velocity 4.0156,4.9268",
        "launch",
        {"velocity": [10.039, 12.317]},
        130,
    ),
    "late.csv": (
        "--engine box2d3 --drag 0.1 --gravity 0,-9.81 --origin -3.57,1.84 --velocity 4.958,6.855",
        "delay",
        {"delay": 1},
        94,
    ),
    "unreal-log.txt": (
        "--engine unreal-projectile --dt 1/60 --gravity 0,0,-981 --velocity 605.2,0,662.1",
        "engine",
        {"engine": "unreal", "drag": 0},
        95,
    ),
    "positions.tsv": (
        "--engine jolt --drag 0.1 --dt 0.02 --velocity 4.958,6.855,0",
        "dt",
        {"dt": 1 / 60},
        95,
    ),
    "frames.jsonl": ("--engine rapier --drag 0.3", None, {}, 140),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_gives_its_cause(name, run):
    belief, cause, fix, contact_row = SAMPLES[name]
    status, printed, _ = run(["diagnose", str(LOGS / name), "--json", *belief.split()])
    found = json.loads(printed)
    assert (status, found["matches"]) == (int(bool(cause)), not cause)
    assert (found["cause"], found["contact_row"]) == (cause, contact_row)
    assert {field: found["fix"][field] for field in fix} == fix


@pytest.mark.parametrize("name", SAMPLES)
def test_the_suggested_settings_match_the_log(name, run):
    found = json.loads(run(["diagnose", str(LOGS / name), "--json", *SAMPLES[name][0].split()])[1])
    options = shlex.split(found["command"])[2:-2]
    status, printed, _ = run(["diagnose", str(LOGS / name), *options])
    assert status == 0
    assert f"until a collision at row {found['contact_row']} " in printed


def test_standard_input_with_no_beliefs(run, monkeypatch):
    piped = io.BytesIO((LOGS / "positions.tsv").read_bytes())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(piped))
    status, printed, _ = run("diagnose")
    assert status == 1
    assert re.search(r"\njolt +1/60 +\(0, -9.81, 0\) \S+ \S+ +0.1 ", printed)


def test_the_wrong_preset_with_its_own_timestep(run):
    found = json.loads(run(["diagnose", str(LOGS / "late.csv"), "--drag", "0.1", "--json"])[1])
    assert (found["cause"], found["fix"]["engine"], found["fix"]["dt"]) == (
        "engine",
        "box2d3",
        1 / 60,
    )


def test_a_missing_file(run):
    status, _, errors = run("diagnose nowhere.csv")
    assert (status, errors) == (2, "error: cannot read 'nowhere.csv': No such file or directory\n")
