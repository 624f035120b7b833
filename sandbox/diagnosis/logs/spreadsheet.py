"""Logs that are tables: CSV, TSV and their kin."""

import csv
import math
import re

import numpy as np

from sandbox.diagnosis.logs.columns import Table, has_position, role_of

_DELIMITERS = "\t;|, "
_NUMBER = re.compile(r"[-+]?(?:\d[\d.,' ]*|[.,]\d+)(?:[eE][-+]?\d+)?(?<! )")
_GROUPED = {mark: re.compile(rf"[-+]?\d{{1,3}}(?:[{mark}' ]\d{{3}})+(?!\d)") for mark in ".,"}
_SAMPLE = 40  # Lines that the delimiter is chosen by.


def read_table(lines: list[str]) -> Table | None:
    """None unless there is a header that names x and y, or the rows hold numbers alone."""
    sample = lines[:: len(lines) // _SAMPLE + 1]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(map(_tidiness, _cells(sample, mark))))
    rows = _cells(lines, delimiter)
    counts = [sum(bool(_NUMBER.fullmatch(cell)) for cell in row) for row in rows]
    data = [line for line, count in enumerate(counts) if count >= 2]
    if not data:
        return None
    middle = data[len(data) // 2]
    header = next((line for line in range(middle) if has_position(rows[line])), None)
    if header is not None:
        names = rows[header][rows[header][0] == "#" and delimiter == " " :]
    elif counts[middle] == sum(map(bool, rows[middle])):
        names = [""] * len(rows[middle])
        if data[0] and {*map(role_of, rows[data[0] - 1])} >= {"t", "x"}:
            raise ValueError(f"the header in line {data[0]} names no y")
    else:
        return None
    # A row with a spoilt cell is still a row, so that it is reported and not dropped.
    data = [
        line
        for line in range(0 if header is None else header + 1, data[-1] + 1)
        if (counts[line] and len(rows[line]) == len(rows[middle]))
        or counts[line] >= max(2, sum(map(bool, rows[line])) * (header is None))
    ]
    for line in data:
        if any(rows[line][len(names) :]):
            raise ValueError(
                f"line {line + 1} has {len(rows[line])} cells, where {len(names)} are expected: "
                "with decimal commas, put ; between the cells"
            )
    padded = [rows[line] + [""] * len(names) for line in data]
    columns = [_numbers([row[column] for row in padded]) for column in range(len(names))]
    return Table(names, np.array(columns).T, np.array(data) + 1)


def _cells(lines: list[str], delimiter: str) -> list[list[str]]:
    # A quote left open in a title would swallow the rows below it.
    closed = (line.replace('"', "") if line.count('"') % 2 else line for line in lines)
    rows = csv.reader(closed, delimiter=delimiter, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in rows]


def _tidiness(cells: list[str]) -> int:
    """Cells that are numbers, less cells that hold digits among other things."""
    numbers = sum(not math.isnan(_numbers([cell])[0]) for cell in cells)
    return 2 * numbers - sum(bool(re.search(r"\d", cell)) for cell in cells)


def _numbers(cells: list[str]) -> list[float]:
    has_decimal_commas = any(cell.rfind(",") > cell.rfind(".") for cell in cells)
    group = "." if has_decimal_commas else ","
    return [_number(cell, group) for cell in cells]


def _number(cell: str, group: str) -> float:
    """`group` is the mark between thousands, and the other mark comes before the decimals."""
    if grouped := _GROUPED[group].match(cell):
        cell = re.sub(r"[.,' ]", "", grouped[0]) + cell[grouped.end() :]
    try:
        return math.nan if group in cell else float(cell.replace(",", "."))
    except ValueError:
        return math.nan
