from dataclasses import replace
from random import Random

import pygame
import pytest

from sandbox import load_scene
from sandbox.play.session import Session
from sandbox.play.session.display import Display
from sandbox.window import theme
from sandbox.world.loading import shipped_scenes
from tests.window.player import NO_WORKERS, Player

TITLES = [scene.title for scene in shipped_scenes()]
# The speed, the angle and any spin. The duel is won in test_duel.py.
SOLUTIONS = {
    "First hit": (22.6, 50),
    "Coarse timestep": (28.6, 43),
    "Thick air": (24.3, 51),
    "Over the wall": (21, 59.5),
    "Bank shot": (21, 48),
    "Three in a row": (19.5, 47),
    "Against the wind": (25.2, 42),
    "Backspin": (19.6, 60, 90),
    "Moving target": (22, 38),
    "Pinball": (25, 41.8),
    "Tower": (22, 29.5),
    "Another engine": (27, 45),
    "Through the wall": (34, 25),
    "No line": (18, 58.8),
}


def after_one_shot(scene, speed, angle, spin=0):
    session = Session(scene, Display())
    session.point(speed, angle)
    session.cannon.spin = spin
    session.fire()
    while not session.challenge_run.is_over and session.world.time < 7:
        session.update(0.1, NO_WORKERS)
    return session.challenge_run


def shoot(player, speed, angle, seconds=5):
    player.type_value("speed", str(speed))
    player.type_value("angle", str(angle))
    player.press("space")
    for _ in range(10 * seconds):
        player.screen.update(0.1)
    player.app.frame(0)


@pytest.mark.parametrize("scene", shipped_scenes()[1:-1], ids=TITLES[1:-1])
def test_each_challenge_gives_full_stars_for_a_good_shot_and_seldom_for_a_blind_one(scene):
    assert after_one_shot(scene, *SOLUTIONS[scene.title]).stars == 3
    assert not after_one_shot(scene, scene.speed, scene.angle).is_won
    random = Random(scene.title)
    blind = [(random.uniform(10, 34), random.uniform(0, 85)) for _ in range(16)]
    assert sum(after_one_shot(scene, *shot).is_won for shot in blind) <= 2


@pytest.mark.parametrize(("misses", "stars"), [(0, 3), (1, 2), (2, 1)])
def test_stars_fall_with_the_shots_over_par(misses, stars):
    player = Player(1)
    player.press(*["space"] * misses)
    shoot(player, *SOLUTIONS["First hit"])
    assert player.bench.document.stars == stars


def test_the_solver_leaves_one_star_and_its_aim_is_not_kept_for_the_next_try():
    player = Player(1)
    player.type_value("speed", "26")
    player.press("a", "space")
    player.wait(3)
    assert player.bench.document.stars == 1
    player.press("r")
    assert player.session.cannon.velocity == shipped_scenes()[1].velocity


def test_a_win_celebrates_leads_on_and_the_best_is_kept():
    player = Player(1)
    shoot(player, *SOLUTIONS["First hit"])
    assert len(player.pixels_of(theme.GOLD)) > 2000
    player.press("r", "space")
    shoot(player, *SOLUTIONS["First hit"])
    assert player.session.challenge_run.stars == 2
    player.use("Next (N)")
    player = player.restarted()
    assert (player.scene.title, player.bench.shelf.stars) == (TITLES[2], (3, 45))


def test_the_chapters_offer_every_challenge(player):
    player.use("Challenges  ★ 0 of 45")
    assert set(TITLES) <= {spot.name for spot in player.app.ui.spots}
    player.use("Pinball")
    assert (player.scene.title, player.screen.card) == ("Pinball", None)


@pytest.mark.parametrize("title", ["Thick air", "Coarse timestep"])
def test_the_textbook_answer_misses(title):
    player = Player(TITLES.index(title))
    player.type_value("speed", "29")
    player.press("a", "space")
    player.wait(4)
    assert player.session.targeting.arcs
    assert not player.session.challenge_run.is_won


