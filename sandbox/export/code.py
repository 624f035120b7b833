"""Writes the line and the aim as one file of C#, GDScript or JavaScript.

The templates know no engine. The step in each is the engine's rule from `engines.rules`,
translated statement by statement.
"""

import math
import re
from dataclasses import dataclass, replace
from string import Template

from sandbox.arguments import choice
from sandbox.engines.physics import Physics
from sandbox.engines.rules.linearity import treats_directions_alike
from sandbox.resources import ASSETS


@dataclass(frozen=True)
class Language:
    title: str
    file_name: str
    margin: str  # Before each line of the step's body.
    indent: str
    end: str
    declare: str
    loop: tuple[str, ...]  # The lines before a loop's body.
    loop_end: tuple[str, ...]
    functions: dict[str, str]
    vector: str
    real: str = ""  # The suffix of a literal.


LANGUAGES = {
    "csharp": Language(
        "C#",
        "Ballistics.cs",
        margin=" " * 8,
        indent=" " * 4,
        end=";",
        declare="double",
        loop=("for (int i = 0; i < n; i++)", "{"),
        loop_end=("}",),
        functions={"max": "Math.Max", "pow": "Math.Pow"},
        vector="new Vector3({parts})",
        real="f",
    ),
    "gdscript": Language(
        "GDScript",
        "ballistics.gd",
        margin="\t",
        indent="\t",
        end="",
        declare="var",
        loop=("for _i in range(n):",),
        loop_end=(),
        functions={"max": "_max"},
        vector="Vector{size}({parts})",
    ),
    "javascript": Language(
        "JavaScript",
        "ballistics.js",
        margin="  ",
        indent="  ",
        end=";",
        declare="const",
        loop=("for (let i = 0; i < n; i++) {",),
        loop_end=("}",),
        functions={"max": "Math.max", "pow": "Math.pow"},
        vector="[{parts}]",
    ),
}


def export(language: str, physics: Physics) -> str:
    syntax = LANGUAGES[choice("language", language, LANGUAGES)]
    if physics.quadratic_drag:
        raise ValueError(
            "cannot export quadratic drag: the exported code is the closed form, and quadratic "
            "drag has none. Set it to 0"
        )
    if physics.step is not None or not treats_directions_alike(physics.rule):
        raise ValueError(f"cannot export {physics.name}: the exported code is the closed form")
    preset = physics.preset
    gravity = physics.acceleration[: physics.dimensions or 2]
    parts = ", ".join(f"{part + 0.0:.9g}{syntax.real}" for part in gravity)
    template = Template((ASSETS / "export" / syntax.file_name).read_text(encoding="utf-8"))
    return template.substitute(
        title=preset.title,
        engine=physics.engine,
        evidence=preset.evidence,
        drag_meaning=preset.drag_meaning,
        limit=describe_limit(physics),
        force_note=_force_note(physics),
        dt=f"{physics.dt!r}{syntax.real}",
        drag=f"{physics.drag!r}{syntax.real}",
        gravity=syntax.vector.format(size=len(gravity), parts=parts),
        step=_step_body(syntax, physics),
    )


def describe_limit(physics: Physics) -> str:
    if physics.max_speed is None and physics.preset.max_travel < math.inf:
        return f"{physics.preset.max_travel:g} units a step"
    return "none" if physics.speed_limit == math.inf else f"{physics.speed_limit:g} units/s"


def _force_note(physics: Physics) -> str:
    # A force stands in for a velocity only if it gives the same move and the same next velocity.
    a, b, c, d = replace(
        physics, dt=0.02, drag=physics.preset.drag_unit.from_rate(0.1)
    ).linear_step or (0, 0, 0, 0)
    if math.isclose(a * d, b * c):
        return "The flight is the same as from setting the velocity."
    return "On this engine that only comes close: set the velocity, or use an impulse."


def _step_body(syntax: Language, physics: Physics) -> str:
    lines, margin = list[str](), ""
    for part in re.findall(r"for .*?\{|\}|[^;{} ][^;{}]*[^;{} ]", physics.step_text):
        if part.startswith("for "):
            lines += [_statement(syntax, f"n = {physics.substeps}"), *syntax.loop]
            margin = syntax.indent
        elif part == "}":
            lines, margin = [*lines, *syntax.loop_end], ""
        else:
            lines.append(margin + _statement(syntax, part))
    return "\n".join(syntax.margin + line for line in lines)


def _statement(syntax: Language, python: str) -> str:
    text = re.sub(r"\w+(?=\()", lambda call: syntax.functions.get(call[0], call[0]), python)
    is_new = python.split()[0] not in ("x", "v", "drag")
    return f"{syntax.declare} " * is_new + text + syntax.end
