"""Runs the exported code for real, for every preset."""

import re
from dataclasses import replace
from string import Template
from typing import NamedTuple

import numpy as np
import pytest

from sandbox import ENGINES as PRESETS
from sandbox import Physics, aim, predict, simulate
from sandbox.cli.traces import TOLERANCES, relative_error
from sandbox.engines.recordings import recordings
from sandbox.export.code import LANGUAGES, export
from tests.export.runtimes import run
from tests.support import doc_blocks, fired, with_rate

ENGINES = {
    name: preset
    for name, preset in PRESETS.items()
    if preset.traces and preset.tick == 1 and "phaser" not in name
}
# Vectors are float32 in Unity and in Godot.
PRECISION = {"javascript": 1e-10, "csharp": 2e-6, "gdscript": 2e-6}
CALLS = {
    "javascript": {
        "new": "settings = {dt: $dt, drag: $drag, gravity: $gravity}; code = $module;",
        "at": "show($steps.map((n) => code.positionAt(settings, $origin, $velocity, n)));",
        "line": "show(code.linePoints(settings, $origin, $velocity, 250));",
        "aim": "show(code.aim(settings, $origin, $target, 30, $drift)"
        ".map((s) => [...s.velocity, s.time]));",
        "force": "show([code.oneStepForce(settings, $velocity, 2)]);",
    },
    "csharp": {
        "new": "{ var code = new $module.Ballistics(${dt}f, ${drag}f, $gravity);",
        "at": "Show(new[] $steps.Select(n => Row(code.PositionAt($origin, $velocity, n)))); }",
        "line": "Show(code.LinePoints($origin, $velocity, 250).Select(p => Row(p))); }",
        "aim": "Show(code.Aim($origin, $target, 30, $drift)"
        ".Select(s => Row(s.Velocity, s.Time))); }",
        "force": "Show(new[] { Row(code.OneStepForce($velocity, 2)) }); }",
    },
    "gdscript": {
        "new": '\tcode = load("$module.gd").new($dt, $drag, $gravity); rows = []',
        "at": "\tfor n in $steps: "
        "rows.append(row(code.position_at($origin, $velocity, n)))\n\tshow(rows)",
        "line": "\tfor p in code.line_points($origin, $velocity, 250): "
        "rows.append(row(p))\n\tshow(rows)",
        "aim": "\tfor s in code.aim($origin, $target, 30, $drift): "
        "rows.append(row(s.velocity, s.time))\n\tshow(rows)",
        "force": "\tshow([row(code.one_step_force($velocity, 2))])",
    },
}


class Call(NamedTuple):
    kind: str
    physics: Physics
    vectors: dict
    steps: tuple = ()


def literal(language, vector):
    numbers = [repr(float(part)) for part in vector]
    if language == "csharp":
        return f"new Vector3({'f, '.join(numbers)}f)"
    return (
        f"Vector{len(numbers)}({', '.join(numbers)})"
        if language == "gdscript"
        else f"[{', '.join(numbers)}]"
    )


def answers(language, folder, calls):
    """Each file is exported at the preset's defaults, so the settings must come in at run time."""
    modules, lines = {}, []
    for call in calls:
        physics = call.physics
        module = f"{physics.engine.replace('-', '_')}_{physics.substeps}"
        modules[module] = export(language, Physics(physics.engine, substeps=physics.substeps))
        vectors = {"gravity": physics.acceleration[: physics.dimensions or 2], **call.vectors}
        values = {name: literal(language, vector) for name, vector in vectors.items()}
        steps = str(list(call.steps))
        steps = f"{{{steps[1:-1]}}}" if language == "csharp" else steps
        text = Template(f"{CALLS[language]['new']}\n{CALLS[language][call.kind]}")
        lines.append(
            text.substitute(values, dt=physics.dt, drag=physics.drag, module=module, steps=steps)
        )
    body = "\n".join(lines)
    if language == "javascript":
        body = (
            "".join(f'import * as {name} from "./{name}.js";\n' for name in modules)
            + f"let code, settings;\n{body}"
        )
    elif language == "csharp":
        modules = {name: f"namespace {name} {{\n{code}}}" for name, code in modules.items()}
    else:
        body = f"func _init():\n\tvar code\n\tvar rows\n{body}\n\tquit()\n"
    suffix = LANGUAGES[language].file_name.partition(".")[2]
    results = run(
        language, folder, {f"{name}.{suffix}": code for name, code in modules.items()}, body
    )
    assert len(results) == len(calls)
    return [np.array(rows) for rows in results]


