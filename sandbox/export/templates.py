"""Fills in the texts of assets/export.

`$name` stands for a value. Lines between `@if name` and `@end` stay only if that value is set;
`@elif name` and `@else` work as usual.
"""

import re
from collections.abc import Mapping
from string import Template

from sandbox.resources import ASSETS


def asset(path: str) -> str:
    return (ASSETS / "export" / path).read_text(encoding="utf-8")


def filled(text: str, values: Mapping[str, object]) -> str:
    lines = []
    blocks: list[list[bool]] = []  # For each open @if, the tests of its branches so far.
    for line in text.splitlines(keepends=True):
        match line.split():
            case ["@if", name]:
                blocks.append([bool(values.get(name))])
            case ["@elif", name]:
                blocks[-1].append(bool(values.get(name)))
            case ["@else"]:
                blocks[-1].append(True)
            case ["@end"]:
                blocks.pop()
            case _ if all(last and not any(earlier) for *earlier, last in blocks):
                lines.append(line)
    return re.sub(r" +\n", "\n", Template("".join(lines)).substitute(values))
