"""Makes the exported `step` function from the engine's rule, or from the user's."""

import re
from dataclasses import replace

from sandbox.engines.physics import Physics
from sandbox.engines.rules.step import SETTINGS, G, V, X, body_of, step_rule
from sandbox.engines.rules.syntax import (
    Assign,
    Call,
    Function,
    Name,
    Return,
    Rule,
    Statement,
    parts_in,
    rewritten,
    statements_in,
    with_parts,
)
from sandbox.engines.whole_step import whole_step

_BODY, _DRAG = Name("body", "Body"), Name("drag", "number")
_KEEPS_LINEAR = ("+", "-", "*", "/", "negate", "choose")


def engine_step(physics: Physics) -> Rule:
    """Without quadratic drag, which the export keeps apart for the game to call too."""
    step = whole_step(physics.preset.step, physics.substeps, has_limit=physics.has_speed_limit)
    return step_rule(_without_dead_lines(body_of(step)))


def is_closed(physics: Physics) -> bool:
    """Whether the step is linear for every drag and dt, as those can change at run time."""
    step = engine_step(physics)
    on_vectors = (
        part.function
        for part in step.parts
        if isinstance(part, Call) and any(it.kind == "vector" for it in (part, *part.arguments))
    )
    is_linear = all(function in _KEEPS_LINEAR for function in on_vectors)
    return is_linear and "wind" not in step.mentions and physics.linear_step is not None


def step_function(physics: Physics, numbers: list[str]) -> Function:
    """`step(x, v, g, dt, …)` along one axis if it `is_closed`, or else `step(body, g)`."""
    body = body_of(engine_step(physics))
    if physics.step is not None:
        body = _with_safe_names(body)
    if physics.preset.project_drag is not None:
        damping = Name("damping", "number")
        total = Call("+", (_DRAG, Name("PROJECT_DRAG", "number")), "number")
        body = (Assign((damping,), total, ""), *_renamed(body, {"drag": damping.name}))
    doc = "The engine's step" if physics.step is None else "Your step"
    if is_closed(physics):
        x, v, g = (Name(name, "number") for name in "xvg")
        body = (*_renamed(body, {}, along_one_axis=True), Return((x, v)))
        parameters = (x, v, g, *(Name(name, "number") for name in numbers))
        return Function("step", parameters, body, "number number", f"{doc}, along one axis.")
    start = [Assign((part,), Call(f".{part.name}", (_BODY,), "vector"), "") for part in (X, V)]
    if physics.quadratic_drag:
        start.append(Assign((G,), Call("with_air_drag", (G, V), "vector"), ""))
    body = (*start, *body, Return((Call("Body", (X, V), "Body"),)))
    return Function("step", (_BODY, G), body, "Body", f"{doc}.")


def _without_dead_lines(body: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """Compilers warn of a variable that is never read, and many builds stop at a warning."""
    read = {X, V, *parts_in(body)}

    def kept(line: Statement) -> tuple[Statement, ...]:
        return () if isinstance(line, Assign) and line.targets[0] not in read else (line,)

    pruned = rewritten(body, kept)
    return body if pruned == body else _without_dead_lines(pruned)


def _with_safe_names(body: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """No list of keywords, macros and built-ins is ever complete, so the user's names all get a
    prefix. A setting that the step changes gets a copy, which lasts for that step alone."""
    names: dict[str, str] = {}
    copies = []
    for line in statements_in(body):
        if isinstance(line, Assign) and (old := line.targets[0]).name not in (*names, *"xvg"):
            words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+\d*", old.name.removeprefix("own_"))
            new = "_".join(["my", *(words or ["value"])]).lower()
            names[old.name] = f"my{len(names)}{new[2:]}" if new in names.values() else new
            if old.name in SETTINGS:
                copies.append(Assign((Name(names[old.name], old.kind),), old, ""))
    return (*copies, *_renamed(body, names))


def _renamed(
    body: tuple[Statement, ...], names: dict[str, str], along_one_axis: bool = False
) -> tuple[Statement, ...]:
    def change(part: Name | Call) -> Name | Call:
        if along_one_axis and part.kind == "vector":
            part = replace(part, kind="number")
        return Name(names.get(part.name, part.name), part.kind) if isinstance(part, Name) else part

    return with_parts(body, change)
