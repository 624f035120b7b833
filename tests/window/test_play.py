"""The real app, played with mouse and key events."""

import math
import multiprocessing
import time
from itertools import groupby

import numpy as np
import pygame
import pytest

from sandbox import Physics
from sandbox.numeric import pair
from sandbox.play.session import Session
from sandbox.play.session.display import Display
from sandbox.play.session.measuring import distance_to
from sandbox.play.workers import in_other_processes
from sandbox.play.workers.arcs import find_banks
from sandbox.scenes.units import Units
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.world.bounces import line_through
from sandbox.world.loading import shipped_scenes
from sandbox.world.world import World
from tests.window.player import NO_WORKERS, Player, answer_at_once, quick_workers


def test_the_mouse_aims_and_the_ball_rides_the_discrete_line_alone(player):
    player.aim_at(4 + 4j)
    gentle = player.session.cannon.speed
    player.click(player.pixel(12 + 12j))
    assert player.session.cannon.angle == pytest.approx(45, abs=0.3)
    assert player.session.cannon.speed > gentle
    player.wait(5)
    errors = player.worst_errors()
    assert errors["discrete"] < 1e-9 < 0.05 < errors["continuous"] < 2 < errors["parabola"]
    assert player.session.readouts.strays["parabola"] == pytest.approx(errors["parabola"])


def test_the_line_is_painted_where_the_ball_then_goes(player):
    painted = player.pixels_of(theme.MODEL_STYLES["discrete"].colour)
    player.press("space")
    player.wait(2)
    trail = player.screen.camera.to_screen(np.array(player.session.fired[-1].ball.trail[15:]))
    assert abs(trail[:, None] - painted).min(axis=1).max() < 2


def test_number_keys_switch_model_and_o_overlays_them(player):
    def drawn():
        return [
            model
            for model, style in theme.MODEL_STYLES.items()
            if len(player.pixels_of(style.colour))
        ]

    player.type_value("quadratic_drag", "0.01")
    for key, model in enumerate(theme.MODEL_STYLES, 1):
        player.press(str(key))
        assert drawn() == [model]
    player.press("o")
    assert drawn() == list(theme.MODEL_STYLES)


def test_changes_in_mid_flight_show_no_false_mismatch(player):
    player.press("space")
    for setting, value in [
        ("drag", "3"),
        ("dt", "0.1"),
        ("gravity", "2"),
        ("force", "9"),
        ("dt", "1/200"),
    ]:
        player.wait(0.5)
        player.type_value(setting, value)
    player.choose_engine("rapier")
    player.wait(2)
    assert len(player.session.fired[-1].trail(player.session.world.shown_time)) > 200
    assert player.worst_errors()["discrete"] < 1e-9


def test_a_crate_knocked_into_the_way_shows_no_false_mismatch(player):
    player.type_value("speed", "45")
    player.type_value("angle", "11.5")
    for _ in range(3):
        player.press("space")
        player.wait(0.6)
    player.wait(3)
    assert player.session.world.obstacles.loose_bodies.drift > 1
    assert player.worst_errors()["discrete"] < 1e-9


def test_the_line_follows_a_crate_that_falls_through_it():
    session, endings = Session(shipped_scenes()[0], Display()), []
    obstacles = session.world.obstacles
    next(iter(obstacles.loose_bodies.space.bodies)).position = 6, 12
    for _ in range(90):
        session.update(0.02, NO_WORKERS)
        kept = session.lines.of("discrete")
        fresh = line_through(obstacles, session.physics, 0j, session.cannon.velocity, 0, 5)
        assert kept.points == pytest.approx(fresh.points)
        endings.append(kept.ending)
    assert [ending for ending, _ in groupby(endings)] == ["bounce", "crate", "bounce"]


def test_the_reference_shot_in_slow_motion_with_pause_and_step(player):
    player.press("t")
    ball = player.session.fired[-1].ball
    player.wait(1)
    assert ball.flown_steps in (9, 10)
    player.press("p")
    before = ball.flown_steps
    player.wait(1)
    player.press(".")
    assert ball.flown_steps == before + 1
    player.press("p")
    player.wait(4)
    assert player.session.fired[-1].exact.contacts[0].time == pytest.approx(0.873007, abs=1e-6)
    assert player.worst_errors()["continuous"] == pytest.approx(0.092, abs=0.001)


def test_arrows_fine_tune_and_a_small_slip_of_the_mouse_keeps_it(player):
    player.aim_at(15 + 8j)
    x, y = player.app.controls.pointer
    speed, angle = player.session.cannon.speed, player.session.cannon.angle
    player.press("up", "right")
    player.press("up", mod=pygame.KMOD_SHIFT)
    player.move((x + 5, y + 2))
    assert (player.session.cannon.speed, player.session.cannon.angle) == pytest.approx(
        (speed + 0.2, angle + 0.55)
    )
    player.move((600, 450))
    assert player.session.cannon.angle < angle


