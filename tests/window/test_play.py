"""The real app, played with mouse and key events."""

import time
from itertools import groupby

import numpy as np
import pygame
import pytest

from sandbox import ENGINES, Physics
from sandbox.export.code import export
from sandbox.play.readout_process import ReadoutProcess
from sandbox.play.session import Session
from sandbox.play.settings import WINDOW_ENGINES
from sandbox.window import theme
from sandbox.window.app import DEFAULT_SIZE, SMALLEST_SIZE
from sandbox.window.ui.widgets import Widgets
from sandbox.world.bounces import line_through
from sandbox.world.loading import shipped_scenes
from tests.window.player import Player


@pytest.fixture
def player():
    return Player()


def worst_errors(player):
    errors = player.session.comparisons[-1].errors(player.session.world.shown_time)
    return {model: distances.max() for model, distances in errors.items()}


def pixels_of(player, colour):
    field = player.app.window.get_surface().subsurface(player.screen.camera.field)
    return np.argwhere((pygame.surfarray.array3d(field) == colour).all(axis=2)) @ (1, 1j)


def test_the_mouse_aims_and_the_ball_rides_the_discrete_line_alone(player):
    player.move(player.pixel(4 + 4j))
    gentle = player.session.cannon.speed
    player.click(player.pixel(12 + 12j))
    assert player.session.cannon.angle == pytest.approx(45, abs=0.3)
    assert player.session.cannon.speed > gentle
    player.wait(5)
    errors = worst_errors(player)
    assert errors["discrete"] < 1e-9 < 0.05 < errors["continuous"] < 2 < errors["parabola"]
    assert player.session.readouts.strays["parabola"] == pytest.approx(errors["parabola"])


def test_the_line_is_painted_where_the_ball_then_goes(player):
    painted = pixels_of(player, theme.MODEL_STYLES["discrete"].colour)
    player.press("space")
    player.wait(2)
    trail = player.screen.camera.to_screen(np.array(player.session.comparisons[-1].ball.trail[15:]))
    assert abs(trail[:, None] - painted).min(axis=1).max() < 2


def test_number_keys_switch_model_and_o_overlays_them(player):
    def drawn():
        return [
            model
            for model, style in theme.MODEL_STYLES.items()
            if len(pixels_of(player, style.colour))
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
    player.use("engine")
    player.use("Rapier")
    player.wait(2)
    assert len(player.session.comparisons[-1].trail(player.session.world.shown_time)) > 200
    assert worst_errors(player)["discrete"] < 1e-9


def test_a_crate_knocked_into_the_way_shows_no_false_mismatch(player):
    player.type_value("speed", "45")
    player.type_value("angle", "11.5")
    for _ in range(3):
        player.press("space")
        player.wait(0.6)
    player.wait(3)
    assert player.session.world.obstacles.loose_bodies.drift > 1
    assert worst_errors(player)["discrete"] < 1e-9


def test_the_line_follows_a_crate_that_falls_through_it():
    session, endings = Session(shipped_scenes()[0]), []
    obstacles = session.world.obstacles
    next(iter(obstacles.loose_bodies.space.bodies)).position = 6, 12
    for _ in range(90):
        session.update(0.02, lambda _: None)
        kept = session.lines.of("discrete")
        fresh = line_through(obstacles, session.physics, 0j, session.cannon.velocity, 0, 5)
        assert kept.points == pytest.approx(fresh.points)
        endings.append(kept.ending)
    assert [ending for ending, _ in groupby(endings)] == ["bounce", "crate", "bounce"]


def test_the_reference_shot_in_slow_motion_with_pause_and_step(player):
    player.press("t")
    ball = player.session.comparisons[-1].ball
    player.wait(1)
    assert ball.flown_steps in (9, 10)
    player.press("p")
    before = ball.flown_steps
    player.wait(1)
    player.press(".")
    assert ball.flown_steps == before + 1
    player.press("p")
    player.wait(4)
    assert player.session.comparisons[-1].exact.contacts[0].time == pytest.approx(
        0.873007, abs=1e-6
    )
    assert worst_errors(player)["continuous"] == pytest.approx(0.092, abs=0.001)


def test_arrows_fine_tune_and_a_small_slip_of_the_mouse_keeps_it(player):
    player.move((400, 300))
    speed, angle = player.session.cannon.speed, player.session.cannon.angle
    player.press("up", "right")
    player.press("up", mod=pygame.KMOD_SHIFT)
    player.move((405, 302))
    assert (player.session.cannon.speed, player.session.cannon.angle) == pytest.approx(
        (speed + 0.2, angle + 0.55)
    )
    player.move((600, 450))
    assert player.session.cannon.angle < angle


def test_sliders_fields_and_reset(player):
    track = player.spot("gravity slider").rect
    player.click((track.right - 1, track.centery))
    player.type_value("mass", " 2.5f ")
    assert (player.session.physics.gravity, player.session.physics.mass) == ((0, -50), 2.5)
    assert not player.session.world.balls
    player.use("Reset")
    assert player.session.physics == Physics(gravity=(0, -9.81), drag=0.4, contacts="exact")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("abc", "not a number"), ("0,05", "point"), ("nan", "Timestep"), ("0", "0.005")],
)
def test_junk_in_a_field_is_refused_and_kept_for_mending(player, text, cause):
    player.type_value("dt", text)
    assert cause in player.screen.bench.notice.words
    assert (player.session.physics.dt, player.app.controls.entry.text) == (0.02, text)


