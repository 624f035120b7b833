"""The exported aim, against ballistic-solver (C++): both arcs with quadratic drag, nothing cached.

Each program reads targets and speeds, and prints its best round's time and every shot's velocity.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from sandbox import Physics, predict
from sandbox.export.code import LANGUAGES, export
from tests.support import ROOT

PHYSICS, GOAL, COUNT, ROUNDS = Physics(quadratic_drag=0.01), 4, 200, 15
PROGRAMS = Path(__file__).with_name("exported_programs")
COMMANDS = {
    "cpp": ["g++ -std=c++17 -O2 main.cpp -o main", "./main"],
    "csharp": ["mcs -optimize -out:main.exe Main.cs Ballistics.cs UnityEngine.cs", "mono main.exe"],
    "javascript": ["node main.js"],
    "python": [f"{sys.executable} main.py"],
}


def run(random):
    try:
        import ballistic_solver
    except ImportError:
        raise SystemExit('The peer is missing: pip install ".[bench]"') from None
    for name, motion in (("still", 0), ("3D and moving", 1)):
        distance, bearing = random.uniform((10, 0), (45, 2 * np.pi * motion), (COUNT, 2)).T
        height = random.uniform(-3, 5, COUNT)
        targets = np.column_stack([distance * np.cos(bearing), height, distance * np.sin(bearing)])
        drifts = random.uniform(-3, 3, (COUNT, 3)) * (1, 0.3, 1) * motion
        jobs = np.column_stack([targets, drifts, 30 + random.random(COUNT)])
        for language, commands in COMMANDS.items():
            if not shutil.which(commands[0].split()[0]):
                print(f"  {commands[0].split()[0]} is not installed")
                continue
            ours, shots = _exported(language, jobs)
            peer, successes = _peer(ballistic_solver, jobs)
            _check(jobs, shots, successes)
            verdict = f"goal {GOAL}x {'met' if peer >= GOAL * ours else 'MISSED'}"
            print(
                f"  {f'exported {LANGUAGES[language].title}, {name}':54} {ours:9.2f} us  "
                f"peer {peer:9.1f} us {peer / ours:7.2f}x  {verdict * (language == 'cpp')}"
            )


def _exported(language, jobs):
    with TemporaryDirectory() as folder:
        shutil.copytree(PROGRAMS, folder, dirs_exist_ok=True)
        shutil.copy(ROOT / "tests/export/UnityEngine.cs", folder)
        Path(folder, "package.json").write_text('{"type": "module"}')
        Path(folder, LANGUAGES[language].file_name).write_text(export(language, PHYSICS))
        np.savetxt(Path(folder, "jobs.txt"), jobs)
        for command in COMMANDS[language]:
            output = subprocess.check_output(command.split(), cwd=folder, text=True)
    best, *shots = output.splitlines()
    return float(best) / len(jobs) * 1e6, np.loadtxt(shots)


def _peer(solver, jobs):
    """It is called through its Python binding, and its z is up."""
    settings = solver.params_preset("precise")
    settings.g = 9.81
    rows = [(row[:3], row[3:6], row[6]) for row in jobs[:, [0, 2, 1, 3, 5, 4, 6]].tolist()]
    seconds = []
    for _ in range(ROUNDS):
        start = process_time()
        successes = [
            solver.solve(*row, PHYSICS.quadratic_drag, arc, settings)["success"]
            for row in rows
            for arc in (solver.ArcMode.Low, solver.ArcMode.High)
        ]
        seconds.append(process_time() - start)
    return min(seconds) / len(jobs) * 1e6, sum(successes)


def _check(jobs, shots, successes):
    """Every shot hits, and there are as many as the peer's, but for the very edge of reach."""
    assert len(shots) > 0.97 * successes
    for job, *velocity, time in shots:
        target, drift = jobs[int(job), :6].reshape(2, 3)
        reached = predict(PHYSICS, (0, 0, 0), velocity, 0).position_at(time)
        assert np.linalg.norm(reached - target - drift * time) < 1e-4  # C# gives float32.
