import pytest

from sandbox.world.loading import shipped_scenes
from tests.window.player import Player

TITLES = [scene.title for scene in shipped_scenes()]
# For each shot: the speed, then an angle or the keys that aim it.
SOLUTIONS = {
    "First hit": [(26, "a")],
    "Thick air": [(27, 20)],
    "Over the wall": [(26, "a")],
    "Against the wind": [(27, "a")],
    "Bank shot": [(23, 42)],
    "Moving target": [(28, "a")],
    "Tower": [(34, 10), (34, 8)],
    "Coarse timestep": [(34, "1a")],
}


def shoot(player, speed, aim):
    player.type_value("speed", str(speed))
    if isinstance(aim, str):
        player.press(*aim)
    else:
        player.type_value("angle", str(aim))
    player.press("space")
    player.wait(7)


@pytest.mark.parametrize("index", range(1, len(TITLES)), ids=TITLES[1:])
def test_each_challenge_can_be_won_but_not_as_it_opens(index):
    player = Player(index)
    player.press("space")
    player.wait(7)
    assert not player.session.challenge_run.is_won
    player.press("r")
    for shot in SOLUTIONS[TITLES[index]]:
        shoot(player, *shot)
    assert player.session.challenge_run.is_won
    player.use("Next (N)")
    shipped = player.bench.shelf.shipped
    assert [document for document in shipped if document.stars] == [shipped[index]]
    assert player.bench.document is shipped[(index + 1) % len(TITLES)]


@pytest.mark.parametrize("title", ["Thick air", "Coarse timestep"])
def test_the_textbook_answer_misses_even_at_top_speed(title):
    player = Player(TITLES.index(title))
    shoot(player, player.session.scene.top_speed, "a")
    assert player.session.targeting.arcs
    assert not player.session.challenge_run.is_won


def test_running_out_of_shots_and_trying_again():
    player = Player(1)
    player.type_value("speed", "5")
    player.press(*["space"] * 4)
    assert len(player.session.world.balls) == 3
    player.wait(6)
    assert player.session.challenge_run.is_lost
    player.use("Retry (R)")
    assert (player.session.challenge_run.shots_left, player.session.cannon.speed) == (3, 5)


def test_a_challenge_keeps_its_physics_and_its_models():
    player = Player(TITLES.index("Thick air"))
    player.press("1", "o")
    player.type_value("drag", "0")
    assert (player.session.lines.shown, player.session.physics.drag) == (["parabola"], 1)