@pytest.mark.parametrize("language", LANGUAGES)
def test_positions_match_the_recorded_engines(language, tmp_path):
    flights = [
        flight
        for engine, preset in ENGINES.items()
        for trace in preset.traces
        for flight in recordings(trace, engine)
        if not flight.limited
    ]
    calls = [
        Call(
            "at",
            flight.physics,
            {"origin": flight.origin, "velocity": flight.velocity},
            flight.steps,
        )
        for flight in flights
    ]
    assert {flight.physics.engine for flight in flights} == set(ENGINES)
    for flight, rows in zip(flights, answers(language, tmp_path, calls), strict=True):
        assert relative_error(rows[:, :2], flight.positions) < TOLERANCES["float32"], flight.physics


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_line_is_right_at_any_drag(language, tmp_path):
    launch = {"origin": (1, 2, 3), "velocity": (12, 9, -4)}
    calls = [
        Call("line", with_rate(engine, rate, dt=1 / 64, gravity=(0, -2, 0)), launch)
        for engine in ENGINES
        for rate in (0, 1e-9, 1e-4, 0.5, 64, 1000)
        if rate <= {"matter": 64, "bullet": 0.5, "cannon": 0.5}.get(engine, rate)
        or (engine, rate) == ("bullet", 1000)
    ]
    for call, rows in zip(calls, answers(language, tmp_path, calls), strict=True):
        expected = predict(call.physics, **launch).positions
        assert relative_error(rows[:, :3], expected) < PRECISION[language], call.physics


@pytest.mark.parametrize("language", LANGUAGES)
def test_aim_agrees_with_the_library_and_hits(language, tmp_path):
    targets = [
        ((25, 3), (0, 0)),
        ((30, 2), (-5, 0)),
        ((0, 10), (0, 0)),
        ((-15, -20, 9), (1, -2, 3)),
        ((120, 0), (0, 0)),
    ]
    calls = [
        Call(
            "aim",
            with_rate(engine, rate, gravity=(0, -9.81, 0)[: len(at)]),
            {"origin": (0,) * len(at), "target": at, "drift": drift},
        )
        for engine in ENGINES
        for rate in (0, 1e-9, 0.5)
        for at, drift in targets
    ]
    for call, rows in zip(calls, answers(language, tmp_path, calls), strict=True):
        origin, target, drift = call.vectors.values()
        shots = aim(call.physics, origin, target, 30, drift)
        assert len(rows) == len(shots) == (0 if target[0] == 120 else 2)
        for row, shot in zip(rows, shots, strict=True):
            velocity, time, allowed = row[: len(origin)], row[-1], 100 * PRECISION[language]
            assert [*velocity, time] == pytest.approx([*shot.velocity, shot.time], abs=allowed)
            assert fired(call.physics, origin, velocity, time) == pytest.approx(
                target + np.multiply(drift, time), abs=allowed
            )


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_one_step_force_matches_exactly_where_the_header_says_so(language, tmp_path):
    calls = [
        Call("force", with_rate(engine, 0.5, mass=2), {"velocity": (6, 8)}) for engine in ENGINES
    ]
    for call, rows in zip(calls, answers(language, tmp_path, calls), strict=True):
        pushed = simulate(replace(call.physics, force=rows[0, :2]), (0, 0), (0, 0), 1)
        thrown = simulate(call.physics, (0, 0), (6, 8), 1)
        assert pushed.velocities[1] == pytest.approx(thrown.velocities[1], abs=1e-5)
        is_same = np.allclose(pushed.positions, thrown.positions, rtol=0, atol=1e-6)
        assert is_same == ("is the same as from setting" in export(language, call.physics))


