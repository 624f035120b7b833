"""The docs' examples run. The C# and GDScript ones run in tests/export."""

import doctest
import re
import shlex

import pytest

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
    for link in re.findall(r"\]\((?!https:)([^)#]+)", text):
        assert (path.parent / link).exists()


@pytest.mark.parametrize("block", doc_blocks("console"), ids=lambda block: block[17:50])
def test_commands_print_what_is_shown(block, capsys):
    command, _, shown = block.partition("\n")
    main(shlex.split(command.removeprefix("$ python main.py")))
    assert capsys.readouterr().out == shown


def test_the_example_scene_loads(tmp_path):
    (tmp_path / "mine.toml").write_text(doc_blocks("toml")[0])
    scene = load_scene(tmp_path / "mine.toml")
    assert scene.challenge.shots == 3
    assert predict_bounces(scene.physics, scene, (10, 10)).contacts


def test_every_preset_and_control_is_documented():
    engines, readme = (
        (ROOT / name).read_text(encoding="utf-8") for name in ("docs/engines.md", "README.md")
    )
    assert all(f"| `{name}` |" in engines for name in ENGINES)
    assert all(f"`{binding.caption}`" in readme for group in GROUPS.values() for binding in group)
