"""Comparing, measuring, and taking things away."""

import multiprocessing
import time

import numpy as np
import pygame
import pytest

from sandbox import Physics, predict, simulate
from sandbox.export.code import LANGUAGES, export
from sandbox.numeric import pair
from sandbox.play.commands import pins
from sandbox.play.session.measuring import reading_at
from sandbox.play.workers import in_other_processes
from sandbox.window import theme
from tests.window.player import Player


def flown(player, steps=100):
    return simulate(player.session.physics, (0, 0), pair(player.scene.velocity), steps)


def test_a_pin_stays_and_says_what_differs_and_how_far_away_it_lands(player):
    player.type_value("speed", "18")
    before = player.session.lines.of("discrete")
    player.press("k")
    assert pins.captions(player.session) == [("the same shot", "0 m")]
    player.type_value("drag", "0.8")
    player.type_value("dt", "0.01")
    after = player.session.lines.of("discrete")
    ((differs, gap),) = pins.captions(player.session)
    assert differs == "50 Hz, drag 0.4"
    apart = np.subtract(before.contacts[0].position, after.contacts[0].position)
    assert float(gap.removesuffix(" m")) == pytest.approx(np.hypot(*apart), abs=0.01)
    drawn = player.screen.camera.to_screen(before.points[60:110])
    assert abs(drawn[:, None] - player.pixels_of(theme.PIN_COLOURS[0])).min(axis=1).mean() < 3


def test_one_action_shows_the_shot_in_the_main_engines(player):
    player.press("g")
    pinned = player.scene.pins
    assert [pin.physics.engine for pin in pinned] == list(pins.MAIN_ENGINES[1:])
    wanted = predict(
        Physics("godot", gravity=(0, -9.81), drag=0.3), (0, 0), pair(pinned[1].velocity)
    )
    assert player.session.lines.pinned(pinned)[1].points[:100] == pytest.approx(wanted.points[:100])
    player.use("Compare")
    player.use("Remove all")
    assert not player.scene.pins


def test_hovering_over_a_line_gives_its_step(player):
    flight = flown(player)
    (x, y), (across, up) = flight.positions[40], flight.velocities[40]
    assert str(reading_at(player.session, flight.points[40] + 0.05j, 0.4)) == (
        f"discrete, step 40  ·  0.8 s\nat ({x:.2f}, {y:.2f}) m\nvelocity ({across:.4g}, "
        f"{up:.4g}) m/s"
    )
    player.press("l")
    player.move(player.pixel(flight.points[40]))
    assert not len(player.pixels_of(theme.HOVER)[player.pixels_of(theme.HOVER).imag > 200])
    player.wait(0.3)
    assert len(player.pixels_of(theme.HOVER)[player.pixels_of(theme.HOVER).imag > 200]) > 1000


def test_the_tape_keeps_to_a_lines_step_and_fires_nothing(player):
    point = flown(player).points[40]
    player.press("d")
    player.drag(point + 0.05j, 30 + 6j)
    assert player.screen.tape[0] == pytest.approx(point)
    assert player.screen.tape[1] == pytest.approx(30 + 6j, abs=0.06)
    assert not player.session.world.balls


def test_the_flight_and_the_picture_are_saved_without_replacing_earlier_ones(player):
    for name in ("Flight", "Picture", "Picture"):
        player.use("Export")
        player.use(f"Save {name}")
    rows = np.loadtxt(player.folder / "exports" / "free-play.csv", delimiter=",", skiprows=1)
    flight = flown(player)
    assert rows[:101, 1:] == pytest.approx(np.c_[flight.times, flight.positions, flight.velocities])
    picture = pygame.image.load(player.folder / "exports" / "free-play-2.png")
    assert (
        picture.get_at(player.pixel(flight.points[30]))[:3] == theme.MODEL_STYLES["discrete"].colour
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_code_is_copied_or_saved(player, language):
    kind = LANGUAGES[language]
    for way in ("Copy", "Save"):
        player.ctrl("e")
        player.use(f"{way} {kind.title}")
    saved = (player.folder / "exports" / kind.file_name).read_text(encoding="utf-8")
    assert pygame.scrap.get_text() == saved == export(language, player.session.physics)
    for control in ("Export", "With bounces", f"Copy {kind.title}"):
        player.use(control)
    assert (
        pygame.scrap.get_text() == export(language, player.session.physics, bounces=True) != saved
    )


@pytest.mark.parametrize("launch", ["--velocity 9,9", "--engine godot --speed 900 --angle -45"])
def test_predict_draws_the_flight_rising_up_the_page(run, tmp_path, launch):
    status, printed, _ = run(f"predict {launch} --steps 90 --png {tmp_path / 'shot.png'}")
    pixels = pygame.surfarray.array3d(pygame.image.load(tmp_path / "shot.png"))[:, 60:]
    x, y = np.nonzero((pixels == theme.MODEL_STYLES["discrete"].colour).all(axis=2))
    assert (status, "apex" in printed) == (0, True)
    assert np.ptp(x) > 700
    assert y[abs(x - x.mean()) < 50].max() < y[x < x.min() + 50].min() - 50


def test_predict_says_why_it_cannot_draw(run, tmp_path):
    assert "2D" in run(f"predict --velocity 1,1,1 --png {tmp_path / 'shot.png'}")[2]
    assert "Could not write" in run(f"predict --velocity 1,1 --png {tmp_path}")[2]


def test_a_dropped_log_is_laid_over_the_line_and_one_click_fixes_it(player, tmp_path):
    logged = simulate(Physics(drag=0.7), (100, -50), (12, 15), 80)
    (tmp_path / "log.txt").write_text(
        "".join(f"ball ({x:.4f}, {y:.4f})\n" for x, y in logged.positions)
    )
    player.drop(tmp_path / "log.txt")
    assert "does not match" in player.told
    assert player.bench.logged == pytest.approx(logged.points - (100 - 50j), abs=1e-3)
    assert abs(player.session.lines.of("discrete").points[80] - player.bench.logged[80]) > 1
    player.use("Apply the fix")
    assert player.session.physics.drag == pytest.approx(0.7, abs=1e-3)
    assert player.session.lines.of("discrete").points[:81] == pytest.approx(
        player.bench.logged, abs=1e-2
    )


def test_frames_go_on_while_another_process_reads_a_log_by_the_latest_physics(tmp_path):
    logged = simulate(Physics(drag=0.7), (0, 0), (12, 15), 80)
    (tmp_path / "log.txt").write_text("".join(f"{x:.4f}, {y:.4f}\n" for x, y in logged.positions))
    with in_other_processes() as workers:
        player = Player(workers=workers)
        player.drop(tmp_path / "log.txt")
        assert ("Reading log.txt" in player.told, player.bench.logged) == (True, None)
        player.type_value("drag", "0.7")
        deadline = time.monotonic() + 60
        while player.bench.dropped and time.monotonic() < deadline:
            time.sleep(0.1)
            player.app.frame(0)
        assert len(multiprocessing.active_children()) == 2  # The log's own has ended.
    assert player.bench.logged == pytest.approx(logged.points, abs=1e-3)
    assert [offer.label for offer in player.bench.notice.offers] == ["OK"]
    assert "does not match" not in player.told


def test_a_dropped_file_that_is_no_log_is_refused(player, tmp_path):
    (tmp_path / "cat.png").write_bytes(bytes(range(256)))
    player.drop(tmp_path / "cat.png")
    assert (player.bench.notice.is_refusal, player.bench.logged) == (True, None)
