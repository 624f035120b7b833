"""The comment at the head of a file: what it is for, its units, and an example for its engine."""

import math
import textwrap
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from string import Template

from sandbox.engines.physics import Physics
from sandbox.export.printing import Printer
from sandbox.export.templates import WIDTH, asset, wrapped

_UNREAL_PROJECTILE = (
    "this is for a ProjectileMovementComponent; Simulate Physics needs the preset unreal"
)


def header(language: str, printer: Printer) -> str:
    width = WIDTH - len(printer.comment) - 1
    lines = [line for note in _notes(printer) for line in textwrap.wrap(note, width) or [""]]
    lines += ["", *(f"  {line}" for line in _example(language, printer))]
    return "\n".join(f"{printer.comment} {line}".rstrip() for line in lines)


def caution(physics: Physics) -> str:
    """Where another preset is easily meant."""
    is_projectile = physics.engine == "unreal-projectile" and physics.step is None
    return _UNREAL_PROJECTILE if is_projectile else physics.preset.caution


def force_note(physics: Physics) -> str:
    # A force stands in for a velocity only if it gives the same move and the same next velocity.
    damped = replace(physics, dt=0.02, drag=physics.preset.drag_unit.from_rate(0.1))
    a, b, c, d = damped.linear_step or (0, 0, 0, 0)
    if math.isclose(a * d, b * c):
        return "The force that, in one step, launches a body at rest."
    return "The force that gives this velocity in one step. It misses the line: set the velocity."


def _notes(printer: Printer) -> Iterator[str]:
    physics, values = printer.program.physics, printer.program.values
    preset = physics.preset
    if physics.step is None:
        yield f"Aim lines and firing solutions that match the steps of {preset.title}."
        yield f'Exported by Projectile Sandbox, preset "{physics.engine}".'
        yield f"Evidence: {preset.evidence}."
    else:
        yield "Aim lines and firing solutions that match your own step, which is below."
        yield "Exported by Projectile Sandbox."
    if caution(physics):
        yield f"NOTE: {caution(physics)}."
    yield ""
    yield _gravity_note(printer)
    if physics.dimensions == 2 and preset.gravity_3d:
        yield f"In 3D the engine's own is {_shown(preset.gravity_3d)}."
    if preset.tick != 1:
        yield f"Time is in ticks of 1/{1 / preset.tick:g} s, and velocities are per tick."
    if values.get("drag") and physics.step is None:
        yield f"drag is {preset.drag_meaning}."
    if values["air_drag"]:
        name = printer.cased("quadratic_drag")
        yield f"`{name}` is q in the acceleration -q*|u|*u, with u = v - wind."
    if values["speed_limit"]:
        yield "The line and the aim obey the speed limit, as the engine does."
    if not printer.program.bouncing:
        yield "For a line that stops or bounces at colliders, export with --bounces."
    elif physics.stand_in:
        yield f"Bounces are ideal: {physics.stand_in}."
    if values.get("depends_on_size"):
        yield f"The ball is {physics.dimensions}D: {values['wrong_size']}."


def _gravity_note(printer: Printer) -> str:
    physics = printer.program.physics
    [gravity] = (it.value for it in printer.program.settings if it.name == "gravity")
    assert isinstance(gravity, tuple)
    shown = f"Gravity here is {_shown(gravity)}"
    if "g" not in physics.rule.mentions:
        return f"{shown}. The step has its own, so this only says which way is down."
    if physics.preset.gravity_scale != 1:
        return f"{shown}, as engine.gravity has it."
    return f"{shown}. It includes any constant force, divided by the mass."


def _shown(vector: tuple[float, ...]) -> str:
    return f"({', '.join(f'{part + 0.0:g}' for part in vector)})"


def _example(language: str, printer: Printer) -> list[str]:
    physics, has_air_drag = printer.program.physics, printer.program.values["air_drag"]
    tables = tomllib.loads(asset("examples.toml"))[language]
    frame, bounces, other = (tables.pop(key) for key in ("frame", "bounces", "other"))
    chosen = other
    names = {physics.engine, f"{physics.engine} {physics.dimensions}D"}
    if physics.step is None:
        chosen = next((it for it in tables.values() if names & set(it["engines"])), chosen)
    [margin] = (line.removesuffix("$launch") for line in frame.splitlines() if "$launch" in line)
    launch = Template(chosen["launch"]).substitute(size=physics.dimensions)
    bouncing = printer.program.bouncing
    calls = {"aim": True, "bounceLine": bouncing, "dragForce": has_air_drag, "linePoints": True}
    text = Template(frame).substitute(
        chosen,
        launch=launch.replace("\n", f"\n{margin}"),
        arguments=printer.arguments(),
        classes="Ballistics, Surface" if bouncing else "Ballistics",
        imports=", ".join(name for name, is_used in calls.items() if is_used),
    )
    lines = text.splitlines()
    if "setup" in chosen:
        start = lines.index("") + 1 if "" in lines else 0
        lines[start:start] = chosen["setup"].splitlines()
    if bouncing:
        query = Template(chosen.get("query", other["query"])).substitute(chosen)
        lines += ["", *Template(bounces).substitute(chosen, query=query.strip()).splitlines()]
    if has_air_drag:
        lines += ["", f"{printer.comment} Before each physics step:", *chosen["push"].splitlines()]
    return [part for line in lines for part in wrapped(line, margin, printer.width - 5)]
