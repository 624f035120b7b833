"""Engines, units and typed steps in the window."""

import numpy as np
import pygame
import pytest

from sandbox import ENGINES, Physics, predict
from sandbox.numeric import pair
from sandbox.play.commands import tuning
from sandbox.play.physics_settings import settings_of
from sandbox.scenes.units import Units, tick_of, usual_units
from tests.window.player import Player


def first_arc_in_metres(player):
    line = player.session.lines.of("discrete")
    return np.array([player.scene.units.to_metres(one) for one in line.points[: line.free_steps]])


@pytest.mark.parametrize("engine", ENGINES)
def test_every_preset_plays_in_its_own_units_and_in_real_time(engine):
    player, preset = Player(engine=engine, size=(800, 500)), ENGINES[engine]
    assert player.scene.units == usual_units(preset)
    assert player.session.physics.gravity_or_default == Physics(engine).gravity_or_default
    assert preset.caution in player.told
    player.press("v", "space")
    player.wait(2, rate=10)
    assert player.session.world.time * preset.tick == pytest.approx(2, abs=0.06)
    assert player.worst_errors()["discrete"] * player.scene.units.metres < 1e-6
    assert first_arc_in_metres(player).imag.max() > 1


@pytest.mark.parametrize("engine", ENGINES)
def test_every_slider_can_go_to_either_end(engine):
    bench = Player(engine=engine, size=(800, 500)).bench
    for setting in settings_of(bench.session.physics, bench.session.scene.units).values():
        for share in (0, 1):
            tuning.set_value(bench, setting, setting.value_at(share))
            assert setting.share(tuning.value_of(bench, setting)) == pytest.approx(share)
            assert np.isfinite(bench.session.lines.of("discrete").points).all()
            bench.undo()


def test_switching_engine_keeps_the_pushes_and_says_what_became_of_the_drag(player):
    player.type_value("force", "2")
    for name, preset in ENGINES.items():
        player.choose_engine(name)
        physics, told = player.session.physics, player.told
        assert (physics.engine, physics.dt) == (name, preset.dt)
        assert np.divide(physics.acceleration, preset.tick**2) == pytest.approx([2, -9.81, 0])
        assert player.session.cannon.speed / preset.tick == pytest.approx(23)
        if not physics.drag_rate:
            assert "is gone" in told
        else:
            assert physics.drag_rate / preset.tick == pytest.approx(0.4)
            assert ("Drag converted" in told) == (physics.drag != 0.4)
        if name != "unity":
            player.ctrl("z")


def test_a_godot_user_types_the_inspectors_numbers(player):
    player.choose_engine("godot")
    before = first_arc_in_metres(player)
    player.use("Use pixels, y down")
    assert first_arc_in_metres(player) == pytest.approx(before)
    for name, typed in (("gravity", "980"), ("drag", "0.2"), ("speed", "1500"), ("angle", "-45")):
        player.type_value(name, typed)
    wanted = predict(Physics("godot", drag=0.2), (0, 0), pair(1500 * (1 - 1j) / 2**0.5), 60)
    assert player.session.lines.of("discrete").points[:61] == pytest.approx(wanted.points)
    player.press("up")
    assert player.session.cannon.angle == -45.5


def test_an_engines_speed_limit_is_in_its_own_unit():
    player = Player(engine="godot")
    player.choose_engine("box2d2")
    assert player.session.physics.speed_limit == pytest.approx(12_000)
    player.type_value("dt", "0.1")
    assert player.session.physics.speed_limit == pytest.approx(2000)


@pytest.mark.parametrize("engine", ["godot", "bullet", "minecraft-arrow"])
def test_keep_this_flight(player, engine):
    old = predict(player.session.physics, (0, 0), pair(player.scene.velocity), 100).points
    player.choose_engine(engine)
    player.use("Keep this flight")
    steps = round(2 / player.session.physics.dt / tick_of(player.session.physics))
    assert first_arc_in_metres(player)[steps] == pytest.approx(old[100], abs=1e-8)


def test_wind_blows_the_line_and_the_ball(player):
    player.type_value("wind", "-10")
    assert "quadratic drag, which is 0" in player.told
    player.type_value("quadratic_drag", "0.02")
    player.press("space")
    player.wait(2)
    wanted = Physics(drag=0.4, quadratic_drag=0.02, wind=(-10, 0))
    flight = predict(wanted, (0, 0), pair(player.scene.velocity), 50)
    assert player.session.fired[-1].ball.trail[50] == pytest.approx(flight.points[50])


