"""Reading and diagnosing a log, from its text to the verdict. The goal is 10,000 rows a second."""

from dataclasses import replace
from time import perf_counter

import numpy as np

from sandbox import Physics, diagnose, port, predict, read_log

UNITY_LINE = "({:.4f}, {:.4f}, {:.4f})\nUnityEngine.Debug:Log (object)\nBall:FixedUpdate ()\n"


def run(random):
    print(f"  {'':36} {'150 rows':>9} {'10,000 rows':>12}")
    linear = Physics(drag=0.1)
    quadratic = replace(linear, quadratic_drag=0.002)
    for name, truth, belief, wobble, cause in [
        ("a match", linear, linear, 0, None),
        ("a wrong drag", linear, replace(linear, drag=0.2), 0, "drag"),
        ("quadratic drag, not believed", quadratic, linear, 0, "quadratic_drag"),
        ("a match with quadratic drag", quadratic, quadratic, 0, None),
        ("nothing fits", linear, linear, 0.1, "unknown"),
        ("no beliefs", linear, None, 0, None),
    ]:
        seconds = []
        for rows in (150, 10_000):
            flight = predict(truth, (0, 1, 0), random.uniform(10, 40, 3), rows - 1)
            positions = flight.positions + wobble * np.sin(3 * flight.times)[:, None]
            text = "\n".join(UNITY_LINE.format(*row) for row in positions)
            start = perf_counter()
            found = diagnose(read_log(text), belief)
            seconds.append(perf_counter() - start)
            assert found.cause == cause
        print(f"  {name:36} {seconds[0]:7.3f} s {seconds[1]:10.3f} s")
    for name, physics in [("port, exact", linear), ("port, best fit", quadratic)]:
        start = perf_counter()
        port(physics, (0, 0), random.uniform(10, 40, 2), "godot")
        print(f"  {name:36} {perf_counter() - start:7.3f} s")
