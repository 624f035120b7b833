"""The C# file, under Mono. Unity cannot be run, so UnityEngine.cs stands in for its types."""

import numpy as np
import pytest

from sandbox import Physics, aim
from sandbox.export.code import export
from tests.export.examples import doc_block, example_in
from tests.export.runtimes import run
from tests.support import fired

AIRY = {"quadratic_drag": 0.01, "drag": 0.25}
# The physics, and the variables that its example takes.
EXAMPLES = {
    "Solid": (Physics(**AIRY), "var body = new Rigidbody(); var probe = new SphereCollider();"),
    "Flat": (
        Physics("unity2d", **AIRY),
        "var body = new Rigidbody2D(); var filter = new ContactFilter2D();",
    ),
}
# As version 1.0's header had it, with a Vector2 among the Vector3s.
FIRST_RELEASE = """
    var ballistics = new Ballistics(dt: 0.02f, drag: 0.5f, gravity: new Vector3(0f, -9.81f));
    var shots = ballistics.Aim(new Vector2(), new Vector3(20, 3, 5), speed: 30f);
    Ballistics.Shot low = shots[0], high = shots[shots.Count - 1];
    Vector3[] points = ballistics.LinePoints(new Vector3(), low.Velocity, low.Steps);
    var body = new Rigidbody { linearVelocity = low.Velocity };
    body.AddForce(ballistics.OneStepForce(low.Velocity, body.mass));
    float time = high.Time;
    show(new object[] { body.linearVelocity, low.Time });"""
DOCS = """
    var body = new Rigidbody();
    new Cannon { line = new LineRenderer() }.Fire(body, new Vector3(20, 3, 5));
    show(new[] { body.linearVelocity });"""
GARBAGE = """
    var plain = new Ballistics(0.02, 0.1, Physics.gravity);
    var airy = new Solid.Ballistics(0.02, 0.1, Physics.gravity, 0.01, new Vector3());
    var shots = new List<Ballistics.Shot>();
    var airyShots = new List<Solid.Ballistics.Shot>();
    var contacts = new List<Solid.Ballistics.Contact>();
    var points = new Vector3[300];
    var flat = new Vector2[20];
    Solid.Ballistics.Query floor = (p, _) => new Solid.Ballistics.Surface {
        Distance = p.y + 1, Normal = new Vector3(0, 1), Restitution = 0.7f };
    Vector3 origin = new Vector3(), target = new Vector3(20, 3);
    var counts = new long[2];
    for (int frame = 0; frame < 2; frame++) {
        long before = GC.GetAllocatedBytesForCurrentThread();
        plain.Aim(origin, target, 30, shots: shots);
        airy.Aim(origin, target, 30, shots: airyShots);
        plain.LinePoints(origin, shots[0].Velocity, 250, points);
        counts[0] = airy.LinePoints(origin, shots[0].Velocity2D, 250, flat);
        airy.BounceLine(origin, target, 250, 0.25, floor, points, 3, contacts);
        plain.PositionAt2D(origin, target, 99);
        counts[1] = GC.GetAllocatedBytesForCurrentThread() - before;
    }
    long start = GC.GetAllocatedBytesForCurrentThread();
    plain.LinePoints(origin, target, 250);
    long made = GC.GetAllocatedBytesForCurrentThread() - start;
    show(new[] { counts[0], counts[1], contacts.Count, made });"""


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    files = {
        "Ballistics.cs": export("csharp", Physics()),
        "Cannon.cs": doc_block("csharp", "class Cannon"),
    }
    blocks = [FIRST_RELEASE, DOCS, GARBAGE]
    for name, (physics, variables) in EXAMPLES.items():
        text = export("csharp", physics, True)
        files[f"{name}.cs"] = text.replace("namespace ProjectileSandbox", f"namespace {name}")
        code = "\n".join(example_in(text)).replace("// Or, from rest:", "")
        blocks.append(
            f"""{variables} var line = new LineRenderer(); body.position = new Vector2(0, 2);
            Vector3 target = new Vector3(20, 3), velocity = target;
            float speed = 30, radius = 0.25f, restitution = 0.5f, bounciness = 0.5f;
            float friction = 0.2f;
            int mask = 1;
            {code.replace("Ballistics", f"{name}.Ballistics")}
            float lowest = points.Take(length).Min(p => p.y);
            show(new object[] {{ body.linearVelocity, lowest, length }});"""
        )
    main = "\n".join(f"{{ {block} }}" for block in blocks)
    return run("csharp", tmp_path_factory.mktemp("csharp"), files, main)


def test_a_program_for_the_first_release_and_the_docs_example_launch_shots_that_hit(ran):
    *velocity, time = ran[0]
    for launch in (velocity, ran[1]):
        landed = fired(Physics(drag=0.5), (0, 0, 0), launch, time)
        assert landed == pytest.approx((20, 3, 5), abs=1e-4)


def test_aim_and_the_lines_make_no_garbage(ran):
    written, garbage, contacts, garbage_of_a_new_array = ran[2]
    assert (written, garbage) == (20, 0)
    assert contacts > 1
    assert garbage_of_a_new_array > 3000


@pytest.mark.parametrize(("place", "name"), list(enumerate(EXAMPLES, 3)))
def test_the_example_compiles_with_every_launch_and_its_line_bounces(ran, place, name):
    *velocity, lowest, length = ran[place]
    expected = aim(EXAMPLES[name][0], (0, 2), (20, 3), 30)[0].velocity
    assert velocity == pytest.approx(np.append(expected, 0), abs=1e-4)
    assert length > 50
    assert 0.1 < lowest < 0.4
