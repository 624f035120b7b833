"""Whole commands, from a cold interpreter."""

import subprocess
import sys
from statistics import median
from time import perf_counter

from tests.support import ROOT

_LOG = "tests/diagnosis/logs/unity-console.txt"
_SCENE = "assets/scenes/5-bank-shot.toml"
# Each with the exit status that it must give.
COMMANDS = {
    "predict": ("predict --speed 30 --angle 40", 0),
    "predict, 1,000,000 steps as CSV": ("predict --velocity 9,9 --steps 1000000 --csv", 0),
    "aim": ("aim --target 30,2 --speed 30", 0),
    "aim, quadratic drag, out of reach": ("aim --target 90,2 --speed 30 --quadratic-drag 0.01", 1),
    "aim, in a scene with three bounces": (f"aim --scene {_SCENE} --speed 25", 0),
    "diagnose": (f"diagnose {_LOG} --drag 0.2", 1),
    "port": ("port --drag 0.5 --velocity 20,20 --to godot", 0),
    "export, with bounces": ("export csharp --bounces", 0),
    "engines": ("engines", 0),
    "check": ("check", 0),
}


def run(_random):
    _time("python and numpy alone", ["-c", "import numpy"], 0)
    for name, (line, status) in COMMANDS.items():
        _time(name, ["main.py", *line.split()], status)


def _time(name, arguments, status):
    seconds = []
    for _ in range(3):
        start = perf_counter()
        done = subprocess.run(
            [sys.executable, "-X", "importtime", *arguments], cwd=ROOT, capture_output=True
        )
        seconds.append(perf_counter() - start)
    assert done.returncode == status
    assert b"pygame" not in done.stderr
    print(f"  {name:54} {median(seconds):6.2f} s, without pygame")
