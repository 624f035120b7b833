import argparse
import platform
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version

import numpy as np

PARTS = ["lines", "aiming", "exported", "diagnosis", "startup", "frames", "memory"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--seed", default="0")
    options = parser.parse_args()
    if options.only:
        import_module(f"tests.benchmarks.{options.only}").run(
            np.random.default_rng(int(options.seed))
        )
    else:
        print(
            "Python",
            platform.python_version(),
            *(f"{name} {version(name)}" for name in ("numpy", "pymunk", "pygame-ce")),
        )
        for part in PARTS:  # Each in a process of its own, so that none inherits another's memory.
            print(f"\n{part}", flush=True)
            command = [
                sys.executable,
                "-m",
                "tests.benchmarks",
                "--only",
                part,
                "--seed",
                options.seed,
            ]
            subprocess.run(command, check=True)
