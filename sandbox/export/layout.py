"""Keeps printed lines within the page."""

import re
from itertools import pairwise

WIDTH = 100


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
