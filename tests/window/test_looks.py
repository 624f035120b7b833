"""Nothing is clipped, covered or stale."""

from itertools import combinations

import pygame
import pytest

from sandbox.scenes.scene import surface_below
from sandbox.window import theme
from sandbox.window.app import DEFAULT_SIZE, SMALLEST_SIZE
from tests.window.player import Player


@pytest.mark.parametrize("size", [SMALLEST_SIZE, DEFAULT_SIZE, (2400, 700), (900, 1300)])
def test_no_control_is_clipped_or_overlapped_at_any_size_or_scale(size):
    player = Player(size=size, engine="phaser")
    player.ctrl(*["="] * 8)
    player.press("g", "k", "up", "k", "up", "k", "b")
    player.use("A challenge")
    player.click(player.pixel(3800 - 45j))

    def check():
        spots = player.app.ui.spots
        assert all(pygame.Rect((0, 0), size).contains(spot.rect) for spot in spots)
        last_sheet = max(n for n, spot in enumerate(spots) if not (spot.name or spot.tip))
        named = [spot for spot in spots[last_sheet:] if spot.name]
        assert not [(a.name, b.name) for a, b in combinations(named, 2) if overlap(a, b)]

    def overlap(one, other):
        return min(one.rect.clip(other.rect).size) > 2

    for control in (
        "Build",
        "Aim",
        "Compare",
        "Physics",
        "units",
        "Export",
        "Help",
        "Save",
        "scene",
    ):
        player.use(control)
        check()
        player.press("escape")


def test_every_control_has_a_tooltip(player):
    for tab in ("Aim", "Physics", "Compare", "Build"):
        player.use(tab)
        assert not [one.name for one in player.app.ui.spots if one.click and not one.tip]
    player.move(player.spot("parabola").rect.center)
    before = pygame.surfarray.array3d(player.app.window.get_surface())
    player.wait(0.6)
    assert (before != pygame.surfarray.array3d(player.app.window.get_surface())).sum() > 10_000


def test_kept_drawings_match_a_fresh_one(player):
    def picture():
        player.app.frame(0)
        return pygame.surfarray.array3d(player.app.window.get_surface())

    player.press("o", "space", "k")
    for name in ("Physics", "drag slider", "parabola", "Compare", "×", "Build", "Wall", "Aim"):
        player.press(".")
        player.use(name)
        kept = picture()
        player.app.ui._kept.clear()
        assert (kept == picture()).all(), name


@pytest.mark.parametrize(("scene", "keys"), [(0, "v"), (0, "ogz"), (4, "va"), (6, "va"), (8, "oa")])
def test_captions_cover_no_target_and_no_other_caption(scene, keys):
    player = Player(scene, SMALLEST_SIZE)
    player.press(*keys)
    player.wait(0.5)
    camera, now, labels = player.screen.camera, player.session.world.shown_time, player.labels()
    rects = labels.placed
    assert len(rects) >= len(labels.wanted) >= 2
    assert all(labels.area.contains(rect) for rect in rects)
    assert not any(one.colliderect(other) for one, other in combinations(rects, 2))
    for target in player.scene.targets:
        reach = pygame.Rect(0, 0, *[2 * target.radius * camera.scale] * 2)
        reach.center = player.pixel(target.position(now))
        assert reach.collidelist(rects) < 0


@pytest.mark.parametrize(("scene", "keys"), [(0, "g"), (0, "v"), (0, "ov"), (5, "va"), (10, "v")])
def test_captions_keep_off_the_line_and_the_bumpers(scene, keys):
    player = Player(scene, SMALLEST_SIZE)
    player.press(*keys)
    player.wait(1)
    fixtures = player.scene.fixtures
    bumpers = [one.corners[0] for one in fixtures if one.kind == "bumper"]
    labels = player.labels()
    for point in (*player.session.lines.of("discrete").path, *bumpers):
        assert not any(rect.collidepoint(player.pixel(point)) for rect in labels.placed)


@pytest.mark.parametrize(("angle", "rows"), [("20", 6), ("70", 1)])
def test_the_pins_legend_gives_way_to_a_high_arc(angle, rows):
    player = Player(size=SMALLEST_SIZE)
    player.type_value("angle", angle)
    player.press("g")
    player.wait(0.3)
    legend = player.labels().placed[0]
    assert legend.height // 13 == rows
    path = player.session.lines.of("discrete").path
    assert not any(legend.collidepoint(player.pixel(point)) for point in path)


def test_a_note_never_half_hides_a_figure_of_the_axis(player):
    def left_edge():
        player.wait(0.2)
        return pygame.surfarray.array3d(player.app.window.get_surface())[:10, :110]

    camera = player.screen.camera
    camera.pan(1j * (95 - camera.to_screen(20j).imag))
    with_figure = left_edge()
    player.bench.say("A note")
    assert (left_edge() != with_figure).any()  # Beside the note, its first digit has gone.


def test_a_ball_above_the_field_is_marked_at_its_edge(player):
    player.type_value("speed", "60")
    player.type_value("angle", "80")
    player.press("space")
    player.wait(3)
    ball = player.session.world.balls[0].position_at(player.session.world.shown_time)
    x, y = player.pixel(ball)
    ((words, at, *_),) = (one for one in player.labels().wanted if one[0].startswith("ball"))
    assert y < 0
    assert (words, at.real) == (f"ball, {ball.imag + 0.25:.2f} m up", pytest.approx(x, abs=1))
    assert (abs(player.pixels_of(theme.TEXT) - (at - 14j)) < 6).sum() > 15


def test_the_cannon_stands_on_what_is_under_it(tmp_path):
    cliff = "version = 1\ncannon.at = [0, 41]\n[[wall]]\nat = [0, 20]\nsize = [8, 40]"
    (tmp_path / "cliff.toml").write_text(cliff)
    scene = Player(path=tmp_path / "cliff.toml").scene
    assert [surface_below(scene.fixtures, at, 1) for at in (scene.muzzle, 5 + 41j)] == [40, 0]


def test_on_a_high_dpi_screen_the_mouse_counts_in_larger_units(player):
    x, y = player.spot("Physics").rect.center
    click = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x / 2, y / 2), button=1)
    player.app.controls.update([click], 0, density=2)
    assert player.screen.tab == "Physics"
