"""A rule's source, as statements to show to a reader or to write out in another language."""

import ast
import inspect
from functools import cache

from sandbox.engines.physics import Physics
from sandbox.engines.rules import Rule

Statement = str | list[str]
"""An assignment, or the assignments of a loop over the substeps."""


@cache
def statements(rule: Rule) -> tuple[Statement, ...]:
    """What the rule does below the speed limit."""

    def assignments(body: list[ast.stmt]) -> list[str]:
        lines = [ast.unparse(node) for node in body if isinstance(node, ast.Assign)]
        return [line.replace("x = x +", "x +=") for line in lines if "limit(" not in line]

    function = ast.parse(inspect.getsource(rule)).body[0]
    assert isinstance(function, ast.FunctionDef)
    found: list[Statement] = []
    for node in function.body:
        found += [assignments(node.body)] if isinstance(node, ast.For) else assignments([node])
    return tuple(found)


def one_line(physics: Physics) -> str:
    """
    >>> one_line(Physics("unity"))
    'v = (v + g*dt)*max(0, 1 - drag*dt); x += v*dt'
    """
    parts = [
        part if isinstance(part, str) else f"{physics.substeps} times ({'; '.join(part)})"
        for part in statements(physics.preset.rule)
    ]
    line = "; ".join(parts).replace("dt / n", f"dt / {physics.substeps}")
    added = f"drag += {physics.added_drag:g}; " if physics.added_drag else ""
    return added + line.replace(" * ", "*").replace(" / ", "/").replace(".0", "")
