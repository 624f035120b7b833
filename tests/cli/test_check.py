import json
import re
from dataclasses import replace

import pytest

from sandbox import ENGINES, predict, simulate
from sandbox.ballistics.closed_form import EngineForm
from sandbox.cli.check import sweeps
from sandbox.cli.check.throws import score, shipped
from sandbox.cli.check.traces import compare, error_from
from sandbox.engines import steps
from sandbox.engines.contacts import rule
from sandbox.engines.recordings import recordings
from sandbox.engines.whole_step import whole_step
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


@pytest.fixture
def mutate_contacts(monkeypatch):
    """Edits the text of every contact rule, as a slip in the source would."""

    def mutate(pattern, replacement):
        read = rule._read
        monkeypatch.setattr(
            rule, "_read", lambda text, count: read(re.sub(pattern, replacement, text), count)
        )

    return mutate


# Just after each answer about a solid.
ANSWER = r"( +)\w+, n, e, mu = (nearest|sweep)\(.*\n"
SLIPS = {"friction doubled": r"\g<0>\1mu *= 2\n", "rebound halved": r"\g<0>\1e /= 2\n"}


@pytest.mark.usefixtures("short_sweeps")
@pytest.mark.parametrize("slip", SLIPS)
def test_check_fails_with_a_slip_in_the_contact_rules(run, mutate_contacts, slip):
    mutate_contacts(ANSWER, SLIPS[slip])
    status, out, _ = run("check --json")
    failed = {failure.partition(":")[0] for failure in json.loads(out)["failures"]}
    recorded = {
        name for name, preset in ENGINES.items() if preset.contact and preset.contact.recordings
    }
    frictionless = {"phaser"} if slip == "friction doubled" else set()
    assert status == 1
    assert failed >= {"swept_bounces", *recorded} - frictionless


@pytest.mark.usefixtures("short_sweeps")
@pytest.mark.parametrize("text", ["QUADRATIC_DRAG", "QUADRATIC_DRAG_IN_WIND"])
def test_check_fails_with_quadratic_drag_doubled(run, monkeypatch, text):
    doubled = getattr(steps, text).replace("quadratic_drag", "2*quadratic_drag")
    monkeypatch.setattr(steps, text, doubled)
    whole_step.cache_clear()
    out = run(f"check --engine havok --seed {900 + len(text)}")[1]
    whole_step.cache_clear()
    assert "FAILED quadratic_drag" in out


@pytest.mark.parametrize(
    ("recording", "engine"), [("physx", "jolt"), ("jolt", "godot-jolt"), ("planck", "havok")]
)
def test_another_engines_contacts_fail(tmp_path, recording, engine):
    document = json.loads(shipped(recording).read_text())
    document["cases"] = [case for case in document["cases"] if case["kind"] == "usual"]
    (path := tmp_path / "usual.json").write_text(json.dumps(document))
    assert score(path, engine).share < 0.5


@pytest.mark.usefixtures("short_sweeps")
@pytest.mark.parametrize(
    ("options", "gravity"),
    [
        ("--step v+=g*dt;v*=0.99;x+=v*dt --gravity 0,900 --dt 1/60", "(0, 900)"),
        ("--step v+=g*dt;v-=normalized(v)*3*dt;x+=v*dt", "(0, -9.81)"),
        ("--step v.y+=0.5;x+=v", "(0, 0.5)"),
        ("--engine godot --drag 0.3 --slop 0.5", "(0, 980)"),
        ("--engine minecraft-arrow --contacts exact", "(0, -0.05)"),
    ],
)
def test_check_holds_the_users_own_settings_and_shows_the_gravity(run, options, gravity):
    status, out, _ = run(f"check {options}")
    assert (status, out.splitlines()[-1]) == (0, "PASSED")
    assert f"gravity {gravity}" in out.splitlines()[0]
    assert ("exact contacts stand in" in out) == ("--step" in options)


@pytest.mark.parametrize("options", ["--gravity 0,0,-9", "--engine havok --slop 1", "--step x+=1"])
def test_check_refuses_settings_that_it_cannot_fly(run, options):
    status, out, error = run(f"check {options}")
    assert (status, out, error.count("\n")) == (2, "", 1)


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
