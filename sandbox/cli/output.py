"""How the commands print. Plain ASCII, which every terminal and pipe takes."""

import json
from collections.abc import Iterable, Sequence

from sandbox.engines.physics import Physics


def print_json(document: object) -> None:
    print(json.dumps(document, allow_nan=False, default=lambda array: array.tolist()))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def show_vector(parts: Iterable[float]) -> str:
    return f"({', '.join(f'{round(part, 9) + 0.0:.7g}' for part in parts)})"


def show_settings(physics: Physics, model: str) -> str:
    quadratic = f", quadratic drag {physics.quadratic_drag:g}" if physics.quadratic_drag else ""
    return f"{physics.engine}, dt {physics.dt:.6g}, drag {physics.drag:g}{quadratic}; {model} model"
