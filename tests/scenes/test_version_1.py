"""The scene files of release 1.0, beside what that release read in them (meaning.json)."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from sandbox import load_scene, predict
from sandbox.numeric import pair
from sandbox.scenes.units import Units
from sandbox.scenes.writing import scene_text

FOLDER = Path(__file__).parent / "version_1"
MEANING = json.loads((FOLDER / "meaning.json").read_text())


def assert_holds(now, then):
    """Whatever 1.0 knew of is unchanged. Later versions may know more."""
    if isinstance(then, dict):
        for name in then:
            assert_holds(now[name], then[name])
    elif isinstance(then, list):
        for parts in zip(pair(now) if isinstance(now, complex) else now, then, strict=True):
            assert_holds(*parts)
    elif isinstance(then, float):
        assert now == pytest.approx(then, abs=1e-10)
    else:
        assert now == then


@pytest.mark.parametrize("is_saved_again", [False, True])
@pytest.mark.parametrize("name", MEANING)
def test_a_version_1_file_means_what_it_did(name, is_saved_again, tmp_path):
    path = FOLDER / f"{name}.toml"
    if is_saved_again:
        text, path = scene_text(load_scene(path), path.read_text()), tmp_path / path.name
        path.write_text(text)
        assert "version = 2" in text
    scene = load_scene(path)
    flight = predict(scene.physics, pair(scene.muzzle), pair(scene.velocity), 60)
    assert_holds(asdict(scene) | {"after_60_steps": flight.positions[-1]}, MEANING[name])
    assert (scene.units, scene.physics.contacts) == (Units("metre", y_down=False), "exact")
