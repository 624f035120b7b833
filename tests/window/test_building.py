"""Scenes built with the mouse."""

import pygame
import pytest

from sandbox import load_scene
from sandbox.play.commands.handles import REACH, handles_of
from sandbox.scenes.editing import keys_at
from sandbox.scenes.tables import tables_of
from sandbox.window.app import SMALLEST_SIZE
from tests.window.player import Player

NEAR = 0.3  # The grid's half, and a pixel.


@pytest.fixture
def player():
    player = Player()
    player.ctrl("n")
    player.wait(1)
    return player


def add(player, kind, at):
    player.use(kind)
    player.click(player.pixel(at))


def keys(player):
    return keys_at(player.scene, player.screen.builder.selected)


def handle(player, name):
    reach = REACH * player.app.ui.scale / player.screen.camera.scale
    return handles_of(player.scene, player.screen.builder.selected, reach)[name]


@pytest.mark.parametrize("size", [SMALLEST_SIZE, (1920, 1080)])
@pytest.mark.parametrize("engine", ["unity", "godot"])
def test_a_level_is_built_saved_reopened_and_won_from_its_file(size, engine, tmp_path):
    player = Player(size=size, engine=engine)
    player.ctrl("n")
    player.wait(1)
    at = player.scene.units.from_metres
    for kind, point in (("Wall", 12 + 3j), ("Ramp", 28 + 2j), ("Bumper", 30 + 12j)):
        add(player, kind, at(point))
    add(player, "Crate", at(16 + 1j))
    add(player, "Target", at(21 + 3j))
    player.use("A challenge")
    player.type_value("shots", "2")
    built = tables_of(player.scene)

    player = player.restarted()
    assert tables_of(player.scene) == built
    player.ctrl("s")
    player.type(str(tmp_path / "level"))
    assert tables_of(load_scene(tmp_path / "level.toml")) == built | {"title": "level"}

    player = Player(size=size, path=tmp_path / "level.toml")
    player.press("a", "space")
    player.wait(4)
    assert (player.session.challenge_run.is_won, player.session.challenge_run.shots_left) == (
        True,
        1,
    )


def test_a_wall_is_moved_resized_and_turned_with_the_line_live(player):
    add(player, "Wall", 25 + 9j)
    player.button_down(player.pixel(25 + 9j))
    player.move(player.pixel(6 + 6j))
    assert player.session.lines.of("discrete").contacts[0].position[0] < 6  # Before letting go.
    player.click(player.pixel(6 + 6j))
    assert keys(player)["at"] == pytest.approx(6 + 6j, abs=NEAR)
    fixed = handle(player, "0")
    player.drag(handle(player, "2"), fixed + 4 + 2j)
    assert keys(player)["size"] == pytest.approx(4 + 2j, abs=NEAR)
    assert handle(player, "0") == pytest.approx(fixed)
    player.drag(handle(player, "turn"), keys(player)["at"] - 3 + 3j)
    assert keys(player)["angle"] == 45


def test_each_gesture_is_one_undo(player):
    stages = [tables_of(player.scene)]
    for act in (
        lambda: add(player, "Bumper", 20 + 9j),
        lambda: player.drag(handle(player, "radius"), 23 + 9j),
        lambda: player.use("restitution slider"),
        lambda: player.type_value("friction", "1.5"),
        lambda: player.ctrl("d"),
        lambda: player.press("delete"),
        lambda: player.drag(1j, 3 + 6j),
    ):
        act()
        assert tables_of(player.scene) != stages[-1]
        stages.append(tables_of(player.scene))
    assert stages[-1]["bumper"] == [
        {"at": [20, 9], "radius": 3, "restitution": 0.5, "friction": 1.5}
    ]
    assert player.session.lines.of("discrete").points[0] == 3 + 6j
    for stage in stages[-2::-1]:
        player.ctrl("z")
        assert tables_of(player.scene) == stage
    for stage in stages[1:]:
        player.ctrl("y")
        assert tables_of(player.scene) == stage


def test_a_ramps_ends_and_a_patrol_are_dragged(player):
    add(player, "Ramp", 10 + 1.6j)
    assert keys(player)["from"].imag == player.scene.ground
    player.drag(handle(player, "to"), 18 + 7j)
    assert keys(player)["to"] == pytest.approx(18 + 7j, abs=NEAR)
    add(player, "Target", 20 + 12j)
    player.use("Patrols")
    player.drag(handle(player, "to"), 30 + 5j)
    assert player.scene.targets[0].end == pytest.approx(30 + 5j, abs=NEAR)


def test_a_crate_stays_where_it_is_put_until_play(player):
    add(player, "Crate", 20 + 9j)
    player.drag(handle(player, "turn"), 17 + 12j)
    player.wait(1)
    (pose,) = player.session.world.shown_crates()
    assert tuple(pose) == pytest.approx((20 + 9j, 0.7854), abs=1e-3)
    player.press("space")
    assert player.session.world.shown_crates()[0].centre.imag < 1.5


def test_what_could_not_be_played_is_refused_and_nothing_changes(player):
    add(player, "Wall", 10 + 3j)
    before = tables_of(player.scene)
    player.button_down(player.pixel(1j))
    player.move(player.pixel(10 + 3j))
    assert "cannon" in player.told
    player.post(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)
    player.use("A challenge")
    assert "target first" in player.told
    add(player, "Target", 20 - 1.5j)
    assert "under the ground" in player.told
    assert tables_of(player.scene) == before


def test_a_shipped_challenge_is_edited_as_a_copy():
    player = Player(4)
    player.press("space", "b")
    player.drag(16 + 6j, 10 + 6j)
    assert (player.bench.document.is_edited, player.session.challenge_run.shots_left) == (False, 5)
    player.use("Edit a copy")
    player.wait(1)
    player.drag(16 + 6j, 10 + 6j)
    assert keys(player)["at"] == pytest.approx(10 + 5.5j, abs=NEAR)
    assert not player.bench.shelf.shipped[4].is_edited


def test_a_body_deleted_in_mid_drag_ends_the_drag():
    player = Player()
    player.press("b")
    player.button_down(player.pixel(player.scene.targets[-1].start))
    player.press("delete")
    before = player.scene.targets
    player.move(player.pixel(10 + 10j))
    assert (len(before), player.scene.targets) == (2, before)


def test_a_number_typed_for_a_body_that_is_no_longer_selected_is_refused(player):
    add(player, "Wall", 10 + 5j)
    add(player, "Bumper", 20 + 5j)
    before, field = tables_of(player.scene), player.spot("radius field").rect.center
    for pixel in player.pixel(10 + 5j), field:  # Both in one frame.
        player.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1)
        player.post(pygame.MOUSEBUTTONUP, pos=pixel, button=1)
    player.type("2")
    assert (tables_of(player.scene), "no radius" in player.told) == (before, True)
