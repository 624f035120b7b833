import cmath
import math
from dataclasses import replace
from random import Random

import pytest

from sandbox import Physics, aim_in_scene, load_scene
from sandbox.numeric import pair
from sandbox.play.session import Session
from sandbox.play.session.display import Display
from sandbox.play.workers.arcs import find_banks
from sandbox.resources import ASSETS
from sandbox.scenes.converting import in_units
from sandbox.scenes.units import Units
from sandbox.world.loading import shipped_scenes
from sandbox.world.world import World
from tests.window.player import NO_WORKERS, Player, answer_at_once

DUEL = shipped_scenes()[-1]


def under_fire(model, seconds, scene=DUEL, turns_at=None):
    """A player who never shoots back. Gives the duel, and the bounces of each shot at them."""
    scene = replace(scene, challenge=replace(scene.challenge, rival=(model,)))
    session, shots = Session(scene, Display()), {}
    workers = NO_WORKERS._replace(banks=answer_at_once(find_banks))
    for frame in range(10 * seconds):
        if frame == turns_at:
            session.turn_round()
        session.update(0.1, workers)
        if aimed := session.duel.aimed:
            shots[session.duel.shots_fired] = aimed.shot.bounces
    return session, list(shots.values())


@pytest.mark.parametrize("model", ["parabola", "continuous"])
def test_a_rival_on_a_textbook_model_misses(model):
    session, shots = under_fire(model, 20)
    assert (len(shots), session.duel.lives) == (8, 3)


@pytest.mark.parametrize("scene", [DUEL, in_units(DUEL, Units("pixel", y_down=True))])
def test_on_the_engines_steps_it_leads_banks_and_never_misses(scene):
    session, shots = under_fire("discrete", 10, scene)
    assert shots[:3] == [0, 1, 0]
    assert session.challenge_run.is_lost
    with pytest.raises(ValueError, match="duel is lost"):
        session.fire()


def test_a_step_that_fails_only_keeps_the_rival_from_firing():
    physics = Physics(step="v += g*dt; v *= 1 + sqrt(v.x)*dt/9; x += v*dt")
    assert under_fire("discrete", 2, replace(DUEL, physics=physics))[1] == []


def test_turning_round_dodges_a_shot_in_the_air_but_not_one_still_to_come():
    lives = [under_fire("discrete", 4, turns_at=frame)[0].duel.lives for frame in (None, 10, 17)]
    assert lives == [2, 2, 3]


def test_the_duel_is_won_round_by_round_and_the_game_ends():
    player, models = Player(len(shipped_scenes()) - 1), []
    session, duel = player.session, player.session.duel
    while not session.challenge_run.is_over:
        models.append(duel.model)
        where = {"origin": pair(session.cannon.muzzle), "now": session.world.time}
        shot = aim_in_scene(DUEL.physics, DUEL, DUEL.targets[0], 34, **where)[0]
        session.point(34, shot.angle)
        player.press("space", "space")  # The second must not win the next round too.
        player.wait(shot.time + 0.3)
    assert models == ["parabola", "continuous", "discrete"]
    assert player.bench.document.stars == 3
    player.wait(4)
    player.use("Take the code")
    assert (player.scene.title, player.screen.card) == ("Free play", "export")


def test_the_player_must_reload_too():
    player = Player(len(shipped_scenes()) - 1)
    for _ in range(7):
        player.press("space")
        player.wait(0.5)
    assert player.session.challenge_run.shots_fired == 2


def test_blind_shots_lose_it():
    random = Random(1)
    for _ in range(2):
        session = Session(DUEL, Display())
        while not (run := session.challenge_run).is_over:
            if run.shots_left:
                session.point(random.uniform(10, 34), random.uniform(0, 85))
                session.fire()
            for _ in range(26):
                session.update(0.1, NO_WORKERS)
        assert run.is_lost


def test_the_best_fixed_aim_misses_most_of_the_time():
    world, hits = World(DUEL), 0
    for _ in range(100):  # Over the 67 s in which the two lifts come back into step.
        world.fire(cmath.rect(28, math.radians(33)), origin=DUEL.lift.position(world.time))
        hits += sum(bool(impact.goal) for _ in range(7) for impact in world.advance(0.1))
    assert 15 < hits < 30


def test_the_mouse_steers_and_a_card_stops_the_fight():
    player = Player(len(shipped_scenes()) - 1)
    player.wait(1)
    turned_at = player.session.world.shown_time
    player.click(player.pixel(10 + 10j), button=3)
    player.wait(0.5)
    half_way_back = DUEL.lift.position(turned_at - 0.5)
    assert player.session.cannon.muzzle == pytest.approx(half_way_back)
    player.press("h")
    player.wait(1)
    assert player.session.duel.shots_fired == 0


def test_a_lift_that_runs_into_a_wall_is_refused(tmp_path):
    path, text = tmp_path / "duel.toml", (ASSETS / "scenes" / "15-duel.toml").read_text()
    path.write_text(f"{text}\n[[bumper]]\nat = [0, 8]")
    with pytest.raises(ValueError, match="clear way"):
        load_scene(path)
