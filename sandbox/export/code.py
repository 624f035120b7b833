"""Writes the line and the aim as one file, in the language of the user's game.

physics -> `program` (the step, and assets/export/rules) -> `printing` -> a template
"""

from dataclasses import replace
from pathlib import Path

from sandbox.arguments import choice
from sandbox.engines.physics import Physics, checked
from sandbox.engines.presets import ENGINES
from sandbox.export.bouncing import Bouncing
from sandbox.export.header import force_note, header
from sandbox.export.languages.cpp import Cpp
from sandbox.export.languages.csharp import CSharp
from sandbox.export.languages.gdscript import GDScript
from sandbox.export.languages.javascript import JavaScript
from sandbox.export.languages.python import Python
from sandbox.export.layout import wrapped
from sandbox.export.printing import Printer
from sandbox.export.program import Program
from sandbox.export.templates import asset, filled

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
_USUALLY_3D = {"unity", "unreal", "unreal-projectile", "godot-3d", "godot-jolt", "jolt", "rapier"}
_USUALLY_3D |= {"bullet", "cannon", "havok", "minecraft-arrow", "minecraft-thrown", "roblox"}


def export(language: str, physics: Physics, bounces: bool = False) -> str:
    """With `bounces`, the file also has the line that stops or bounces at the game's colliders."""
    language = language_named(language)
    printer_type = LANGUAGES[language]
    physics = as_exported(physics)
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
    text = filled(asset(f"templates/{printer.file_name}.txt"), values)
    return "".join(
        f"{part}\n"
        for line in text.splitlines()
        for part in wrapped(line, printer.indent, printer.width)
    )


def save(path: Path | str, text: str) -> None:
    try:
        Path(path).write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from None


def language_named(name: str) -> str:
    return choice("language", _OTHER_NAMES.get(str(name).strip().lower(), name), LANGUAGES)


def as_exported(physics: Physics) -> Physics:
    """In the engine's own numbers and, unless the settings say otherwise, its usual dimensions."""
    if checked(physics).engine == "matter" and physics.step is None:
        physics = _in_matters_units(physics)
    return physics.sized(3 if physics.engine in _USUALLY_3D and physics.step is None else 2)


def _in_matters_units(physics: Physics) -> Physics:
    own = ENGINES["matter-units"]
    frame = own.tick

    def scaled(vector: tuple[float, ...] | None, factor: float) -> tuple[float, ...] | None:
        return vector and tuple(float(f"{part * factor:.12g}") for part in vector)

    return replace(
        physics,
        engine="matter-units",
        dt=round(physics.dt / frame, 12),
        gravity=scaled(physics.gravity, frame**2 / own.gravity_scale),
        force=scaled(physics.force, frame**2 / own.force_scale),
        wind=scaled(physics.wind, frame),
        max_speed=physics.max_speed and physics.max_speed * frame,
    )
