import ast
import subprocess
import sys

import pytest

from tests.support import ROOT

# Each layer may import the layers above it, and these packages.
LAYERS = [
    (["resources", "files", "numeric"], {"numpy"}),
    (["arguments"], {"numpy"}),
    (["engines"], {"numpy"}),
    (["ballistics"], {"numpy"}),
    (["aiming"], {"numpy"}),
    (["scenes"], {"numpy", "tomlkit"}),
    (["world"], {"numpy", "pymunk"}),
    (["export", "diagnosis"], {"numpy"}),
    (["play"], {"numpy", "platformdirs", "filelock"}),
    (["window"], {"numpy", "pygame"}),
    (["cli"], {"numpy", "pygame"}),
]
ALLOWED = {
    part: packages | {above for parts, _ in LAYERS[:depth] for above in parts}
    for depth, (parts, packages) in enumerate(LAYERS)
    for part in parts
}
PARTS = {path.stem for path in (ROOT / "sandbox").iterdir() if not path.stem.startswith("_")}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("part", sorted(PARTS - {"py"}))
def test_imports_run_one_way(part):
    paths = [*ROOT.glob(f"sandbox/{part}/**/*.py"), *ROOT.glob(f"sandbox/{part}.py")]
    used = {name.removeprefix("sandbox.").split(".")[0] for path in paths for name in imports(path)}
    assert paths
    assert used - sys.stdlib_module_names - {part} <= ALLOWED[part]


def test_predict_and_aim_load_neither_pygame_nor_pymunk():
    program = (
        "import sys, sandbox.cli as cli\n"
        "cli.main('predict --velocity 1,1'.split())\n"
        "cli.main('aim --target 1,1 --speed 9'.split())\n"
        "assert not {'pygame', 'pymunk'} & set(sys.modules)\n"
        "from sandbox import *\n"
        "assert 'pygame' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
