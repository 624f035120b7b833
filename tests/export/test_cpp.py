"""The C++ header: other people's vector types, no allocation, and its example in real Box2D."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

from sandbox import Physics, aim
from sandbox.export.code import export
from tests.export.examples import example_in, nearest_pass
from tests.export.runtimes import call, need, run

UNREAL = Physics("unreal-projectile", quadratic_drag=1e-4)
BOX2D = Physics("box2d2", drag=0.2, quadratic_drag=0.01)
# Unreal cannot be run. These stand in for its types, with a floor along z = 0.
STAND_INS = """
#include <cstdlib>
#include <new>
#include <optional>
inline int allocations = 0;
void* operator new(std::size_t size) { allocations++; return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
struct FVector {
  double X, Y, Z;
  FVector() {}
  FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}
  double operator[](int) const;
};
struct FQuat { static constexpr int Identity = 0; };
struct FMTDResult { FVector Direction; float Distance; };
struct FCollisionShape {
  double Radius;
  static FCollisionShape MakeSphere(double R) { return {R}; }
};
struct UPrimitiveComponent {
  bool ComputePenetration(FMTDResult& Out, FCollisionShape Shape, FVector At, int) {
    Out = {FVector(0, 0, 1), float(Shape.Radius - At.Z)};
    return Out.Distance > 0;
  }
};
struct Actor { FVector GetActorLocation() { return {0, 0, 100}; } };
struct Component {
  FVector Velocity;
  float Bounciness = 0.6f, Friction = 0.2f;
  void AddForce(FVector) {}
};
struct Floats2 { float x, y; };
struct Capitals2 { double X, Y; };
"""


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    unreal = export("cpp", UNREAL, True)
    example = example_in(unreal)
    launch = example.launch.replace("Movement->Velocity =", "put(count); Movement->Velocity =")
    main = f"""
        show([] {{
          Actor actor, *Projectile = &actor;
          Component component, *Movement = &component;
          UPrimitiveComponent floor, *Solids[] = {{&floor}};
          const FVector target(2000, 500, 300), velocity(900, 0, 0);
          const double speed = 3000, radius = 10;
          const int before = allocations;
          {launch}\n{example.bounce}\n{example.push}
          put(Movement->Velocity); put(path[counts.points - 1].Z); put(counts.contacts);
          put(allocations - before);
        }});
        const auto low = [](auto zero) {{
          const plain::Ballistics<decltype(zero)> ballistics(0.02, 0.5, {{0, -9.81}});
          return plain::Vec(ballistics.aim(zero, {{20, 3}}, 30).front().velocity);
        }};
        show([&] {{
          for (auto v : {{low(Floats2()), low(Capitals2()), low(Vector()),
                         low(std::array<float, 2>()), low(std::array<double, 3>())}}) {{
            put(v.x); put(v.y); put(v.z);
          }}
        }});"""
    plain = export("cpp", Physics()).replace("projectile_sandbox", "plain")
    files = {"a.hpp": STAND_INS, "unreal.hpp": unreal, "plain.hpp": plain}
    return run("cpp", tmp_path_factory.mktemp("cpp"), files, main)


def test_the_unreal_example_aims_bounces_and_allocates_nothing(ran):
    _, *velocity, last_height, contacts, allocations = ran[0]
    assert velocity == pytest.approx(aim(UNREAL, (0, 0, 100), (2000, 500, 300), 3000)[0].velocity)
    assert (last_height, contacts, allocations) == (pytest.approx(10, abs=1e-3), 4, 0)


def test_any_usual_vector_type_serves(ran):
    expected = np.append(aim(Physics(drag=0.5), (0, 0), (20, 3), 30)[0].velocity, 0)
    assert ran[1] == pytest.approx(np.tile(expected, 5), abs=1e-5)


def test_the_example_hits_in_box2d_and_bad_input_asserts(tmp_path):
    need(Path("/usr/include/box2d/box2d.h").exists(), "libbox2d-dev")
    text = export("cpp", BOX2D)
    example = example_in(text)
    (tmp_path / "ballistics.hpp").write_text(text)
    (tmp_path / "main.cpp").write_text(
        f"""#include <box2d/box2d.h>
        #include <cstdio>
        #include "ballistics.hpp"
        int main(int words, char**) {{
          b2World world({{0, -9.81f}});
          b2BodyDef ball;
          ball.type = b2_dynamicBody;
          ball.linearDamping = 0.2f;
          b2Body* body = world.CreateBody(&ball);
          b2CircleShape circle;
          circle.m_radius = 0.5f;
          body->CreateFixture(&circle, 9);
          const b2Vec2 target(25, 4);
          const float speed = words > 1 ? -30 : 30;
          {example.launch}
          for (int n = 0; n < shots.front().steps; n++) {{
            {example.push}
            world.Step(1 / 60.0f, 8, 3);
            std::printf("%f %f\\n", body->GetPosition().x, body->GetPosition().y);
          }}
        }}"""
    )
    call(tmp_path, "g++", "-std=c++17", "main.cpp", "-lbox2d", "-o", "main")
    flown = np.loadtxt(call(tmp_path, str(tmp_path / "main")).splitlines())
    assert nearest_pass(flown[-2:], (25, 4)) < 1e-3
    refused = subprocess.run(
        [tmp_path / "main", "bad"], capture_output=True, text=True, cwd=tmp_path
    )
    assert refused.returncode != 0
    assert "speed must be 0 or more" in refused.stderr