def test_what_the_goals_say_of_engines_is_true():
    scene = shipped_scenes()[TITLES.index("Another engine")]
    pin = scene.pins[0]
    assert (pin.speed, pin.angle) == (scene.speed, scene.angle)
    assert after_one_shot(replace(scene, physics=pin.physics), pin.speed, pin.angle).is_won
    scene = shipped_scenes()[TITLES.index("Through the wall")]
    exact = replace(scene, physics=replace(scene.physics, contacts="exact"))
    assert not after_one_shot(exact, *SOLUTIONS[scene.title]).is_won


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
    assert (player.session.lines.shown, player.session.physics.drag) == (["parabola"], 0.5)


def homework(tmp_path, options):
    path = tmp_path / "homework.toml"
    path.write_text(
        f'version = 2\n[challenge]\ngoal = ""\n{options}\n'
        "[[target]]\nat = [5, 1]\n[[target]]\nat = [0, 6]"
    )
    return path


@pytest.mark.parametrize("seconds", [0, 0.5])
def test_a_short_line_gives_away_no_more_and_the_solver_can_be_refused(tmp_path, seconds):
    player = Player(path=homework(tmp_path, f"line = {seconds}\nsolver = false"))
    player.press("o", "z", "v", "k", "a", "i", "space")
    session = player.session
    for line in (
        *map(session.lines.of, session.lines.shown),
        *session.fired[0].drawn.values(),
    ):
        assert line.path_times[-1] == pytest.approx(seconds)
    assert not any("range" in caption for caption in player.captions())
    assert (session.scene.pins, session.cannon.angle, session.targeting.arcs) == ((), 45, [])


@pytest.mark.parametrize("one_ball", [False, True])
def test_hits_add_up_unless_one_ball_must_make_them_all(tmp_path, one_ball):
    player = Player(path=homework(tmp_path, f"one_ball = {str(one_ball).lower()}"))
    shoot(player, 30, 0, seconds=1)
    shoot(player, 30, 90, seconds=1)
    assert player.session.challenge_run.stars == (0 if one_ball else 3)


def test_an_author_sets_the_options_under_build(tmp_path):
    path = homework(tmp_path, "line = 1")
    player = Player(path=path)
    player.press("b")
    for name, typed in (("par", "2"), ("line", "0.5")):
        player.type_value(name, typed)
    player.use("Allow the solver")
    player.use("With one ball")
    player.ctrl("s")
    saved = load_scene(path).challenge
    assert (saved.par, saved.line, saved.solver, saved.one_ball) == (2, 0.5, False, True)
    player.type_value("line", "whole")
    player.type_value("par", "4")
    assert "at most challenge.shots, 3" in player.told
    assert (player.scene.challenge.par, player.scene.challenge.line) == (2, None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("par = 0", "challenge.par"),
        ("line = -1", "challenge.line"),
        ('solver = "no"', "true or false"),
        ('rival = ["parabola"]', "which patrols"),
    ],
)
def test_a_wrong_option_is_named(tmp_path, options, cause):
    with pytest.raises(ValueError, match=cause):
        load_scene(homework(tmp_path, options))


def test_saving_takes_what_is_still_being_typed(tmp_path):
    path = homework(tmp_path, "")
    player = Player(path=path)
    player.press("b")
    player.use("par field")
    player.post(pygame.TEXTINPUT, text="2")
    player.ctrl("s")
    assert load_scene(path).challenge.par == 2


def test_an_author_sees_the_whole_line_but_an_edited_level_earns_no_stars(tmp_path):
    player = Player(path=homework(tmp_path, "line = 0"))
    player.press("b")
    assert player.session.lines.of("discrete").contacts
    player.bench.change(lambda scene: replace(scene, targets=scene.targets[:1]))
    player.press("b")
    shoot(player, 30, 0, seconds=1)
    assert (player.session.challenge_run.is_won, player.bench.document.stars) == (True, 0)


def test_a_new_scene_does_not_take_a_challenges_physics():
    player = Player(TITLES.index("Coarse timestep"))
    player.ctrl("n")
    assert player.session.physics == shipped_scenes()[0].physics