def test_sliders_fields_and_reset(player):
    player.use("Physics")
    track = player.spot("gravity slider").rect
    player.click((track.right - 1, track.centery))
    player.type_value("mass", " 2.5f ")
    assert (player.session.physics.gravity, player.session.physics.mass) == ((0, -100), 2.5)
    assert not player.session.world.balls
    player.press("r")
    assert player.session.physics == Physics(drag=0.4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("abc", "not a number"), ("0,05", "point"), ("nan", "Timestep"), ("0", "0.004")],
)
def test_junk_in_a_field_is_refused_and_kept_for_mending(player, text, cause):
    player.type_value("dt", text)
    assert cause in player.bench.notice.words
    assert (player.session.physics.dt, player.screen.entry.text) == (0.02, text)


def test_the_window_says_when_the_speed_limit_bites(player):
    player.choose_engine("box2d2")
    player.type_value("dt", "0.1")
    player.type_value("speed", "15")
    assert "speed limit" not in player.told
    player.type_value("speed", "60")
    assert "speed limit, 20 m/s" in player.told
    assert len(player.pixels_of(theme.WARNING))


def test_the_parabolas_answer_falls_short_and_the_discrete_ones_hit(player):
    player.type_value("speed", "25")
    player.click(player.pixel(20 + 6j), 3)
    assert len(player.session.targeting.arcs) == 2
    angles = []
    for keys, hits in (("3a", False), ("1", True), ("a", True)):
        player.session.targeting.placed.hit_at = None
        player.press(*keys, "space")
        angles.append(player.session.cannon.angle)
        player.wait(4)
        assert (player.session.targeting.placed.hit_at is not None) == hits
    assert angles[0] < angles[1] < 45 < angles[2]


def test_firing_leaves_every_way_on_offer(player):
    player.click(player.pixel(15 + 3j), 3)
    player.press("a", "space")
    assert "Way 1 of 2" in player.told


def test_a_target_out_of_reach_says_what_it_would_take(player):
    player.button_down(player.pixel(10 + 3j), 3)
    player.move(player.pixel(42 + 3j))
    player.press("e")
    readouts = player.session.readouts
    assert [words.split()[0] for words in readouts.out_of_reach] == ["Its", "needs", "greatest"]
    assert len(readouts.edge) > 50
    player.post(pygame.MOUSEBUTTONUP, pos=(0, 0), button=3)
    player.type_value("speed", readouts.out_of_reach[1].split()[1])
    assert player.session.targeting.arcs


def test_the_iterative_method_plays_try_by_try(player):
    player.click(player.pixel(14 + 2j), 3)
    player.type_value("speed", "20")
    player.press("i")
    assert len(player.session.targeting.iterative_demo.tries) == 1
    player.wait(10)
    assert "hit" in player.session.targeting.iterative_demo.report
    player.press("space")
    player.wait(2)
    assert player.session.targeting.placed.hit_at


def test_zoom_keeps_the_point_under_the_mouse_and_f_frames_the_shot(player):
    camera = player.screen.camera
    player.press("space", "p")
    player.move((300, 400))
    anchor, zoom = camera.to_world(300 + 400j), camera.zoom
    player.post(pygame.MOUSEWHEEL, y=20)
    player.wait(0.2)
    assert camera.zoom > 50 * zoom
    assert camera.to_world(300 + 400j) == pytest.approx(anchor)
    player.button_down((300, 400), 2)
    player.move((350, 380))
    assert camera.to_world(350 + 380j) == pytest.approx(anchor)
    player.press("f")
    player.wait(2)
    assert all(
        camera.field.collidepoint(player.pixel(point))
        for point in player.session.fired[-1].exact.path
    )


def test_the_shot_that_was_fired_stays_when_the_mouse_goes_to_the_panel(player):
    player.aim_at(9 + 9j)
    player.click(player.pixel(9 + 9j))
    fired = player.session.cannon.velocity
    player.move(player.pixel(45 + 1j))
    assert player.session.cannon.velocity != fired
    player.move(player.spot("spin slider").rect.center)
    assert player.session.cannon.velocity == fired


def test_a_scenes_aim_holds_until_the_mouse_really_moves(player):
    player.move((400, 300))  # As the system reports a pointer that rests on a new window.
    player.move((402, 301))
    assert player.session.cannon.velocity == shipped_scenes()[0].velocity
    player.aim_at(9 + 9j)
    player.press("n")
    player.move(player.app.controls.pointer)
    assert player.session.cannon.velocity == shipped_scenes()[1].velocity


def test_the_first_launch_shows_the_textbook_line_missing_and_any_input_takes_over():
    player = Player(None)
    player.wait(4)
    goal, drawn = player.session.world.goals[0], player.session.fired[-1].drawn
    misses = {model: distance_to(drawn[model].points, goal.target.start) for model in drawn}
    assert goal.hit_at
    assert misses["discrete"] < goal.target.radius
    assert misses["continuous"] > goal.target.radius + player.scene.ball_radius + 0.1
    assert f"{misses['continuous'] * 100:.0f} cm" in player.bench.opening.sentence
    yellow, blue = (player.pixels_of(theme.MODEL_STYLES[model].colour) for model in misses)
    right = player.screen.camera.field.right
    magnified = [pixels[pixels.real > right - 230] for pixels in (yellow, blue)]
    assert abs(magnified[0][:, None] - magnified[1]).min() > 25  # Against 9 pixels on the field.

    player.press("up")
    player.wait(5)
    assert len(player.session.fired) == 1
    player = player.restarted()
    assert (player.bench.opening, player.session.physics.dt) == (None, 0.02)