def test_switching_engine_converts_the_drag(player):
    for name in WINDOW_ENGINES:
        preset = ENGINES[name]
        player.use("engine")
        player.use(preset.title)
        physics = player.session.physics
        assert (physics.engine, physics.dt) == (name, preset.dt)
        assert physics.drag_rate == pytest.approx(0.4)


def test_the_window_says_when_the_speed_limit_bites(player):
    player.use("engine")
    player.use("Box2D 2.4, Planck")
    player.type_value("dt", "0.1")
    assert not len(pixels_of(player, theme.WARNING))
    player.type_value("speed", "60")
    assert len(pixels_of(player, theme.WARNING))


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


def test_a_target_out_of_reach_says_what_it_would_take(player):
    player.button_down(player.pixel(10 + 3j), 3)
    player.move(player.pixel(42 + 3j))
    player.press("e")
    readouts = player.session.readouts
    assert [words.split()[0] for words in readouts.out_of_reach] == ["Out", "needs", "greatest"]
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
        for point in player.session.comparisons[-1].exact.points
    )


def test_a_button_copies_the_code_for_the_present_engine(player):
    player.use("GDScript")
    assert pygame.scrap.get_text() == export("gdscript", player.session.physics)
    player.type_value("quadratic_drag", "0.1")
    player.use("C#")
    assert "quadratic drag" in player.screen.bench.notice.words


@pytest.mark.parametrize("size", [SMALLEST_SIZE, DEFAULT_SIZE, (2400, 700), (900, 1300)])
@pytest.mark.parametrize("card", ["h", "c", "escape"])
def test_no_control_is_clipped_at_any_size_or_scale(size, card):
    player = Player(size=size)
    player.press(*["="] * 8, mod=pygame.KMOD_CTRL)
    player.press(card)
    assert len(player.app.ui.spots) > 30
    assert all(pygame.Rect((0, 0), size).contains(spot.rect) for spot in player.app.ui.spots)


def test_kept_drawings_match_a_fresh_one(player):
    def picture():
        player.app.frame(0)
        return pygame.surfarray.array3d(player.app.window.get_surface())

    player.press("o", "space")
    for name in ("Help", "engine", "parabola", "drag slider", "scene", "C#"):
        player.press(".")
        player.move(player.spot(name).rect.center)
        kept = picture()
        player.app.ui = Widgets()
        assert (kept == picture()).all()


def test_the_second_process_answers():
    readout_process = ReadoutProcess()
    player, give_up = Player(ask=readout_process), time.monotonic() + 60

    def wait_for_answer():
        session = player.session
        while not session.readouts or session.readouts.question.velocity != session.cannon.velocity:
            assert time.monotonic() < give_up
            time.sleep(0.02)
            player.wait(0.1)

    wait_for_answer()
    readout_process.close()
    assert player.session.readouts.strays["discrete"] < 1e-9
    player.press("up")  # With the process gone, the window answers for itself.
    wait_for_answer()
