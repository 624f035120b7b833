import json

import pytest

from sandbox import Physics
from tests.support import fired


@pytest.mark.parametrize("way", ["--speed 30", "--time 3", "--apex 6", "--angle 120"])
def test_aims_answers_hit(run, way):
    status, out, _ = run(f"aim --target -20,5 --drag 0.5 --json {way}")
    solutions = json.loads(out)["solutions"]
    assert (status, len(solutions)) == (0, 2 if "speed" in way else 1)
    for shot in solutions:
        assert fired(Physics(drag=0.5), (0, 0), shot["velocity"], shot["time"]) == pytest.approx(
            (-20, 5)
        )


def test_aim_out_of_reach_says_what_it_would_take(run):
    status, out, _ = run("aim --target 38,0 --speed 30 --drag 0.5")
    assert status == 1
    assert all(figure in out for figure in ("30.5293", "37.0777", "32.476"))
    assert (
        json.loads(run("aim --target 0,99 --speed 30 --json")[1])["greatest_range"]["height"] == 0
    )
