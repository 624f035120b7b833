"""A user's own step. The truth here is always a plain Python loop."""

import math
import pickle
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import ENGINES, Physics, aim, predict, simulate, times_at_height
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import ARRAYS
from tests.support import fired, seeds, with_rate

DAMPED = "v += g*dt; v *= 0.99; x += v*dt"
SLOWED = "v += g*dt; s = length(v); v *= max(0, s - 3*dt)/s; x += v*dt"
DT, G, LAUNCH = 1 / 60, 900j, 400 - 600j


def looped(update, steps=90):
    x, v, points = 0j, LAUNCH, [0j]
    for _ in range(steps):
        v = update(v)
        x += v * DT
        points.append(x)
    return np.array(points)


def line(step, **settings):
    return predict(Physics(step=step, dt=DT, gravity=(0, 900), **settings), (0, 0), (400, -600), 90)


@pytest.mark.parametrize("fly", [predict, simulate])
def test_known_cases(fly):
    damped, slowed = Physics(step=DAMPED, dt=DT, gravity=(0, 900)), Physics(step=SLOWED)
    assert fly(damped, (100, 500), (400, -600), 90).positions[-1] == pytest.approx(
        (492.876898, 679.629169), abs=1e-6
    )
    assert fly(slowed, (0, 0), (20, 20), 100).positions[-1] == pytest.approx(
        (34.944147, 17.058539), abs=1e-6
    )
    assert damped.linear_step
    assert not slowed.linear_step


@pytest.mark.parametrize(
    "step",
    [
        "\ufeffv += g*dt\r\n  v *= .99  # Air.\r\nx += v × dt\r\n",
        """def update(self, dt):
            self.vel += GRAVITY * dt
            self.vel *= 0.99
            self.pos += self.vel * dt""",
        """private void FixedUpdate() {
            const float keep = 0.99f; /* Air,
            in each step. */
            velocity += Physics.gravity * Time.fixedDeltaTime; // 1. Fall.
            velocity *= keep;
            transform.position += velocity * Time.fixedDeltaTime;
        }""",
        "func _physics_process(delta: float) -> void:\n\tvelocity.y += gravity * delta\n"
        "\tvar keep := 0.99\n\tvelocity *= keep\n\tmove_and_slide()",
        "velocity += get_gravity()*delta; velocity = velocity.lerp(Vector2.ZERO, 0.01)\n"
        "global_position += velocity*delta",
        """function update(dt) {
            ball.vy += gravity * dt; ball.vx *= 0.99; ball.vy *= 0.99
            ball.x += ball.vx * dt
            ball.y += ball.vy * dt
        }""",
        "vel_y -= gravity*dt; vel_x = vel_x*0.99; vel_y *= 99e-2; x += vel_x*dt; y += vel_y*dt",
        "this.velocity.addScaledVector(gravity, delta); this.velocity.multiplyScalar(0.99);"
        "this.position.addScaledVector(this.velocity, delta)",
        "if not is_on_floor():\n\tvelocity += get_gravity() * delta\n"
        "velocity *= 0.99\nmove_and_slide()",
        "float k; k = 0.99f; v = (v + g*dt)*k; transform.Translate(v*dt);",
        "v = velocity*0.01; acc = gravity; acc *= 2; velocity += (acc - gravity)*dt*0.99 - v\n"
        "position += velocity*dt",
        "v += (g + Vector2.DOWN*5 + Vector3.down*5f)*dt; v *= 0.99; x += v*dt",
        "v += Vector3.down*gravity*dt; v *= Mathf.Clamp01(0.99f); move_and_collide(v*dt)",
        "v += g*dt; v *= Math.exp(-0.010050335853501442); pos = pos + v*dt",
        "v += g*dt; for (let i = 0; i < 2; i++) v *= Mathf.Sqrt(0.99F); x += v*dt",
    ],
)
def test_one_step_as_people_paste_it(step):
    assert line(step).points == pytest.approx(looped(lambda v: (v + G * DT) * 0.99), abs=1e-9)


