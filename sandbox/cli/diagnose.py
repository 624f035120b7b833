"""`diagnose`: why a logged flight does not match its line."""

import argparse
import sys
from dataclasses import fields

from sandbox.cli.options import add_json, add_physics, physics_given, vector_option
from sandbox.cli.output import print_json, print_table, show_settings
from sandbox.diagnosis.diagnose import diagnose, has_z_up
from sandbox.diagnosis.guess import fields_of
from sandbox.diagnosis.logs.log import MOST_BYTES, Log, load_log, read_log
from sandbox.diagnosis.result import Diagnosis, Explanation, extent
from sandbox.diagnosis.words.phrases import margin_shown, shown, timestep
from sandbox.engines.physics import Physics


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="-", help="the log; - or nothing reads standard input")
    add("--origin", type=vector_option, metavar="X,Y[,Z]", help="of the launch, if you know it")
    add("--velocity", type=vector_option, metavar="X,Y[,Z]", help="of the launch, if you know it")
    add_json(parser)
    add_physics(parser)


def run(options: argparse.Namespace) -> int:
    given = physics_given(options)
    physics = Physics(**given)
    log = _log(options.file, has_z_up(physics))
    found = diagnose(log, physics if given else None, options.origin, options.velocity)
    if options.json:
        whole = {"matches": found.matches, "notes": found.notes}
        others = {"others": [*map(_as_json, found.others)], "to_tell_apart": found.to_tell_apart}
        print_json(whole | _as_json(found) | others)
        return int(not found.matches)

    if given:
        print(show_settings(physics.sized(len(found.origin)), "discrete"))
    print(f"Read {len(log.positions):,} rows of {log.columns}.")
    for note in found.notes:
        print(f"Note: {note}.")
    print()
    if given or found.cause:
        _print_verdict(found, log)
    else:
        _print_presets(found)
    if found.cause != "unknown":
        print(f"\nThis gives the flight:\n{found.command}")
    return int(not found.matches)


def _log(file: str, z_is_up: bool) -> Log:
    if file != "-":
        return load_log(file, z_is_up=z_is_up)
    if sys.stdin is None or sys.stdin.isatty():
        raise ValueError("give the log's file, or pipe the log in")
    return read_log(sys.stdin.buffer.read(MOST_BYTES + 1), z_is_up=z_is_up)


def _print_verdict(found: Diagnosis, log: Log) -> None:
    is_explained = found.cause not in (None, "unknown")
    print(("It does not match. " if is_explained else "") + found.verdict)
    if is_explained:
        print(f"That fits {extent(found, log)}.")
    if found.advice:
        print(found.advice)
    if found.others:
        print("\nThe log cannot tell that from:")
        for other in found.others:
            print(f"- {other.verdict}")
        print(found.to_tell_apart)


def _print_presets(found: Diagnosis) -> None:
    print("These presets and settings agree with the log, the nearest to their defaults first.")
    extras = [name for name in ("quadratic_drag", "max_speed") if name in found.fix]
    rows = [["engine", "dt", "gravity", "drag", *extras, "velocity"]]
    for each in (found, *found.others):
        cells = [each.physics.engine, timestep(each.physics.dt)]
        for name in ("gravity", "drag", *extras):
            margin = each.uncertainty.get(name)
            cells.append(f"{shown(each.fix[name])} +/- {margin_shown(margin)}" if margin else "")
        rows.append([*cells, shown(each.velocity)])
    print_table(rows)
    print(found.advice)


def _as_json(found: Explanation) -> dict[str, object]:
    own = {field.name: getattr(found, field.name) for field in fields(Explanation)}
    return {**own, "physics": fields_of(found.physics), "command": found.command}
