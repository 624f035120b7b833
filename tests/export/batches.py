"""Makes many calls to many exported files in one process, as starting one is the slow part."""

import tomllib
from string import Template
from typing import NamedTuple

import numpy as np

from sandbox import Physics
from sandbox.export.code import LANGUAGES, export
from sandbox.export.languages.families import camel
from sandbox.export.settings import settings_of
from tests.export.runtimes import HERE, run

_CALLS = tomllib.loads((HERE / "calls.toml").read_text())


class Call(NamedTuple):
    kind: str
    file: Physics  # As exported.
    physics: Physics  # As given at run time.
    given: dict


def answers(language, folder, calls, bounces=False):
    """For each call, what it printed, with every vector as long as those that it was given."""
    names = {
        file: f"file{place}" for place, file in enumerate(dict.fromkeys(c.file for c in calls))
    }
    files = {name: export(language, file, bounces) for file, name in names.items()}
    main = "\n".join(_statement(language, call, names[call.file]) for call in calls)
    if language == "javascript":
        main = "".join(f'import * as {name} from "./{name}.js";\n' for name in files) + main
    elif language == "python":
        main = f"import {', '.join(files)}\n{main}"
    elif language == "gdscript":
        main = f"{_CALLS[language]['start']}{main}\n\tquit()\n"
    else:  # Each in a namespace of its own.
        own = "ProjectileSandbox" if language == "csharp" else "projectile_sandbox"
        files = {name: text.replace(own, name) for name, text in files.items()}
        if language == "cpp":
            files["file0"] += "namespace projectile_sandbox = file0;\n"
    suffix = LANGUAGES[language].file_name.partition(".")[2]
    results = run(
        language, folder, {f"{name}.{suffix}": text for name, text in files.items()}, main
    )
    return [_rows(language, call, flat) for call, flat in zip(calls, results, strict=True)]


def _statement(language, call, file):
    values = {name: _literal(language, value) for name, value in call.given.items()}
    settings = {name: _literal(language, value) for name, value in settings_of(call.physics)}
    if language == "javascript":
        if "drag_y" in settings:
            settings["drag"] = f"[{settings['drag']}, {settings.pop('drag_y')}]"
        settings = {name: f"{camel(name)}: {value}" for name, value in settings.items()}
    text = Template(f"{_CALLS[language]['new']}\n{_CALLS[language][call.kind]}")
    return text.substitute(values, file=file, settings=", ".join(settings.values()))


def _literal(language, value):
    if isinstance(value, list):  # Of steps.
        return f"{{{str(value)[1:-1]}}}" if language in ("csharp", "cpp") else str(value)
    if np.isscalar(value):
        return repr(value)
    parts = [repr(float(part)) for part in value]
    return {
        "csharp": f"new Vector{len(parts)}({'f, '.join(parts)}f)",
        "cpp": f"Vector{{{', '.join([*parts, '0'][:3])}}}",
        "gdscript": f"Vector{len(parts)}({', '.join(parts)})",
    }.get(language, f"[{', '.join(parts)}]")


def _rows(language, call, flat):
    size = len(call.given["velocity" if "velocity" in call.given else "origin"])
    printed = 3 if language in ("csharp", "cpp") else size
    if call.kind != "aim":
        return np.reshape(flat, (-1, printed))[:, :size]
    shots = np.reshape(flat, (-1, 2 * printed + 1))
    return [(shot[:size], shot[printed : printed + size], shot[-1]) for shot in shots]
