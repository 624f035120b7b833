"""Shots through a scene. Each is fired in the world that the window runs."""

import cmath
import math
from dataclasses import replace

import numpy as np
import pytest

from sandbox import Physics, aim, aim_in_scene, load_scene, predict_bounces
from sandbox.scenes.scene import Target
from sandbox.world.loading import shipped_scenes
from sandbox.world.world import World
from tests.support import ROOT, polar

BEHIND_A_BLOCK = """version = 1
physics = { gravity = [0, 0] }
cannon = { at = [0, 3], speed = 20 }
wall = [
  { at = [10, 3], size = [1, 6] },
  { at = [10, 10.5], size = [60, 1], restitution = 1, friction = 0 },
]
target = [{ at = [20, 5] }]
"""
SCENES = {scene.title: scene for scene in shipped_scenes()}
FREE_PLAY, OVER_THE_WALL = SCENES["Free play"], SCENES["Over the wall"]


@pytest.fixture
def block(tmp_path):
    (path := tmp_path / "block.toml").write_text(BEHIND_A_BLOCK)
    return path


def arrival(physics, scene, shot):
    world = World(replace(scene, physics=physics, muzzle=complex(*shot.start)))
    ball = world.fire(complex(*shot.velocity))
    while ball.times[-1] < shot.time:
        world.single_step()
    return ball.position_at(shot.time)


def test_the_way_round_a_block_is_off_the_ceiling(block):
    scene = load_scene(block)
    assert aim_in_scene(scene.physics, scene, (20, 5), 20) == []
    shot = aim_in_scene(scene.physics, scene, (20, 5), 20, bounces=1)[0]
    assert (shot.angle, shot.bounces) == (pytest.approx(29.898902, abs=2e-6), 1)
    assert shot.path[[0, -1]] == pytest.approx(np.array([(0, 3), (20, 5)]), abs=1e-6)


@pytest.mark.parametrize("model", ["discrete", "parabola"])
def test_a_blocked_arc_is_left_out(model):
    scene, target = OVER_THE_WALL, OVER_THE_WALL.targets[0]
    places = [(point.real, point.imag) for point in (scene.muzzle, target.start)]
    _, high = aim(scene.physics, *places, 32, model=model)
    [shot] = aim_in_scene(scene.physics, scene, target, 32, model=model)
    assert shot.angle == high.angle


@pytest.mark.parametrize(
    ("physics", "angle"),
    [
        (FREE_PLAY.physics, 31),
        (Physics(quadratic_drag=0.01, wind=(-3, 0), contacts="exact"), 58),
        (Physics("box2d2"), 66),
    ],
)
def test_a_point_after_two_bounces_is_found_again(physics, angle):
    line = predict_bounces(physics, FREE_PLAY, polar(18, angle), bounces=2)
    target = np.interp(line.contacts[1].time + 0.2, line.path_times, line.path)
    shots = aim_in_scene(physics, FREE_PLAY, (target.real, target.imag), 18, 2, max_time=8)
    assert any(abs(shot.angle - angle) <= 0.5 and shot.bounces == 2 for shot in shots)
    assert [shot.time for shot in shots] == sorted(shot.time for shot in shots)
    for shot in shots:
        assert abs(arrival(physics, FREE_PLAY, shot) - target) < 1e-6


@pytest.mark.parametrize(
    ("contacts", "angle", "part"),
    [("engine", 70.3, 0.5), ("engine", 44.3, 0.75), ("engine", 52.3, 0.5), ("exact", 76.3, 0.5)],
)
def test_a_hit_beside_a_jump_or_at_the_top_of_a_hop_is_found(tmp_path, contacts, angle, part):
    (path := tmp_path / "bare.toml").write_text("version = 2")
    physics, scene = Physics(contacts=contacts), load_scene(path)
    line = predict_bounces(physics, scene, polar(20, angle), bounces=1)
    first, second = (contact.time for contact in line.contacts)
    target = line.positions[int((first + part * (second - first)) / physics.dt)]
    shots = aim_in_scene(physics, scene, target, 20, bounces=1)
    shot = min(shots, key=lambda shot: abs(shot.angle - angle))
    assert (shot.angle, shot.bounces) == (pytest.approx(angle, abs=0.5), 1)
    assert abs(arrival(physics, scene, shot) - complex(*target)) < 1e-6


def test_the_search_is_finished_unless_its_tries_are_cut(tmp_path):
    (path := tmp_path / "bare.toml").write_text("version = 2")
    physics, scene = Physics(), load_scene(path)
    line = predict_bounces(physics, scene, polar(20, 52.3), bounces=3)
    target = line.positions[line.contacts[2].step + 20]
    few, every = (
        aim_in_scene(physics, scene, target, 20, 3, **cut) for cut in ({"tries": 100}, {})
    )
    assert len(few) < len(every)
    shot = min(every, key=lambda shot: (-shot.bounces, abs(shot.angle - 52.3)))
    assert (shot.angle, shot.bounces) == (pytest.approx(52.3, abs=0.5), 3)
    assert abs(arrival(physics, scene, shot) - complex(*target)) < 1e-6


def test_a_patrol_is_led_from_where_it_is_now():
    scene, target = FREE_PLAY, Target(12 + 2j, 0.5, 18 + 3j, speed=2)
    shots = aim_in_scene(scene.physics, scene, target, 20, 1, now=3.3, barrel=0.5)
    assert {shot.bounces for shot in shots} == {0, 1}
    for shot in shots:
        assert complex(*shot.start) == pytest.approx(
            scene.muzzle + cmath.rect(0.5, math.radians(shot.angle))
        )
        assert abs(arrival(scene.physics, scene, shot) - target.position(3.3 + shot.time)) < 1e-6


def test_a_near_pass_counts_only_if_asked_for_and_says_how_near():
    scene = SCENES["Bank shot"]
    target = scene.targets[0]
    assert aim_in_scene(scene.physics, scene, target, 23, 1) == []
    [shot] = aim_in_scene(scene.physics, scene, target, 23, 1, within=1)
    assert 0 < shot.miss <= 1
    assert abs(arrival(scene.physics, scene, shot) - target.start) == pytest.approx(shot.miss)


@pytest.mark.parametrize(
    ("more", "cause"),
    [({"bounces": 4}, "bounces"), ({"origin": (10, 3)}, "origin"), ({"within": -1}, "within")],
)
def test_bad_input(block, more, cause):
    with pytest.raises(ValueError, match=cause):
        aim_in_scene(Physics(), load_scene(block), (20, 5), 20, **more)


def test_the_command(run, block):
    status, out, _ = run(["aim", "--scene", str(block), "--bounces", "1"])
    assert (status, "29.8989" in out) == (0, True)
    status, out, _ = run(["aim", "--scene", str(block), "--bounces", "0"])
    assert (status, "no shot gets past the scene" in out) == (1, True)


def test_another_engine_keeps_the_scenes_drag_in_its_own_terms(run):
    scene = ROOT / "assets/scenes/5-bank-shot.toml"
    _, out, _ = run(["aim", "--scene", str(scene), "--engine", "pymunk", "--bounces", "0"])
    assert "drag 0.90" in out
