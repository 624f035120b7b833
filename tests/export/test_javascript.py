"""The JavaScript file: the forms of vector that it takes, bad input, and its types."""

import json

import pytest

from sandbox import Physics, aim
from sandbox.export.code import export
from tests.export.runtimes import call, link_npm_packages, run

FILES = {
    "plain": (Physics(), False),
    "bullet": (Physics("bullet"), True),
    "matter": (Physics("matter"), True),
    "rapier": (Physics("rapier", quadratic_drag=0.01), True),
    "phaser": (Physics("phaser"), True),
    "planck": (Physics("box2d2"), True),
    "roblox": (Physics("roblox"), False),
}
SETTINGS = "{ dt: 0.02, drag: 0.5, gravity: [0, -9.81] }"
REFUSED = {
    "bullet.aim({ ...S, drag: 2 }, [0, 0], [9, 0], 30)": "drag must be from 0 to 1",
    "matter.aim({ ...S, dt: 1 / 60 }, [0, 0], [9, 0], 30)": "dt is in frames",
    "matter.aim({ ...S, dt: 1000 / 60 }, [0, 0], [9, 0], 30)": "dt is in frames",
    "matter.aim({ ...S, dt: 1, drag: 2 }, [0, 0], [9, 0], 30)": "drag is out of range",
    "roblox.aim(S, [0, 0], [9, 0], 30)": "no drag",
    "plain.aim({ ...S, quadraticDrag: 0.1 }, [0, 0], [9, 0], 30)": "--quadratic-drag",
    "plain.aim({ dt: 0.02, gravity: [0, -9] }, [0, 0], [9, 0], 30)": "drag must be",
    "plain.aim({ ...S, gravity: 9.81 }, [0, 0], [9, 0], 30)": "a vector is",
    "plain.aim(S, [0, 0], [9, NaN], 30)": "a vector is",
    "plain.aim(S, [0, 0], { x: '9', y: 0 }, 30)": "a vector is",
    "plain.aim(S, [0, 0], undefined, 30)": "a vector is",
    "plain.aim(S, [0, 0], [9, 0, 4], 30)": "origin is 2D",
    "plain.aim(S, [0, 0], [9, 0])": "speed must be",
    "plain.aim(S, [0, 0], [9, 0], '30')": "speed must be",
    "plain.aim({ ...S, dt: '0.02' }, [0, 0], [9, 0], 30)": "dt must be",
    "plain.aim(S, [0, 0], [9, 0], 30, { target_velocity: [1, 0] })": "no option target_velocity",
    "plain.positionAt(S, [0, 0], [9, 0], 2.5)": "steps must be whole",
    "rapier.positionAt(S, [0, 0], [9, 0], Infinity)": "steps must be whole",
    "plain.linePoints(S, [0, 0], [9, 0], -1)": "steps must be",
    "rapier.bounceLine(S, [0, 0], [9, 0], 9, 1, () => null)": "with a 2D --gravity",
    "planck.bounceLine(S, [0, 0], [9, 0], 9, 0, () => null)": "radius must be",
    "planck.bounceLine(S, [0, 0], [9, 0], 9, 1, () => ({ distance: 1 }))": "lacks a number",
}
FORMS = {
    "[0, 0], [20, 3], 30": list,
    "new Float32Array(2), { x: 20, y: 3 }, 30": list,
    "{ x: 0, y: 0 }, [20, 3], 30, undefined, 60": dict,
    "{ x: 0, y: 0, z: 0 }, { x: 20, y: 3, z: 0 }, 30, { x: 0, y: 0, z: 0 }": dict,
    "[0, 0, 0], [20, 3, 0], 30, [0, 0, 0], 60": list,  # With 2D gravity.
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("javascript")
    for name, (physics, bounces) in FILES.items():
        (folder / f"{name}.js").write_text(export("javascript", physics, bounces))
    return folder


@pytest.fixture(scope="module")
def ran(folder):
    uses = [*REFUSED, *(f"plain.aim(S, {form})[0].velocity" for form in FORMS)]
    main = "".join(f'import * as {name} from "./{name}.js";' for name in FILES)
    main += f"const S = {SETTINGS};" + "".join(
        f"""try {{ console.log("=" + JSON.stringify({use})); }}
        catch (error) {{ show([String(error)]); }}"""
        for use in uses
    )
    return dict(zip([*REFUSED, *FORMS], run("javascript", folder, {}, main), strict=True))


@pytest.mark.parametrize("use", REFUSED)
def test_bad_input_throws_with_its_cause(ran, use):
    assert str(ran[use]).startswith("['RangeError")
    assert REFUSED[use] in ran[use][0]


@pytest.mark.parametrize("form", FORMS)
def test_a_result_takes_the_form_of_the_origin(ran, form):
    assert type(ran[form]) is FORMS[form]
    parts = list(ran[form].values()) if FORMS[form] is dict else ran[form]
    expected = [*aim(Physics(drag=0.5), (0, 0), (20, 3), 30)[0].velocity, 0]
    assert parts == pytest.approx(expected[: 3 if "3, 0]" in form or "z" in form else 2])


def test_the_types_pass_strict_tsc_and_catch_mistakes(folder):
    link_npm_packages(folder)
    (folder / "game.ts").write_text(
        f"""import {{ aim, linePoints, velocityAt }} from "./plain.js";
        import {{ bounceLine, dragForce }} from "./rapier.js";
        const settings = {SETTINGS};
        const [low] = aim(settings, {{ x: 0, y: 0 }}, [20, 3], 30, {{ barrel: 2 }});
        const x: number = low.velocity.x + velocityAt(settings, [0, 0], low.velocity, 9)[0];
        const z: number = linePoints(settings, {{ x, y: 0, z: 0 }}, low.velocity, low.steps)[0].z;
        bounceLine(settings, {{ x, y: 0, z }}, dragForce(settings, [1, 2], 3), 9, 1, (point) =>
          ({{ distance: point.z, normal: [0, 0, 1], restitution: 1, friction: 0 }})).points[0].z;
        // @ts-expect-error
        low.velocity.z;
        // @ts-expect-error
        aim({{ dt: 0.02 }}, [0, 0], [20, 3], 30);
        // @ts-expect-error
        aim(settings, [0, 0], [20, 3], 30, {{ barel: 2 }});"""
    )
    options = {"strict": True, "allowJs": True, "checkJs": True, "noEmit": True, "types": []}
    options |= {"noUnusedParameters": True, "lib": ["es2020"], "skipLibCheck": True}
    files = ["game.ts", *(f"{name}.js" for name in FILES)]
    (folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": options, "files": files}))
    assert call(folder, "node", "node_modules/typescript/bin/tsc") == ""
