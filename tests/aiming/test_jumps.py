"""A step that falls faster than it rises, so that its flight jumps as the launch changes."""

import json
import math

import numpy as np
import pytest

from sandbox import Physics, aim, aim_by_time, greatest_range, simulate
from tests.support import fired, polar

STEP = "if (v.y < 0) { v += g*2.5*dt } else { v += g*dt }; x += v*dt"
FALLS_FASTER = Physics(step=STEP)


def answer(run, line):
    status, out, _ = run(["aim", "--step", STEP, "--json", *line.split()])
    return status, json.loads(out)


def test_every_flight_is_found_again_by_its_time():
    for *launch, time in [
        (10, 2, 1.48),
        *np.random.default_rng(0).uniform((2, 0, 0.2), (20, 15, 3), (100, 3)),
    ]:
        target = fired(FALLS_FASTER, (0, 0), launch, time)
        shot = aim_by_time(FALLS_FASTER, (0, 0), target, time)
        assert shot.velocity == pytest.approx(launch, abs=1e-4)


def test_the_library_does_not_call_a_near_pass_a_hit():
    assert aim_by_time(FALLS_FASTER, (0, 0), (20, 0), 1) is None
    assert [round(shot.angle) for shot in aim(FALLS_FASTER, (0, 0), (10, 0), 20)] == [81]


@pytest.mark.parametrize(
    ("x", "way", "hits", "most"),
    [(10, "--speed 20", 1, 0.0014), (20, "--time 1", 0, 0.04), (10, "--angle 9.03", 0, 0.0014)],
)
def test_the_command_gives_the_nearest_pass(run, x, way, hits, most):
    status, found = answer(run, f"--target {x},0 {way}")
    assert (status, len(found["solutions"])) == (1 - hits, hits)
    assert hits or found["cause"] == "jump"
    [near] = found["near_passes"]
    as_printed = [float(f"{part:.7g}") for part in near["velocity"]]
    miss = math.dist(fired(FALLS_FASTER, (0, 0), as_printed, near["time"]), (x, 0))
    assert near["miss"] == pytest.approx(miss, abs=1e-5)
    assert 1e-6 < miss < most


def test_just_out_of_reach_is_not_a_jump(run):
    _, found = answer(run, "--target 10,0 --speed 10.9")
    assert (found["cause"], "near_passes" in found) == (None, False)


@pytest.mark.parametrize("speed", [12, 17, 23, 31])
def test_the_greatest_range_is_not_stopped_by_a_jump(speed):
    landings = []
    for angle in range(35, 60):
        x, y = simulate(FALLS_FASTER, (0, 0), polar(speed, angle), 300).positions.T
        landings.append(np.interp(0, -y[y.argmax() :], x[y.argmax() :]))
    assert greatest_range(FALLS_FASTER, speed).distance > 0.999 * max(landings)
