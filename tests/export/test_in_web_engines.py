"""The JavaScript examples, as printed, in real engines from npm."""

import json
import shutil
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from sandbox import Physics
from sandbox.export.code import export
from sandbox.export.settings import as_exported
from tests.export.examples import example_in, nearest_pass
from tests.export.runtimes import HERE, link_npm_packages, run

NAMES = "Matter, planck, RAPIER, CANNON, world, body, launch, step, position"
PIXELS, METRES = ((100, 500), (700, 420)), ((1, 2, 3), (25, 4, -9))
# The function in engines.js, the physics, the origin and target, the speed, and the miss allowed.
SHOTS = [
    ("matter", Physics("matter"), PIXELS, 20, 1e-6),
    ("matter", Physics("matter", 1 / 120, (0, 2000), 0.02), PIXELS, 35, 1e-6),
    ("phaser", Physics("phaser", drag=(100, 30)), PIXELS, 1100, 1e-6),
    ("phaser", Physics("phaser-damping", drag=0.7), PIXELS, 1100, 1e-6),
    ("planck", Physics("box2d2", drag=0.3), ((1, 2), (25, 4)), 30, 1e-6),
    ("planck", Physics("box2d2", gravity=(0, 980)), ((100, 500), (110, 500)), 1100, 1e-6),
    ("rapier", Physics("rapier", drag=0.3), METRES, 30, 1e-3),  # It has float32.
    ("cannon", Physics("cannon"), METRES, 30, 1e-6),
]
SHOTS += [
    (
        engine,
        replace(physics, quadratic_drag=0.2 / np.hypot.reduce(np.subtract(*places))),
        places,
        *rest,
    )
    for engine, physics, places, *rest in SHOTS[::2] + SHOTS[-1:]
]
SOLIDS = [[0, -1, 200, 2, 0], [16, 3, 1, 6, 0], [4, 0, 6, 1, 0.3]]

LEAD = """import { aim } from "./ballistics.js";
    const settings = { dt: 1 / 60, drag: 0.3, gravity: world.gravity };
    const options = { shooterVelocity: [6, 0, -3], targetVelocity: [-3, 8, 1], barrel: 2 };
    options.targetAcceleration = world.gravity;
    const [shot] = aim(settings, position(), [40, 10, 5], 40, options);
    const falling = RAPIER.RigidBodyDesc.dynamic().setTranslation(40, 10, 5);
    const target = world.createRigidBody(falling.setLinvel(-3, 8, 1));
    world.createCollider(RAPIER.ColliderDesc.ball(0.1).setSensor(true), target);
    body.setTranslation(shot.start, true);
    launch(shot.velocity);
    const miss = () => [..."xyz"].map((axis) => position()[axis] - target.translation()[axis]);
    export default Array.from({ length: shot.steps }, () => (step(), miss()));"""
exported = cache(export)


def module(folder, name, engine, physics, origin, code, solids=(), bounces=False):
    """A program of its own, beside its exported file. `code` is given the example's parts."""
    text = exported("javascript", physics, bounces)
    own = as_exported(physics)
    settings = {"engine": own.engine, "dt": own.dt, "drag": own.drags[0], "drags": own.drags}
    settings["gravity"] = own.gravity_or_default[: len(origin)]
    given = ", ".join(map(json.dumps, (settings, origin, solids)))
    (folder / name).mkdir()
    (folder / name / "ballistics.js").write_text(text)
    (folder / name / "game.js").write_text(
        f"""import * as engines from "../engines.js";
        const {{ {NAMES} }} = await engines.{engine}({given});
        {code(example_in(text))}"""
    )
    return f'show((await import("./{name}/game.js")).default);'


def flight(steps, push=""):
    return f"""const flown = [position()];
        while (flown.length <= {steps}) {{ {push}\n step(); flown.push(position()); }}"""


def throws():
    random = np.random.default_rng(3)
    for _ in range(12):
        yield random.uniform((5, -3, -3), (16, 9, 3)).round(2).tolist()


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    folder, main = tmp_path_factory.mktemp("web"), []
    link_npm_packages(folder)
    shutil.copy(HERE / "engines.js", folder)
    for engine, physics, (origin, target), speed, _ in SHOTS:

        def fire(example, target=target, speed=speed):
            return f"""const target = {list(target)}, speed = {speed};
                {example.launch}
                {flight("shots[0].steps", example.push)}
                export default flown;"""

        main.append(module(folder, f"m{len(main)}", engine, physics, origin, fire))

    main.append(
        module(folder, "lead", "rapier", Physics("rapier", drag=0.3), (0, 0, 0), lambda _: LEAD)
    )
    for engine, name, size in (("planck", "box2d2", 2), ("rapier", "rapier", 3)):
        for velocity in throws():

            def bounce(example, velocity=velocity[:size]):
                return f"""const target = [9, 9], speed = 1, radius = engines.radius;
                    const velocity = {json.dumps(dict(zip("xyz", velocity, strict=False)))};
                    {example.launch}
                    {example.bounce}
                    launch(velocity);
                    {flight("points.length - 1")}
                    export default [...points.slice(0, -2), ...flown.slice(0, -2)];"""

            place, physics = (0, 3, 0)[:size], Physics(name, drag=0.1)
            main.append(
                module(folder, f"m{len(main)}", engine, physics, place, bounce, SOLIDS, True)
            )
    return run("javascript", folder, {}, "\n".join(main))


@pytest.mark.parametrize("place", range(len(SHOTS)), ids=[shot[1].engine for shot in SHOTS])
def test_the_example_hits(ran, place):
    _, _, (origin, target), _, allowed = SHOTS[place]
    flown = np.reshape(ran[place], (-1, len(origin)))
    assert flown[0] == pytest.approx(origin)
    assert nearest_pass(flown[-2:], target) < allowed


def test_a_moving_shooter_with_a_barrel_hits_a_falling_body_in_rapier(ran):
    assert nearest_pass(np.reshape(ran[len(SHOTS)], (-1, 3))[-2:], 0) < 1e-3


@pytest.mark.parametrize(
    ("first", "size", "share"), [(1, 2, 0.9), (13, 3, 0.8)], ids=["planck", "rapier"]
)
def test_the_bounce_line_is_within_a_centimetre_through_three_bounces(ran, first, size, share):
    errors = []
    for rows in ran[len(SHOTS) + first :][:12]:
        line, flown = np.reshape(rows, (2, -1, size))
        assert (np.diff(flown[:, 1], 2) > 0.01).sum() >= 2  # It did bounce.
        errors.append(np.linalg.norm(line - flown, axis=1).max())
    assert np.mean(np.less(errors, 0.01)) >= share, errors
