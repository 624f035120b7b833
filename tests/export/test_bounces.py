"""The exported bounce line: every contact rule, in every language."""

import numpy as np
import pytest

from sandbox import ENGINES, Physics
from sandbox.export.code import LANGUAGES
from tests.export.batches import Call, answers
from tests.export.test_python import loaded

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
