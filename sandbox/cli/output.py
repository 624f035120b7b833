"""How the commands print. Plain ASCII, which every terminal and pipe takes."""

import json
from collections.abc import Iterable, Sequence

from sandbox.engines.physics import Physics
from sandbox.scenes.units import tick_of


def print_json(document: object) -> None:
    print(json.dumps(document, allow_nan=False, default=lambda array: array.tolist()))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def show_vector(parts: Iterable[float]) -> str:
    return f"({', '.join(f'{round(part, 9) + 0.0:.7g}' for part in parts)})"


def show_settings(physics: Physics, model: str) -> str:
    """`physics` must be `sized`, so that this shows the gravity that was used."""
    parts = [physics.name, f"dt {physics.dt:.6g}", f"gravity {show_vector(gravity_used(physics))}"]
    if "drag" in physics.rule.mentions:
        drag = physics.drag
        parts.append(f"drag {show_vector(drag) if isinstance(drag, tuple) else f'{drag:g}'}")
    if physics.added_drag:
        parts[-1] += f" + the project's {physics.added_drag:g}"
    if physics.quadratic_drag:
        parts.append(f"quadratic drag {physics.quadratic_drag:g}")
    if physics.wind:
        parts.append(f"wind {show_vector(physics.wind)}")
    return "\n".join(
        [f"{', '.join(parts)}; {model} model", *map("Note: {}.".format, notes(physics))]
    )


def gravity_used(physics: Physics) -> tuple[float, ...]:
    return physics.gravity_or_default[: physics.dimensions or 2]


def notes(physics: Physics) -> list[str]:
    """What someone who typed these settings may not expect."""
    preset = physics.preset
    found = [preset.caution] if preset.caution else []
    if preset.tick != 1:
        found.append(f"time is counted in ticks of 1/{1 / preset.tick:g} s")
    elif tick_of(physics) != 1:
        found.append("the step never reads dt, so time is counted in steps")
    if physics.step is not None and physics.drag and "drag" not in physics.rule.mentions:
        found.append("the step never reads drag, so that has no effect")
    if any(physics.wind or ()) and not any(physics.air_velocity):
        found.append("wind acts through quadratic drag, which is 0, so it has no effect")
    return found


def aims_down(physics: Physics, angle: float) -> str:
    """For a positive angle, where gravity runs along the positive axis."""
    axis = "xyz"[physics.vertical]
    return f"{axis} points down here, so {angle:g} aims down; for up, give --angle {-angle:g}"
