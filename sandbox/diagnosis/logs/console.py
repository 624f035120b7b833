"""Logs that are printed lines, among other text: (x, y, z), X= Y= Z=, or JSON.

A line is cut into its numbers and the text around them. That text repeats from row to row, so it
is read once, to name the numbers as a header would.
"""

import re
from collections import defaultdict
from functools import lru_cache

import numpy as np

from sandbox.diagnosis.logs.columns import AXES, Table, has_position, role_of

_NUMBER = re.compile(
    r"(?<![\w.])([-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|(?:nan|inf(?:inity)?)\b))", re.IGNORECASE
)
# What consoles add to a line: a colour, Unreal's date and frame, a time of day, a place in a file.
_STAMPS = re.compile(
    r"\x1b\[[\d;]*m|\[\d{4}\.[\d.:-]+\]\[ *\d+\]|\b(?:\d{4}-\d\d-\d\d[ T])?\d\d?:\d\d:\d\d[.,:\d]*"
    r"|\b\w+\.(?:m?js|ts|html|cs|gd|py|lua):[\d:]+|\b(?:VM\d+|Script):\d+"
)
_DECIMAL_COMMAS = re.compile(
    r"\d,\d+(?:[,;] | [A-Za-z]=| )-?\d+,\d+(?![.\d])|(?<![.\d])\d{1,9},\d+ \("
)
_WORD = re.compile(r"[A-Za-z_][\w.]*")
_FILLER = re.compile(r"at|is|[fd]|f?vec(tor)?\d?[dfi]?|b2vec2|array|object", re.IGNORECASE)
_BETWEEN_PARTS = re.compile(r"[fd]?[,;]?")
_RIVAL = 0.5  # A second kind of line this common is a second body.


def read_console(lines: list[str]) -> Table | None:
    """The most common kind of line that holds a position, or failing that, several numbers."""
    text = _STAMPS.sub(" ", "\n".join(lines)).replace("null", "nan")
    if len(_DECIMAL_COMMAS.findall(text[:100_000])) > 2:
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    kinds = defaultdict[tuple[str, ...], list[tuple[int, list[str]]]](list)
    for line, printed in enumerate(text.split("\n"), 1):
        pieces = _NUMBER.split(printed)
        if len(pieces) > 3:
            names, order = _names(tuple(pieces[::2]))
            kinds[names].append((line, [pieces[2 * place + 1] for place in order]))
    if not kinds:
        return None
    common = sorted(kinds, key=lambda names: -len(kinds[names]))
    often = [names for names in common if len(kinds[names]) >= len(kinds[common[0]]) / 8]
    names = next((names for names in often if has_position([*names])), common[0])
    rows, body = kinds.pop(names), _position_names(names)
    for other, more in kinds.items():
        if body and _position_names(other) == body:  # The same line, with a field more or less.
            for line, cells in more:
                named = dict(zip(other, cells, strict=True))
                rows.append((line, [named.get(name, "nan") for name in names]))
        elif body and _position_names(other) and len(more) > max(2, _RIVAL * len(rows)):
            first, second = sorted([rows[0][0], more[0][0]])
            raise ValueError(f"lines like {first} and like {second} both hold positions: keep one")
    places, numbers = zip(*sorted(rows), strict=True)
    return Table([*names], np.array(numbers, float), np.array(places))


def _position_names(names: tuple[str, ...]) -> set[str]:
    return {name for name in names if role_of(name) in ("x", "y", "z")}


@lru_cache(maxsize=256)
def _names(around: tuple[str, ...]) -> tuple[tuple[str, ...], list[int]]:
    """A name for each number, and the order to take the numbers in, which JSON's keys lack."""
    texts = ["".join(text.split()) for text in around]
    names: list[str] = []
    owner, vectors = "", 0
    while (place := len(names)) < len(texts) - 1:
        words = [word for word in _WORD.findall(around[place]) if not _FILLER.fullmatch(word)]
        label, size = words[-1] if words else "", 1
        while place + size < len(texts) - 1 and _BETWEEN_PARTS.fullmatch(texts[place + size]):
            size += 1
        is_bracketed = texts[place].endswith(tuple("(<{[")) and texts[place] != "["
        is_labelled = label and not role_of(label) and not around[place].endswith(tuple(",;|\t"))
        if size in (2, 3) and (is_bracketed or is_labelled):
            # A second vector with no name is most often the velocity.
            label = label or ("velocity" if vectors == 1 else "")
            names += [f"{label} {axis}" for axis in AXES[:size]]
            vectors += 1
        elif label.lower() in ("x", "y", "z"):
            if len(words) > 1:
                owner = words[-2]
            elif "}" in texts[place] or f"{owner} {label}" in names:
                owner = "" if "}" in texts[place] and "{" not in texts[place] else "velocity"
            names.append(f"{owner} {label}")
        else:
            names.append(label)
    order = list(range(len(names)))
    if texts[0].startswith("{"):
        order.sort(key=names.__getitem__)
    return tuple(names[place] for place in order), order
