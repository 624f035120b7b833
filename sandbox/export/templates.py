"""Fills in the texts of assets/export, and keeps the lines that result within the page.

`$name` stands for a value. Lines between `@if name` and `@end` stay only if that value is set;
`@elif name` and `@else` work as usual.
"""

import re
from collections.abc import Mapping
from itertools import pairwise
from string import Template

from sandbox.resources import ASSETS

WIDTH = 100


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


def wrapped(line: str, indent: str, width: int = WIDTH) -> list[str]:
    """Breaks a long line inside its longest brackets, at their commas."""
    if len(line.expandtabs(4)) <= width or line.lstrip().startswith(("/", "#", "*", '"')):
        return [line]
    lists = [cuts for cuts in _brackets(line) if len(cuts) > 2]
    if not lists:
        return [line]
    cuts = max(lists, key=lambda cuts: cuts[-1] - cuts[0])
    margin = line[: len(line) - len(line.lstrip())]
    items = [line[start + 1 : stop + 1].strip() for start, stop in pairwise(cuts)]
    items[-1] = items[-1][:-1].strip()
    rows = [""]
    is_filled = max(map(len, items)) < 28  # Else each gets a row, unless one row holds them all.
    for item in items:
        joined = f"{rows[-1]} {item}" if is_filled else " ".join(items)
        if rows[-1] and len(f"{margin}{indent}{joined}".expandtabs(4)) > width:
            rows.append("")
        rows[-1] = f"{rows[-1]} {item}".strip()
    return [
        line[: cuts[0] + 1],
        *(margin + indent + row for row in rows),
        margin + line[cuts[-1] :],
    ]


def _brackets(line: str) -> list[list[int]]:
    """For each pair, the places of the opening one, of its own commas, and of the closing one."""
    unclosed: list[list[int]] = []
    closed = []
    for mark in re.finditer(r'"[^"]*"|<\w+, [\w, ]+>|[(){}\[\],]', line):
        if mark[0] in "({[":
            unclosed.append([mark.start()])
        elif unclosed and mark[0] in ",)}]":
            unclosed[-1].append(mark.start())
            if mark[0] != ",":
                closed.append(unclosed.pop())
    return closed
