"""The docs' examples run. The C# and GDScript ones run in tests/export."""

import doctest
import re
import shlex
import sys

import pytest

import sandbox
from sandbox import ENGINES, load_scene, predict_bounces
from sandbox.cli import main
from sandbox.window.keys import GROUPS
from tests.support import DOCS, ROOT, doc_blocks


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_python_examples_and_links(path, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = path.read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, path.name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0
    for link, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", text):
        page = path.parent / link if link else path
        assert page.exists()
        assert not anchor or anchor in anchors(page)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("block", doc_blocks("console"), ids=lambda block: block[17:50])
def test_commands_print_what_is_shown(block, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, _, shown = block.partition("\n")
    monkeypatch.setattr(sys, "argv", shlex.split(re.sub(r"^\$ (python )?", "", command)))
    main()
    assert capsys.readouterr().out == shown


def test_the_example_scene_loads(tmp_path):
    (tmp_path / "mine.toml").write_text(doc_blocks("toml")[0])
    scene = load_scene(tmp_path / "mine.toml")
    assert scene.challenge.shots == 3
    assert predict_bounces(scene.physics, scene, (10, 10)).contacts


def test_every_public_name_exists_and_is_documented():
    library = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert all(getattr(sandbox, name) and f"`{name}`" in library for name in sandbox.__all__)


def test_every_preset_and_control_is_documented():
    engines, window = (
        (ROOT / name).read_text(encoding="utf-8") for name in ("docs/engines.md", "docs/window.md")
    )
    assert all(f"| `{name}` |" in engines for name in ENGINES)
    assert all(f"`{binding.caption}`" in window for group in GROUPS.values() for binding in group)
