"""The `export` command, and what its files hold."""

import pytest

from sandbox import ENGINES, Physics
from sandbox.export.code import LANGUAGES, export
from tests.export.examples import doc_block, example_in

LONGEST_PLAIN = {"csharp": 245, "gdscript": 175, "javascript": 220, "cpp": 250, "python": 240}


@pytest.mark.parametrize(
    ("typed", "language"),
    [("js", "javascript"), ("C#", "csharp"), (" c++", "cpp"), ("py", "python"), ("gd", "gdscript")],
)
def test_a_language_goes_by_its_usual_names(run, typed, language):
    assert run(["export", typed]) == (0, export(language, Physics()), "")


def test_output_writes_plain_utf8_and_shows_the_gravity(run, tmp_path):
    path = tmp_path / "ballistics.gd"
    status, output, _ = run(
        ["export", "gd", "--engine", "godot", "--bounces", "--output", str(path)]
    )
    assert path.read_bytes() == export("gdscript", Physics("godot"), bounces=True).encode("ascii")
    assert status == 0
    assert "gravity (0, 980)" in output


def test_a_file_that_cannot_be_written_gets_one_line(run, tmp_path):
    (tmp_path / "file").touch()
    status, _, errors = run(["export", "js", "--output", str(tmp_path / "file" / "a.js")])
    assert (status, errors.count("\n")) == (2, 1)
    assert "Could not write" in errors


def test_unreals_rigid_body_points_to_the_projectile_preset(run):
    _, output, errors = run("export cpp --engine unreal")
    assert "unreal-projectile" in errors
    assert "unreal-projectile" in "".join(output.splitlines()[:5])


@pytest.mark.parametrize(
    ("physics", "shown"),
    [
        (Physics("unreal-projectile"), "(0, 0, -980)"),
        (Physics("matter"), "(0, 1)"),
        (Physics("matter", gravity=(0, 2500)), "(0, 2.5)"),
        (Physics(gravity=(0, -5), force=(2, 0), mass=2), "(1, -5)"),
        (Physics(step="vy += 0.5; x += vx; y += vy"), "(0, 0.5)"),
    ],
)
def test_a_file_shows_its_gravity(physics, shown):
    assert f"Gravity here is {shown}" in export("python", physics)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_file_holds_only_what_its_settings_need(language):
    plain = export(language, Physics()).lower()
    assert len(plain.splitlines()) <= LONGEST_PLAIN[language]
    assert not any(word in plain for word in ("newton", "wind", "speedlimit", "restitution"))
    assert "newton" not in export(language, Physics("rapier", max_speed=float("inf"))).lower()


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_of_a_typed_steps_text_reaches_the_file(language):
    step = "v += g*dt  # */ $header \\u000a boom()\nboom = 0.5 /* \n@end */\nx += v*dt*boom"
    text = export(language, Physics(step=step)).replace("my_boom", "").replace("myBoom", "")
    assert "boom" not in text.lower()
    assert text.isascii()


@pytest.mark.parametrize(("language", "engine"), [("csharp", "unity"), ("gdscript", "godot-3d")])
def test_the_docs_show_the_callbacks_that_the_examples_run(language, engine):
    example = example_in(export(language, Physics(engine), bounces=True)).bounce
    assert "".join(doc_block(language, "reach").split()) in "".join(example.split())


def test_every_preset_exports_with_everything():
    for place, engine in enumerate(ENGINES):
        physics = Physics(
            engine, quadratic_drag=0.01, max_speed=99, contacts=("engine", "exact")[place % 2]
        )
        compile(export("python", physics, bounces=True), engine, "exec")