@pytest.mark.parametrize(
    "limit",
    [
        "v = limit(v, 500)",
        "v = v.limit_length(500.0)",
        "v = Vector2.ClampMagnitude(v, 500f)",
        "v.clamp_magnitude_ip(500)",
        "if v.length() > 500:\n    v.scale_to_length(500)",
        "if (v.sqrMagnitude > 500*500) v = v.normalized * 500;",
        "if (v.magnitude <= 500 || !(dt > 0))\n{\n}\nelse\n{\n  v *= 500 / v.magnitude;\n}",
        "let s = Math.hypot(v.x, v.y); v *= s > 500 ? 500 / s : 1",
        "s = np.linalg.norm(v)\nif s < 1: pass\nelif s > 500: v /= s; v *= 500\nelse:\n  pass",
        "if (abs(v) < 1) v *= 1; else if (abs(v) > 500) { v = normalized(v)*500 } else v *= 1",
        "v *= min(1, 500/length(v))",
    ],
)
def test_a_limit_on_the_speed(limit):
    def update(v):
        v += G * DT
        return v * min(1, 500 / abs(v))

    flight = line(f"v += g*dt\n{limit}\nx += v*dt")
    assert flight.points == pytest.approx(looped(update), abs=1e-9)
    assert line(flight.physics.step_text).points == pytest.approx(flight.points, abs=1e-9)
    plain = "v += g*dt; x += v*dt"
    assert line(plain, max_speed=500).points == pytest.approx(flight.points, abs=1e-9)

    launches = np.array([LAUNCH, 20j, 3])
    together = EngineStepper(flight.physics, G, ARRAYS).step(0 * launches, launches)[1]
    assert together == pytest.approx([update(v) for v in launches])


