"""Writes the line and the aim as one file, in the language of the user's game.

`program` reads the shared arithmetic of assets/export/rules, and adds the step (`stepping`) and the
contact rule (`bouncing`). `printing` and `languages` write those into assets/export/templates.
"""

from sandbox.arguments import choice
from sandbox.engines.physics import Physics
from sandbox.export.bouncing import Bouncing
from sandbox.export.header import force_note, header
from sandbox.export.languages.cpp import Cpp
from sandbox.export.languages.csharp import CSharp
from sandbox.export.languages.gdscript import GDScript
from sandbox.export.languages.javascript import JavaScript
from sandbox.export.languages.python import Python
from sandbox.export.printing import Printer
from sandbox.export.program import Program
from sandbox.export.settings import as_exported
from sandbox.export.templates import asset, filled, wrapped

LANGUAGES: dict[str, type[Printer]] = {
    "csharp": CSharp,
    "gdscript": GDScript,
    "javascript": JavaScript,
    "cpp": Cpp,
    "python": Python,
}
_OTHER_NAMES = {
    **dict.fromkeys(("c#", "cs"), "csharp"),
    **dict.fromkeys(("js", "typescript", "ts"), "javascript"),
    "gd": "gdscript",
    "c++": "cpp",
    "py": "python",
}


def export(language: str, physics: Physics, bounces: bool = False) -> str:
    """With `bounces`, the file also has the line that stops or bounces at the game's colliders."""
    meant = _OTHER_NAMES.get(str(language).strip().lower(), language)
    language = choice("language", meant, LANGUAGES)
    printer_type, physics = LANGUAGES[language], as_exported(physics)
    program = Program(
        physics,
        printer_type.has_single_precision,
        printer_type.has_launch_force,
        Bouncing(physics) if bounces else None,
    )
    printer = printer_type(program)
    values = program.values | printer.values() | {"header": header(language, printer)}
    if values["launch_force"]:
        values["force_note"] = force_note(physics)
    template = asset(f"templates/{printer.file_name}.txt")
    lines, laid_out = [], set(template.splitlines())
    for line in filled(template, values).splitlines():
        lines += [line] if line in laid_out else wrapped(line, printer.indent, printer.width)
    return "\n".join([*lines, ""])
