"""Each driver takes shots and options, and gives [x, y, vx, vy, spin] after every step of each.

None uses anything from `sandbox`: the recordings are the truth that it is checked against.
"""

import json
import math
import shutil
import struct
import subprocess
import zipfile
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent

_GODOT_4_PROJECT = 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n'
_GODOT_4_SCENE = """[gd_scene load_steps=2 format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
"""


def node(name):
    """The driver in js/NAME.mjs."""
    return partial(_in_node, name)


def _in_node(name, shots, options):
    with TemporaryDirectory() as folder:
        job, out = Path(folder, "job.json"), Path(folder, "out.json")
        job.write_text(json.dumps({"options": options, "shots": shots}))
        subprocess.run(["node", HERE / "js/fly.mjs", name, job, out], check=True, timeout=600)
        return json.loads(out.read_text())


def one_by_one(flight):
    return lambda shots, options: [list(flight(shot | options)) for shot in shots]


@one_by_one
def chipmunk(shot):
    import pymunk

    space = pymunk.Space()  # Sleeping is off by default.
    space.gravity, space.damping = shot["gravity"], math.exp(-shot["drag"])
    if shot["slop"] is not None:
        space.collision_slop = shot["slop"]
    body = pymunk.Body(shot["mass"], pymunk.moment_for_circle(shot["mass"], 0, shot["radius"]))
    body.position, body.velocity = shot["origin"], shot["velocity"]
    ball = pymunk.Circle(body, shot["radius"])
    ball.elasticity, ball.friction = shot["restitution"], shot["friction"]
    space.add(body, ball)
    for solid in shot["solids"]:
        wall = pymunk.Body(body_type=pymunk.Body.STATIC)
        wall.position, wall.angle = solid["at"], solid.get("angle", 0)
        if "radius" in solid:
            shape = pymunk.Circle(wall, solid["radius"])
        else:
            shape = pymunk.Poly.create_box(wall, solid["size"])
        shape.elasticity = shape.friction = 1  # Chipmunk multiplies the pair's values.
        space.add(wall, shape)
    for _ in range(shot["steps"] + 1):
        yield [*body.position, *body.velocity, body.angular_velocity]
        body.force = shot["force"]
        space.step(shot["dt"])


@one_by_one
def pybox2d(shot):
    import Box2D

    world = Box2D.b2World(gravity=shot["gravity"], doSleep=shot["may_sleep"])
    body = world.CreateDynamicBody(position=shot["origin"], linearVelocity=shot["velocity"])
    body.linearDamping, body.angularDamping = shot["drag"], shot["angular_drag"] or 0
    surface = {"restitution": shot["restitution"], "friction": shot["friction"]}
    body.CreateCircleFixture(radius=shot["radius"], density=1, **surface)
    inertia = shot["mass"] * shot["radius"] ** 2 / 2
    body.massData = Box2D.b2MassData(mass=shot["mass"], center=(0, 0), I=inertia)
    for solid in shot["solids"]:
        wall = world.CreateStaticBody(position=solid["at"], angle=solid.get("angle", 0))
        if "radius" in solid:
            wall.CreateCircleFixture(radius=solid["radius"], **surface)
        else:
            wall.CreatePolygonFixture(box=[side / 2 for side in solid["size"]], **surface)
    for _ in range(shot["steps"] + 1):
        yield [*body.position, *body.linearVelocity, body.angularVelocity]
        body.ApplyForceToCenter(shot["force"], False)
        world.Step(shot["dt"], 8, 3)


@one_by_one
def pybullet(shot):
    """Free flight only, of a btRigidBody."""
    import pybullet as bullet

    if not bullet.isConnected():
        bullet.connect(bullet.DIRECT)  # In this process.
    bullet.resetSimulation()
    bullet.setGravity(*shot["gravity"], 0)
    bullet.setTimeStep(shot["dt"])
    shape = bullet.createCollisionShape(bullet.GEOM_SPHERE, radius=shot["radius"])
    body = bullet.createMultiBody(
        shot["mass"], shape, basePosition=[*shot["origin"], 0], useMaximalCoordinates=True
    )
    bullet.changeDynamics(body, -1, linearDamping=shot["drag"])  # Sleeping is off by default.
    bullet.resetBaseVelocity(body, [*shot["velocity"], 0])
    for _ in range(shot["steps"] + 1):
        at = bullet.getBasePositionAndOrientation(body)[0]
        yield [*at[:2], *bullet.getBaseVelocity(body)[0][:2], 0]
        bullet.applyExternalForce(body, -1, [*shot["force"], 0], at, bullet.WORLD_FRAME)
        bullet.stepSimulation()


@one_by_one
def godot3(shot):
    """Free flight only, at a whole number of steps a second."""
    rate = round(1 / shot["dt"])
    with TemporaryDirectory() as folder:
        Path(folder, "project.godot").write_text(
            f"config_version=4\n[physics]\ncommon/physics_fps={rate}\n"
            f'3d/physics_engine="{shot.get("backend", "DEFAULT")}"\n'
        )
        Path(folder, "job.json").write_text(json.dumps(shot))
        shutil.copy(HERE / "godot/fly3.gd", folder)
        command = ["godot3-server", "--path", folder, "--fixed-fps", str(rate), "-s", "fly3.gd"]
        subprocess.run(command, check=True, timeout=60, capture_output=True)
        return map(list, struct.iter_unpack("<5d", Path(folder, "out.bin").read_bytes()))


def godot4(shots, options):
    files = {
        "main.gd": (HERE / "godot/fly4.gd").read_text(),
        "job.json": json.dumps({"options": options, "shots": shots}),
    }
    settings = f'[physics]\n3d/physics_engine="{options.get("backend", "DEFAULT")}"\n'
    output, errors = run_in_godot4(files, settings)
    if "FLIGHTS " not in output:
        raise RuntimeError(f"Godot 4 recorded nothing: {errors}")
    return json.loads(output.split("FLIGHTS ")[1].splitlines()[0])


def run_in_godot4(files, settings=""):
    """Runs main.gd of these {name: text} files as a project. Returns its output and its errors."""
    files = {"project.godot": _GODOT_4_PROJECT + settings, "main.tscn": _GODOT_4_SCENE, **files}
    with TemporaryDirectory() as folder:
        project = Path(folder, "project.zip")
        with zipfile.ZipFile(project, "w") as packed:
            for name, text in files.items():
                packed.writestr(name, text)
        command = ["node", HERE / "js/godot4.mjs", project, "--fixed-fps", "1"]
        done = subprocess.run(command, check=True, timeout=700, capture_output=True, text=True)
    return done.stdout, done.stderr