@pytest.mark.parametrize("key", ["space", "backspace", "k", "c"])
def test_the_player_takes_over_at_the_scenes_own_timestep(key):
    player = Player(None)
    player.press(key)
    assert player.session.physics == shipped_scenes()[0].physics
    assert [ball.dt for ball in player.session.world.balls] == [0.02] * (key == "space")


def test_a_steps_through_the_bank_shots_and_each_one_hits():
    player = Player(5, workers=quick_workers()._replace(banks=answer_at_once(find_banks)))
    player.type_value("speed", "25")
    player.press("a")
    player.wait(0.3)
    ways = [way.shot for way in player.session.targeting.ways]
    assert len(ways) > 1
    assert all(way.bounces for way in ways)
    for place, way in enumerate(ways, 1):
        assert f"Way {place} of {len(ways)}" in player.told
        player.wait(1)
        assert player.session.cannon.angle == way.angle
        world = World(player.scene)
        world.fire(player.session.cannon.velocity)
        for _ in range(round(way.time * 10) + 1):
            world.advance(0.1)
        assert world.goals[0].hit_at
        player.press("a")


def patrolled(tmp_path, banks):
    """The target is under a roof, so that every way to it is a bank shot."""
    path = tmp_path / "patrol.toml"
    path.write_text(
        "version = 2\ncannon.speed = 26\n"
        "[[wall]]\nat = [18, 4]\nsize = [0.6, 8]\n[[wall]]\nat = [22, 8.3]\nsize = [8, 0.6]\n"
        "[[wall]]\nat = [33, 9]\nsize = [1, 18]\nrestitution = 0.95\n"
        "[[target]]\nat = [21, 1]\nto = [21, 6]\nspeed = 7\nradius = 0.2"
    )
    return Player(path=path, workers=quick_workers()._replace(banks=banks))


def play_until_hit(player, seconds):
    goal = player.session.world.goals[0]
    for _ in range(round(seconds / 0.07)):  # Frames that keep no time with the steps.
        player.screen.update(0.07)
    return goal.hit_at


@pytest.mark.parametrize("keys", ["a", "aa", "pa", "ba"])
def test_a_bank_shot_at_a_patrol_leaves_at_its_moment_and_hits(tmp_path, keys):
    player = patrolled(tmp_path, answer_at_once(find_banks))
    player.wait(0.3)
    for key in keys:
        player.press(key)
        player.wait(0.2)
    way, stands_still = player.session.targeting.chosen, keys[0] != "a"
    assert f"Way {keys.count('a')} of" in player.session.targeting.report
    assert way.shot.bounces
    player.press("space")
    assert len(player.session.world.balls) == stands_still
    assert ("Firing in 1." in player.told) != stands_still
    player.session.world.clock.paused = False
    hit_at = play_until_hit(player, way.shot.time + 2)
    assert hit_at - player.session.fired[0].ball.fired_at == pytest.approx(way.shot.time, abs=0.1)
    assert len(player.session.fired) == 1


def test_a_slow_search_is_given_longer_and_the_mouse_calls_a_waiting_shot_off(tmp_path):
    asked_at, find = {}, answer_at_once(find_banks)

    def slowly(search):
        now = player.session.world.time
        return find(search) if now > asked_at.setdefault(search, now) + 2.5 else None

    player = patrolled(tmp_path, slowly)
    player.press("a")
    play_until_hit(player, 12)
    player.press("space")
    assert player.session.targeting.is_waiting
    player.aim_at(9 + 9j)
    assert not play_until_hit(player, 5)
    assert not player.session.fired


def test_killed_workers_are_started_again(monkeypatch):
    monkeypatch.setattr("sandbox.play.workers._RESTART_SECONDS", 0)
    with in_other_processes() as workers:
        player, give_up = Player(5, workers=workers), time.monotonic() + 60
        for process in multiprocessing.active_children():
            process.kill()
            process.join()
        player.type_value("speed", "25")
        player.press("a")
        while not (player.session.readouts and player.session.targeting.ways):
            assert time.monotonic() < give_up
            time.sleep(0.05)
            player.app.frame(0)
        assert len(multiprocessing.active_children()) == 2
    assert player.session.readouts.strays["discrete"] < 1e-9


def test_the_camera_comes_back_from_a_runaway_flight_with_its_pixels_whole():
    """Far out and close up at once, a grid line's pixel is rounding noise, and crashed pygame."""
    camera = Camera(pygame.Rect(0, 0, 1000, 560), Units())
    camera.frame([0j, 1e26 + 1e26j])
    camera.update(math.inf)
    camera.frame([0j, 40 + 20j])
    for _ in range(600):
        camera.update(1 / 60)
        assert camera.to_screen(camera.to_world(300 + 200j)) == pytest.approx(300 + 200j, abs=0.01)
    assert camera.field.collidepoint(pair(camera.to_screen(40 + 20j)))
