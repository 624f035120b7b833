"""Runs a program in each language. Each line that it prints after "=" is read as JSON."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
TIMEOUT = 120  # Godot hangs on a run-time error.
STRICT_CPP = ("-std=c++17", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic", "-Werror")


def run(language, folder, files, main):
    """`main` is the body of the program. It can call `show` on a list of vectors and numbers."""
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    output = _RUNNERS[language](folder, main)
    answers = [json.loads(line[1:]) for line in output.splitlines() if line.startswith("=")]
    assert answers, output
    return answers


def call(folder, program, *arguments):
    need(shutil.which(program), program)
    try:
        done = subprocess.run(
            [program, *arguments], cwd=folder, capture_output=True, text=True, timeout=TIMEOUT
        )
    except subprocess.TimeoutExpired as hang:
        pytest.fail(f"{program} hung after {hang.stderr}")
    output = done.stdout + done.stderr
    assert done.returncode == 0, output
    assert "SCRIPT ERROR" not in output, output  # Godot exits 0 on a parse error.
    return output


def link_npm_packages(folder):
    packages = HERE / "node_modules"
    need(packages.exists(), "tests/export/node_modules")
    (folder / "node_modules").symlink_to(packages)


def need(is_there, name):
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def _node(folder, main):
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "main.js").write_text(
        """const parts = (v) => ("x" in Object(v) ? [v.x, v.y, ...("z" in v ? [v.z] : [])] : v);
        const show = (values) => console.log("=" + JSON.stringify(values.flatMap(parts)));
        """
        + main
    )
    return call(folder, "node", "main.js")


def _python(folder, main):
    (folder / "main.py").write_text(
        "def show(values):\n"
        "    rows = (value if hasattr(value, '__len__') else [value] for value in values)\n"
        "    print('=', [part for row in rows for part in row])\n" + main
    )
    return call(folder, sys.executable, "main.py")


def _mono(folder, main):
    shutil.copy(HERE / "UnityEngine.cs", folder)
    (folder / "Main.cs").write_text(
        """using System; using System.Linq; using System.Collections.Generic; using UnityEngine;
        using ProjectileSandbox;
        namespace ProjectileSandbox { }
        static class Program {
            static string Text(object value) => value is Vector3 v
                ? FormattableString.Invariant($"{v.x:R},{v.y:R},{v.z:R}")
                : value is Vector2 flat ? Text((Vector3)flat)
                : FormattableString.Invariant($"{value}");
            static void show(System.Collections.IEnumerable values) =>
                Console.WriteLine($"=[{string.Join(",", values.Cast<object>().Select(Text))}]");
            static void Main() {"""
        + main
        + "}}"
    )
    sources = (path.name for path in folder.glob("*.cs"))
    # An example may leave a variable unused.
    call(folder, "mcs", "-optimize", "-warnaserror", "-nowarn:219", "-out:main.exe", *sources)
    return call(folder, "mono", "main.exe")


def _gcc(folder, main):
    headers = "".join(f'#include "{path.name}"\n' for path in sorted(folder.glob("*.hpp")))
    (folder / "main.cpp").write_text(
        headers
        + r"""#include <cstdio>
        struct Vector { double x, y, z; };
        const char* comma = "";
        void put(double value) { std::printf("%s%.17g", comma, value); comma = ","; }
        void put(projectile_sandbox::Vec v) { put(v.x); put(v.y); put(v.z); }
        template <class Body> void show(Body body) {
          std::printf("=["); comma = ""; body(); std::printf("]\n");
        }
        int main() {"""
        + main
        + "}"
    )
    call(folder, "g++", *STRICT_CPP, "main.cpp", "-o", "main")
    return call(folder, str(folder / "main"))


def _godot(folder, main):
    (folder / "project.godot").write_text(
        'config_version=4\n[physics]\n3d/physics_engine="GodotPhysics"\n'
    )
    (folder / "main.gd").write_text(
        """extends SceneTree
func show(values):
\tvar texts = PoolStringArray()
\tfor v in values:
\t\tfor part in [v.x, v.y, v.z] if v is Vector3 else [v.x, v.y] if v is Vector2 else [v]:
\t\t\ttexts.append("%.9f" % part)
\tprint("=[", texts.join(","), "]")
"""
        + main
    )
    return call(folder, "godot3-server", "--path", ".", "--fixed-fps", "60", "-s", "main.gd")


_RUNNERS = {
    "javascript": _node,
    "python": _python,
    "csharp": _mono,
    "cpp": _gcc,
    "gdscript": _godot,
}