def test_a_pasted_step_moves_the_line_as_it_is_typed_and_escape_takes_it_back(player):
    before, step = player.session.physics, "v += g*dt\r\nif v.y < 0:\r\n\tv *= 0.9\r\nx += v*dt\r\n"
    pygame.scrap.put_text(step)
    player.use("step")
    player.ctrl("v")
    wanted = predict(Physics(step=step), (0, 0), pair(player.scene.velocity), 150)
    assert player.session.lines.of("discrete").points[:151] == pytest.approx(wanted.points)
    player.type(" + nonsense")
    assert "nonsense" in player.screen.entry.error
    player.click(player.pixel(9 + 9j))
    assert player.screen.entry
    player.press("escape")
    assert (player.session.physics, player.screen.entry) == (before, None)


@pytest.mark.parametrize("engine", ["unity", "godot", "box2d3", "bullet", "matter-units"])
def test_an_engines_own_lines_can_be_edited(engine):
    player = Player(engine=engine, drag=0.01)
    before = first_arc_in_metres(player)
    player.use("step")
    player.press("end")
    player.type("; v *= 1")
    assert player.session.physics.step.endswith("v *= 1")
    assert first_arc_in_metres(player)[:100] == pytest.approx(before[:100])


def test_a_step_in_frames_and_pixels_is_offered_its_units(player):
    player.type_value("force", "2")
    player.use("step")
    player.type("v.y += 0.3; x += v")
    assert "ignore the force and gravity" in player.told
    player.use("Use pixels, y down")
    player.press("space")
    player.wait(1)
    assert player.session.fired[-1].ball.flown_steps == pytest.approx(60, abs=1)
    assert player.worst_errors()["discrete"] < 1e-6


def test_a_step_that_fails_in_mid_flight_says_why():
    player = Player(step="v += g*dt; v.x *= sqrt(v.y + 3)/sqrt(v.y + 3); x += v*dt")
    assert "sqrt" in player.told
    player.click(player.pixel(12 + 3j), 3)
    player.press("e", "v", "k", "a", "i", "space")
    player.wait(4)
    assert "sqrt" in player.told


@pytest.mark.parametrize(
    ("physics", "units"),
    [
        ({"engine": "godot", "gravity": (0, -9.81)}, Units()),
        ({"engine": "unreal", "gravity": (0, -9.81)}, Units()),
        ({"step": "v += g*dt; x += v*dt", "gravity": (0, 900)}, Units("pixel", y_down=True)),
    ],
)
def test_options_get_the_units_that_their_gravity_makes_sense_in(physics, units):
    player = Player(**physics)
    assert (player.scene.units, player.session.physics.gravity) == (units, physics["gravity"])
    assert not player.bench.shelf.shipped[0].is_edited


def test_a_wall_that_the_engine_passes_through_is_marked_with_the_cure(tmp_path):
    thin = (
        "version = 2\ncannon = { speed = 75, angle = 5 }\n[[wall]]\nat = [11.2, 3]\nsize = [0.1, 6]"
    )
    (tmp_path / "thin.toml").write_text(thin)
    player = Player(path=tmp_path / "thin.toml")
    assert "passes through" in " ".join(player.captions())
    assert "continuous collision" in player.told
    player.use("Physics")
    player.use("Exact bounces")
    assert "passes through" not in " ".join(player.captions())
    assert player.session.lines.of("discrete").contacts[0].position[0] < 11.2


def test_the_window_says_when_exact_contacts_stand_in(player):
    assert "stand in" not in player.told
    player.choose_engine("roblox")
    assert "stand in" in player.told
    player.use("dismiss")
    assert "stand in" not in player.told


def test_the_line_is_not_drawn_as_certain_near_a_falling_crate(tmp_path):
    (tmp_path / "drop.toml").write_text("version = 2\n[[crate]]\nat = [30, 900]")
    player = Player(path=tmp_path / "drop.toml")
    said = set()
    for _ in range(20):
        player.wait(1)
        said.update(player.captions())
    assert "a moving crate may change the rest" in said - set(player.captions())


@pytest.mark.parametrize(("engine", "unit"), [("unity", "N"), ("godot", "kg·px/s²")])
def test_the_force_has_a_unit(engine, unit):
    scene = Player(engine=engine).scene
    assert settings_of(scene.physics, scene.units)["force"].unit == unit
