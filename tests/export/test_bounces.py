"""The exported bounce line: every contact rule, in every language."""

import cmath
import json
import math

import numpy as np
import pytest

from sandbox import ENGINES, Physics
from sandbox.cli.check.throws import error_of, scene_of, shipped
from sandbox.export.code import LANGUAGES
from sandbox.export.settings import settings_of
from sandbox.world.make_rot import turned_by_make_rot
from tests.export.batches import Call, answers
from tests.export.examples import loaded

# One preset for each rule.
RULED = list({preset.contact: name for name, preset in ENGINES.items() if preset.contact}.values())
FILES = [Physics(name, gravity=(0, -9.81)) for name in RULED]
FILES += [
    Physics("rapier", gravity=(0, -9.81), quadratic_drag=0.01, wind=(2, 0)),
    Physics(step="v += g*dt; v.x *= 0.999; x += v*dt"),
]
THROW = {"origin": (0, 2), "velocity": (9, 1), "count": 150, "size": 1}
CALLS = [Call("bounce", file, file, THROW | {"most": 2}) for file in FILES]


@pytest.fixture(scope="module")
def in_python(tmp_path_factory):
    return answers("python", tmp_path_factory.mktemp("python"), CALLS, bounces=True)


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"python"}))
def test_every_language_bounces_as_python_does(language, in_python, tmp_path):
    some = slice(None, None, 3 if language == "cpp" else 1)  # It is slow to compile.
    lines = answers(language, tmp_path, CALLS[some], bounces=True)
    for call, line, expected in zip(CALLS[some], lines, in_python[some], strict=True):
        assert np.ptp(np.sign(np.diff(expected[:, 1]))) == 2  # It went both down and up.
        assert line == pytest.approx(
            expected, abs=2e-3 if language in ("csharp", "gdscript") else 1e-9
        ), call.file


def surface_of(solid, point, skin):
    """The distance to a recorded box or bumper, and the normal there."""
    away = complex(*point) - complex(*solid["at"])
    if "radius" in solid:
        distance, normal = abs(away) - solid["radius"], away / abs(away)
    else:
        turn = cmath.exp(1j * solid["angle"])
        x, y = (away / turn).real, (away / turn).imag
        past_x, past_y = abs(x) - solid["size"][0] / 2, abs(y) - solid["size"][1] / 2
        out = complex(max(past_x, 0), max(past_y, 0))
        distance = (abs(out) or max(past_x, past_y)) - skin
        out = out / abs(out) if out else 1 if past_x > past_y else 1j
        normal = turn * complex(math.copysign(out.real, x), math.copysign(out.imag, y))
    return distance, (normal.real, normal.imag)


def as_box2d_places_it(solid, fixture):
    """A game's own query meets a wall where b2MakeRot has turned it."""
    if fixture.kind != "wall":
        return solid
    first, second, *_ = turned_by_make_rot(fixture).corners
    return solid | {"angle": cmath.phase(second - first)}


@pytest.mark.parametrize("engine", [name for name in RULED if ENGINES[name].contact.recordings])
def test_the_line_is_as_near_to_the_recorded_throws_as_the_librarys(engine):
    rule = ENGINES[engine].contact
    recording = json.loads(shipped(rule.recordings[0]).read_bytes())
    substeps, own, librarys = recording["settings"]["substeps"], [], []
    for case in recording["cases"][:4]:
        scene = scene_of(case, engine, substeps)
        physics = scene.physics
        code = loaded(physics, True)[0].Ballistics(*(value for _, value in settings_of(physics)))

        solids = case["solids"]
        if rule.approximates_angles:
            solids = list(map(as_box2d_places_it, solids, scene.fixtures))

        def nearest(point, _, case=case, solids=solids):
            surfaces = (surface_of(solid, point, rule.skin) for solid in solids)
            return *min(surfaces), case["restitution"], case["friction"]

        launch = case["origin"], case["velocity"], case["steps"][-1]
        points, _ = code.bounce_line(*launch, case["radius"], nearest, max_bounces=99)
        errors = np.linalg.norm(np.array(points)[case["steps"]] - case["positions"], axis=1)
        own.append(errors.max() * scene.units.metres)
        librarys.append(error_of(case, engine, substeps))
    assert own == pytest.approx(librarys, abs=1e-4)


def floor(point, _):
    return point[1], (0, 1, 0), 1, 0


def test_with_no_bounces_the_line_stops_at_the_first_collider():
    physics = Physics(gravity=(0, -9.81, 0), contacts="exact")
    code = loaded(physics, bounces=True)[0].Ballistics(0.02, 0, physics.gravity)
    points, [contact] = code.bounce_line((0, 5, 0), (3, 0, 4), 500, 0.5, floor, max_bounces=0)
    assert points[:-1] == pytest.approx(np.array(code.line_points((0, 5, 0), (3, 0, 4), 47)))
    assert points[-1] == contact.point == pytest.approx((3 * contact.time, 0.5, 4 * contact.time))
    assert contact.normal == (0, 1, 0)


@pytest.mark.parametrize("speed", [20, 2000])
def test_the_sweep_finds_a_thin_wall_while_it_skims_the_floor(speed):
    def corner(point, reach):
        wall = abs(point[0] - 10), (np.sign(point[0] - 10), 0), 1, 0
        nearest = min((point[1], (0, 1), 1, 0), wall)
        return nearest if nearest[0] <= reach else None

    code = loaded(Physics(gravity=(0, 0), contacts="exact"), True)[0].Ballistics(0.02, 0, (0, 0))
    points, _ = code.bounce_line((0, 0.5), (speed, 0), 40, 0.5, corner)
    assert points[-1] == pytest.approx((19 - speed * 0.8, 0.5))
