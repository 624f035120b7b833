"""Nothing is lost: between scenes, between runs, between windows, or to a bad disk."""

import json
from pathlib import Path

import pytest

from sandbox import load_scene
from sandbox.scenes.tables import tables_of
from tests.window.player import Player

MINE = """version = 2
title = "Mine"

[physics]
drag = 0.1  # Measured.

[[target]]
at = [20, 3]
"""


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.toml").write_text(MINE)
    return tmp_path / "mine.toml"


def drags(player):
    return {one.scene.title: one.scene.physics.drag for one in player.bench.shelf.unsaved()}


def test_leaving_a_scene_and_coming_back(player):
    player.type_value("drag", "2")
    player.press("n", "space", "t")
    assert player.session.physics.drag == 1
    player.press("t")
    assert player.session.challenge_run.shots_left == 2
    player.press("c")
    player.use("Free play")
    assert player.session.physics.drag == 2


def test_the_setup_and_the_wins_come_back_after_a_restart():
    player = Player(1)
    player.type_value("speed", "26")
    player.press("a", "space")
    player.wait(3)
    player.press("c")
    player.use("Free play")
    player.choose_engine("matter-units")
    player.use("Use pixels, y down")
    player.press("k", "3", "o", "v")
    player.click(player.pixel(1200 - 300j), 3)
    player.type_value("angle", "-33")
    player.type_value("spin", "0.5")
    player.ctrl("-")
    before = tables_of(player.scene), player.session.display, player.session.targeting.goal.target

    player = player.restarted()
    assert (tables_of(player.scene), player.session.display) == before[:2]
    assert player.session.targeting.goal.target.start == pytest.approx(before[2].start)
    assert [one.stars for one in player.bench.shelf.shipped[:3]] == [0, 1, 0]
    assert player.bench.shelf.ui_scale == 0.9


def test_work_is_kept_without_a_clean_exit(player):
    player.type_value("drag", "2")
    player.wait(1.2)
    player.bench.autosave._thread.shutdown()
    assert Player(None, folder=player.folder).session.physics.drag == 2


def test_ctrl_s_saves_the_physics_aim_and_pins_and_ctrl_o_opens_them(player):
    player.press("k")
    player.type_value("dt", "1/30")
    player.type_value("angle", "41")
    player.ctrl("s")
    player.type("My shot: v2?")
    assert player.session.world.clock.speed == 1
    path = player.folder / "scenes" / "my-shot-v2.toml"
    saved = load_scene(path)
    assert (saved.physics.dt, saved.angle, saved.pins[0].physics.dt) == (1 / 30, 41, 0.02)

    other = Player()
    other.ctrl("o")
    other.type(f'"{path}"')
    assert tables_of(other.scene) == tables_of(saved)
    other = Player(folder=player.folder)
    other.ctrl("o")
    other.use("my-shot-v2")
    assert other.scene.title == "My shot: v2?"


def test_saving_never_takes_another_files_name(player, mine):
    player.ctrl("s")
    player.type(str(mine))
    assert "already" in player.screen.entry.error
    assert mine.read_text() == MINE


def test_a_dropped_file_opens_and_follows_edits_made_outside(player, mine):
    player.drop(mine)
    mine.write_text(MINE.replace("0.1", "0.25"))
    player.wait(0.6)
    assert player.session.physics.drag == 0.25

    mine.write_text(MINE.replace("0.1", "oops"))
    player.wait(0.6)
    assert "not valid TOML" in player.told
    player.ctrl("s")
    assert "oops" in mine.read_text()

    player.type_value("drag", "3")
    mine.write_text(MINE)
    player.wait(0.6)
    assert (player.session.physics.drag, drags(player)) == (0.1, {"Mine (unsaved)": 3})
    player.type_value("drag", "4")
    player.ctrl("s")
    assert "drag = 4  # Measured." in mine.read_text()


@pytest.mark.parametrize("fate", ["kept", "deleted", "changed"])
def test_unsaved_changes_to_a_file_outlive_whatever_becomes_of_it(mine, fate):
    player = Player(path=mine)
    player.type_value("drag", "3")
    player.quit()
    if fate == "deleted":
        mine.unlink()
    elif fate == "changed":
        mine.write_text(MINE.replace("0.1", "0.25"))
    player = Player(None, folder=player.folder).restarted()
    assert list(drags(player).values()) == [3]


def test_a_scene_taken_off_the_list_goes_to_the_trash(player):
    player.ctrl("n")
    player.press("c")
    player.use("put away Untitled")
    assert load_scene(player.folder / "trash" / "untitled.toml").title == "Untitled"
    assert not player.restarted().bench.shelf.own


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\xfe{",
        b"[1]",
        b'{"version": 1, "stars": 3}',
        b'{"version": 1, "stars": {"shipped:Tower": "all"}}',
        b'{"version": 2, "future": true}',
        b'{"version": 1, "scenes": {"new:a": {"version": 3}}}',
        b'{"version": 1, "scenes": {"new:a": 7}}',
        b'{"version": 1, "views": {"shipped:Free play": {"model": "magic"}}}',
    ],
)
def test_a_damaged_or_newer_state_is_set_aside(tmp_path, content):
    (tmp_path / "state-set-aside.json").write_text("from before")
    (tmp_path / "state.json").write_bytes(content)
    player = Player(None, (800, 500), folder=tmp_path)
    assert "state-set-aside-2.json" in player.told
    assert not player.quit()
    assert (tmp_path / "state-set-aside-2.json").read_bytes() == content
    assert (tmp_path / "state-set-aside.json").read_text() == "from before"
    assert json.loads((tmp_path / "state.json").read_text())["version"] == 1


def test_two_windows_lose_nothing(tmp_path):
    first, second, idle = (Player(folder=tmp_path) for _ in range(3))
    first.type_value("drag", "1")
    first.ctrl("n")
    first.bench.shelf.shipped[1].stars = 3
    second.bench.shelf.shipped[1].stars = second.bench.shelf.shipped[2].stars = 1
    second.type_value("drag", "2")
    idle.type_value("angle", "10")
    for player in (first, second, idle):
        assert not player.quit()
    player = Player(None, folder=tmp_path).restarted()
    assert drags(player) == {"Free play": 2, "Free play (other window)": 1, "Untitled": 1}
    assert [one.stars for one in player.bench.shelf.shipped[:3]] == [0, 3, 1]


def test_a_folder_that_cannot_be_written_loses_nothing(player, monkeypatch, tmp_path):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    player.type_value("drag", "1")
    player = player.restarted()
    kept = (player.folder / "state.json").read_bytes()
    real = Path.replace
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(
        Path, "replace", lambda a, b: (real if tmp_path in b.parents else refuse)(a, b)
    )
    player.type_value("drag", "2")
    player.ctrl("s")
    player.type("mine")
    assert "Permission denied" in player.screen.entry.error
    rescued = Path(player.quit().split(" are in ")[1])
    assert "Permission denied" in player.told
    assert load_scene(rescued / "free-play.toml").physics.drag == 2
    assert (player.folder / "state.json").read_bytes() == kept
    assert not list(player.folder.rglob("*.tmp"))