def usage_example(language, physics):
    return re.findall(r"^(?://|#)   (.*)$", export(language, physics), re.MULTILINE)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_usage_example_runs_with_the_current_settings(language, tmp_path):
    physics = Physics("godot3", dt=0.03, drag=0.25, gravity=(0, -5), force=(2, 0), mass=2)
    example = usage_example(language, physics)
    body = {
        "javascript": [
            'import { aim, linePoints, oneStepForce } from "./ballistics.js";',
            "const muzzle = [0, 0], target = [20, 3], mass = 2;",
            *example,
            "show([shots[0].velocity]);",
        ],
        "csharp": [
            "Vector3 muzzle = new Vector3(0, 0), target = new Vector3(20, 3);",
            "var line = new LineRenderer(); var body = new Rigidbody();",
            *example,
            "Show(new[] { Row(body.linearVelocity) });",
        ],
        "gdscript": [
            "func _init():\n\tvar muzzle = Vector2()\n\tvar target = Vector2(20, 3)",
            "\tvar line = Line2D.new()\n\tvar body = RigidBody2D.new()",
            *("\t" + line.replace("    ", "\t") for line in example),
            "\tshow([row(body.linear_velocity)])\n\tquit()\n",
        ],
    }[language]
    [[velocity]] = run(
        language,
        tmp_path,
        {LANGUAGES[language].file_name: export(language, physics)},
        "\n".join(body),
    )
    assert velocity[:2] == pytest.approx(aim(physics, (0, 0), (20, 3), 30)[0].velocity, abs=1e-4)


def test_the_docs_unity_example_launches_a_shot_that_hits(tmp_path):
    files = {"Ballistics.cs": export("csharp", Physics()), "Cannon.cs": doc_blocks("csharp")[0]}
    body = """var body = new Rigidbody();
        new Cannon { line = new LineRenderer() }.Fire(body, new Vector3(20, 3, 5));
        Show(new[] { Row(body.linearVelocity) });"""
    [[velocity]] = run("csharp", tmp_path, files, body)
    time = aim(Physics(drag=0.5), (0, 0, 0), (20, 3, 5), 30)[0].time
    assert fired(Physics(drag=0.5), (0, 0, 0), velocity[:3], time) == pytest.approx(
        (20, 3, 5), abs=1e-4
    )


def test_a_real_godot_body_launched_by_the_docs_example_follows_the_line_and_hits(tmp_path):
    files = {
        "ballistics.gd": export("gdscript", Physics("godot3")),
        "cannon.gd": doc_blocks("gdscript")[0],
    }
    body = """
func _init():
	var cannon = load("cannon.gd").new()
	var body = RigidBody2D.new()
	var line = Line2D.new()
	body.linear_damp = 0.7
	body.position = Vector2(100, 500)
	for node in [cannon, body, line]:
		root.call_deferred("add_child", node)
	yield(self, "idle_frame")
	yield(self, "physics_frame")
	cannon.fire(body, line, Vector2(700, 380), 700.0)
	var flown = [row(body.position)]
	var drawn = []
	for point in line.points:
		drawn.append(row(point))
	while flown.size() < drawn.size():
		yield(self, "physics_frame")
		flown.append(row(body.position))
	show(flown)
	show(drawn)
	quit()
"""
    flown, drawn = (
        np.array(rows)[:, :2] @ (1, 1j) for rows in run("gdscript", tmp_path, files, body)
    )
    assert len(flown) > 30
    assert abs(flown - drawn).max() < 0.01  # Pixels.
    last_step = np.linspace(flown[-2], flown[-1], 10_000)
    assert abs(last_step - (700 + 380j)).min() < 0.01
