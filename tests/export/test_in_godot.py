"""The GDScript examples, as printed, on real bodies in Godot 3."""

import textwrap

import numpy as np
import pytest

from sandbox import Physics
from sandbox.export.code import export
from tests.export.examples import doc_block, example_in, nearest_pass
from tests.export.runtimes import run

FLAT, SOLID = Physics("godot3", drag=0.7), Physics("godot3", gravity=(0, -9.8, 0), drag=0.2)
# The physics, the body's mass, the target, the speed, and the miss allowed.
SHOTS = [
    (FLAT, 0.5, (600, -120), 700, 0.01),
    (FLAT, 15, (600, -120), 700, 0.01),
    (Physics("godot3", drag=0.2, quadratic_drag=0.001, wind=(-90, 0)), 15, (600, -120), 700, 0.01),
    (SOLID, 15, (20, 3, -9), 30, 1e-3),
    (Physics("godot3", gravity=(0, -9.8, 0), quadratic_drag=0.01), 0.5, (20, 3, -9), 30, 1e-3),
]


def vector(parts):
    return f"Vector{len(parts)}{parts}"


def block(code, depth=1):
    return textwrap.indent(code.replace("    ", "\t"), "\t" * depth)


def game(physics, mass, target, speed, file):
    """A node that adds a body and, at once, runs the example on it."""
    example = example_in(export("gdscript", physics))
    kind, place = ("RigidBody2D", "position") if len(target) == 2 else ("RigidBody", "translation")
    return f"""extends Node
var flown = []
signal done
func play():
\tvar body = {kind}.new()
\tvar line = Line2D.new()
\tvar target = {vector(target)}
\tvar speed = {speed}
\tbody.mass = {mass}
\tbody.linear_damp = {physics.drag}
\tadd_child(line)
\tadd_child(body)
{block(example.launch.replace("ballistics.gd", file))}
\tfor _n in range(shots[0].steps + 1):
\t\tflown.append(body.{place})
{block(example.push, 2)}
\t\tyield(get_tree(), "physics_frame")
\temit_signal("done")
"""


DOCS_GAME = """extends Node
var flown = []
signal done
func play():
\tvar cannon = load("cannon.gd").new()
\tvar body = RigidBody2D.new()
\tvar line = Line2D.new()
\tbody.linear_damp = 0.7
\tfor node in [cannon, body, line]:
\t\tadd_child(node)
\tcannon.fire(body, line, Vector2(600, -120), 700.0)
\tfor point in line.points:
\t\tflown += [body.position, point]
\t\tyield(get_tree(), "physics_frame")
\temit_signal("done")
"""


def bouncing_game(physics, size):
    """The example's query, asked about a floor whose top is 0.5 m or 50 px below the ball."""
    code, query = example_in(export("gdscript", physics, True)).bounce.split(
        "# In the same script:"
    )
    d, unit, down = ("2D", 100, 1) if size == 2 else ("", 1, -1)
    shape, place = ("RectangleShape2D", "position") if size == 2 else ("BoxShape", "translation")
    gravity = physics.gravity_or_default[:size]
    return f"""extends Node
var flown = []
signal done
var body = RigidBody{d}.new()
var bounce = 0.8
var friction = 0.0
{block(query, 0)}
func play():
\tvar solid = StaticBody{d}.new()
\tvar collider = CollisionShape{d}.new()
\tcollider.shape = {shape}.new()
\tcollider.shape.extents = {vector((50 * unit, unit, 50)[:size])}
\tsolid.{place} = {vector((0, 1.5 * unit * down, 0)[:size])}
\tsolid.add_child(collider)
\tadd_child(solid)
\tadd_child(body)
\tyield(get_tree(), "physics_frame")
\tvar ballistics = load("bouncing{size}.gd").new(1.0 / 60, 0.0, {vector(gravity)})
\tvar velocity = {vector((2 * unit, 3 * unit * down, 1)[:size])}
\tvar radius = {0.1 * unit}
{block(code)}
\tfor contact in bounced.contacts:
\t\tflown += [contact.point, contact.normal]
\temit_signal("done")
"""


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    files = {
        "ballistics.gd": export("gdscript", FLAT),
        "cannon.gd": doc_block("gdscript", "func fire"),
    }
    games = []
    for place, shot in enumerate(SHOTS):
        files[f"file{place}.gd"] = export("gdscript", shot[0])
        games.append(game(*shot[:4], f"file{place}.gd"))
    games.append(DOCS_GAME)
    for physics, size in ((FLAT, 2), (SOLID, 3)):
        files[f"bouncing{size}.gd"] = export("gdscript", physics, True)
        games.append(bouncing_game(physics, size))
    files |= {f"game{place}.gd": text for place, text in enumerate(games)}
    main = f"""
func _init():
\tyield(self, "idle_frame")
\tfor place in range({len(games)}):
\t\tvar game = load("game%d.gd" % place).new()
\t\troot.add_child(game)
\t\tyield(self, "physics_frame")
\t\tgame.play()
\t\tyield(game, "done")
\t\tshow(game.flown)
\t\tgame.queue_free()
\tquit()
"""
    return run("gdscript", tmp_path_factory.mktemp("godot"), files, main)


@pytest.mark.parametrize("place", range(len(SHOTS)))
def test_the_example_hits_just_after_add_child_at_any_mass(ran, place):
    _, _, target, _, allowed = SHOTS[place]
    assert nearest_pass(np.reshape(ran[place], (-1, len(target)))[-2:], target) < allowed


def test_a_body_launched_by_the_docs_example_follows_the_line_and_hits(ran):
    flown, drawn = np.reshape(ran[len(SHOTS)], (-1, 2, 2)).swapaxes(0, 1)
    assert len(flown) > 30
    assert abs(flown - drawn).max() < 0.01  # Pixels.
    assert nearest_pass(flown[-2:], (600, -120)) < 0.01


@pytest.mark.parametrize(("size", "height", "up"), [(2, 40, -1), (3, -0.4, 1)])
def test_the_examples_query_finds_godots_own_floor(ran, size, height, up):
    points, normals = np.reshape(ran[len(SHOTS) + size - 1], (-1, 2, size)).swapaxes(0, 1)
    assert len(points) > 0
    assert points[:, 1] == pytest.approx(height, rel=1e-3)
    assert normals[:, 1] == pytest.approx(up, abs=1e-4)
