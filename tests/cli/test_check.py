import json
from dataclasses import replace

import pytest

from sandbox import ENGINES, predict, simulate
from sandbox.ballistics.closed_form import EngineForm
from sandbox.cli import sweeps
from sandbox.cli.traces import compare, error_from
from sandbox.engines.recordings import recordings
from sandbox.world.world import World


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