@pytest.mark.parametrize(
    "step",
    [
        "v += g*dt; if v.y > 0: v += g*dt; x += v*dt",
        "if (v.y + g.y*dt > 0) v += g*dt; v += g*dt; x += v*dt",
    ],
)
def test_falling_faster_than_rising(step):
    expected = looped(lambda v: v + G * DT * (1 + (v.imag + 15 > 0)))
    assert line(step).points == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("v += g*dt", "never moves"),
        ("v += g*dt; v *= friction; x += v*dt", r"'v \*= friction'.*friction has no value"),
        ("v += g*dt; x += v*dt*", r"'x \+= v\*dt\*'.*invalid syntax"),
        ("v += g*dt; v *= 0,99; x += v*dt", "with a point"),
        ("v += g*dt; v *= 0.5^dt; x += v*dt", "pow"),
        ("acc.add(gravity); vel.add(acc); pos.add(vel)", "acc has no value"),
        ("v -= g*dt; x += v*dt", "fall against its gravity"),
        ("v += g*dt; v *= v; x += v*dt", "a vector and a vector"),
        ("v += g*dt; v += 1; x += v*dt", "a vector and a number"),
        ("v += g*dt; v.limit_length(5); x += v*dt", "limit_length.*expected an assignment"),
        ("v += g*dt\nv *= 7 // 2\nx += v*dt", "7 // 2.*floor division"),
        ("v += g*dt; if (v.y > 0) k = 1; x += v*k", "k has no value"),
        ("v += g*dt; if v.y > 0: v *= 1; v *= 2; x += v*dt", "unclear where"),
        ("v += g*dt; if (v.y > 0) { v *= 2; x += v*dt", "never closed"),
        ("v += g*dt; else v *= 2; x += v*dt", "belongs to no block"),
        ("v += g*dt + player.velocity; x += v*dt", "player.velocity has no value"),
        ("v += g*dt; x += v*dt; if (x.y < 0) v.y = -v.y", "belong in a scene"),
        ("v += g*dt; x = v*dt", "not read or set"),
        ("dt = 0.01; v += g*dt; x += v*dt", "dt setting"),
        ("v += g*dt; v = limit(v, max_speed); x += v*dt", "max_speed"),
        ("while 1 > 0: x += v*dt", "fixed count"),
        ("for _ in range(1000000): x += v*dt", "1 to 64"),
        ("import os; x += v*dt", "expected an assignment"),
        ("x += v*__import__('os').getpid()", "not something"),
        ("x += v*dt*open(1)", "no function open"),
        ("x += v*(lambda: 1)()", "not something"),
        ("v += g*dt; x += v*9**9**9**9", "blow up"),
        ("v += g*dt/drag; x += v*dt", "divides by zero"),
        ("v += g*dt; v *= sqrt(v.y)/4; x += v*dt", r"sqrt.*no real answer, in step \d+"),
        ("v += g*dt; v *= 1 + length(v); x += v*dt", r"'v \*= 1 \+ length\(v\)'.*blow up, in step"),
        ("v += g*dt; v *= 3; x += v*dt", r"'v \*= 3' makes the flight blow up"),
        ("x += v*" + "sign(" * 30 + "dt" + ")" * 30, "split it up"),
        ("x += v*" + "(" * 900 + "1" + ")" * 900, "nested"),
        ("x += v*" + "-" * 3000 + "1", "step: "),
        ("if (dt > 0) " * 200 + "x += v*dt", "nested too deeply"),
        ("x += v*dt;" * 500, "4,000 characters"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_gets_one_line_that_points_at_it(step, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        predict(Physics(step=step), (0, 0), (3, 4))
    assert "\n" not in str(refusal.value)


WORDS = st.from_regex(r"[vxgs2;;\n(){}:>?,]|[-+*/]=?|=|dt|v\.y|0\.5|if|else", fullmatch=True)


@settings(max_examples=400)
@given(st.lists(WORDS, max_size=9))
def test_any_text_flies_or_is_refused(words):
    with suppress(ValueError):
        flight = line(f"s = 1; v += g*dt; {' '.join(words)}\nx += v*dt")
        assert np.isfinite(flight.positions).all()


def test_a_step_with_its_own_gravity_in_frames():
    physics = Physics(step="vy += 0.5; x += vx; y += vy")
    flight = predict(physics, (0, 0), (3, -10), 40)
    assert (physics.dt, flight.physics.gravity) == (1, (0, 0.5))
    assert flight.apex.position[1] == -95
    assert times_at_height(physics, (0, 0), (3, -10), 0) == [0, 39]


@pytest.mark.parametrize(
    "settings", [{"gravity": (1, -9)}, {"force": (2, 0)}, {"quadratic_drag": 0.1}]
)
def test_a_push_that_the_step_would_ignore_is_refused(settings):
    with pytest.raises(ValueError, match=f"never reads g.x.*{next(iter(settings))}"):
        Physics(step="v.y -= gravity*dt; x += v*dt", **settings)


@pytest.mark.parametrize(
    "physics",
    [
        Physics(step="vy -= 0.5; x += vx; y -= vy"),
        Physics(step="vy -= gravity; x += vx; y -= vy", gravity=(0, 0.5)),
    ],
)
def test_a_velocity_counted_upwards_on_a_screen_with_y_down(physics):
    flight = predict(physics, (0, 0), (3, 10), 40)
    assert (flight.physics.gravity, flight.apex.position[1]) == ((0, 0.5), -95)
    shots = aim(physics, (0, 0), (150, 0), 12)
    assert len(shots) == 2
    for shot in shots:
        assert fired(physics, (0, 0), shot.velocity, shot.time) == pytest.approx((150, 0), abs=1e-6)


def test_a_step_that_falls_along_z_is_3d():
    physics = Physics(
        "unreal", step="Velocity.Z -= Gravity*DeltaTime; Location += Velocity*DeltaTime"
    )
    assert predict(physics, (0, 0, 0), (0, 0, 0), 30).velocities[-1] == pytest.approx((0, 0, -980))


def test_a_step_that_favours_an_axis_leaves_its_plane_in_3d():
    physics = Physics(step="v += g*dt; v.x *= 0.9; x += v*dt")
    x, v = np.zeros(3), np.array([5.0, 9, 5])
    for _ in range(50):
        v = (v + np.multiply((0, -9.81, 0), 0.02)) * (0.9, 1, 1)
        x += v * 0.02
    assert predict(physics, (0, 0, 0), (5, 9, 5), 50).positions[-1] == pytest.approx(x, abs=1e-12)


@given(seeds, st.sampled_from([2, 3]))
def test_stepping_a_linear_step_gives_what_its_closed_form_does(random, size):
    keep, lead = random.uniform(0.9, 1), random.uniform(0, 1)
    step = f"x += v*dt*{lead}; v = v*{keep} + g*dt; x += v*dt*{1 - lead}"
    closed, stepped = Physics(step=step), Physics(step=f"{step}; unused = length(v)")
    assert closed.linear_step
    assert not stepped.linear_step
    launch, height = random.normal(size=(2, size)) * 9, random.normal() * 3
    assert predict(stepped, *launch).positions == pytest.approx(
        predict(closed, *launch).positions, abs=1e-9
    )
    assert times_at_height(stepped, *launch, height) == pytest.approx(
        times_at_height(closed, *launch, height), abs=1e-9
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_the_step_shown_for_a_preset_can_be_typed_back(engine):
    preset = with_rate(engine, 0.3, max_speed=math.inf)
    typed = Physics(engine, preset.dt, preset.gravity, preset.drag, step=preset.step_text)
    flights = (predict(physics, (0, 0), (9, 12)) for physics in (preset, typed))
    assert next(flights).positions == pytest.approx(next(flights).positions, abs=1e-9)
    assert pickle.loads(pickle.dumps(typed)) == typed
