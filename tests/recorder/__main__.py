"""python -m tests.recorder COMMAND. README.md describes each."""

import argparse
import json
import math
from pathlib import Path
from random import Random

from tests.recorder import flights, sleep, throws
from tests.recorder.engines import ENGINES, write


def record_flights(options):
    for name in options.engines or ENGINES:
        is_drawn = options.seed is not None or name == "phaser-arcade"
        write(options.out, name, flights.record(name, Random(options.seed) if is_drawn else None))
        print(name, flush=True)


def record_throws(options):
    for name in options.engines or (name for name in ENGINES if ENGINES[name].settings is not None):
        random, size = Random(options.seed), (options.count, options.stride)
        cases = (
            case for kind in options.kinds for case in throws.record(name, kind, random, *size)
        )
        write(options.out, name, cases)
        print(name, flush=True)


def measure_sleep(options):
    for name in options.engines or ENGINES:
        found = sleep.measure(name)
        verdict = "sleeps below {:.3g}, after {:.2f} s".format(*found) if found else "never sleeps"
        print(f"{name:20} {verdict}", flush=True)


def fly_again(options):
    for path in options.files:
        document = json.loads(path.read_text())
        cases = document["cases"]
        flown = ENGINES[document["engine"]].fly(
            [case | {"steps": case["steps"][-1]} for case in cases]
        )
        worst = max(
            math.dist(rows[step][:2], position) / max(1, math.hypot(*position))
            for case, rows in zip(cases, flown, strict=True)
            for step, position in zip(case["steps"], case["positions"], strict=True)
        )
        print(f"{path}: positions differ by {worst:.1e} of their size", flush=True)


def score_throws(options):
    # Only this command needs the project's own packages.
    from sandbox import ENGINES as PRESETS
    from sandbox.cli.check.throws import score

    for path in options.files:
        for name, preset in PRESETS.items():
            if preset.contact and path.stem in preset.contact.recordings:
                _, cases, share, median, _ = score(path, name)
                print(f"{name:11} {path.stem:19} {share:4.0%} of {cases}, median {median:.1e} m")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.recorder")
    commands = parser.add_subparsers(required=True)

    def command(name, run, summary):
        added = commands.add_parser(name, help=summary)
        added.set_defaults(run=run)
        return added

    flying = command("flights", record_flights, "record free flights")
    throwing = command("throws", record_throws, "record throws that bounce")
    for recording in (flying, throwing):
        recording.add_argument("out", type=Path)
        recording.add_argument("--seed", type=int)
    throwing.add_argument("--kinds", nargs="+", choices=throws.KINDS, default=["usual"])
    throwing.add_argument("--count", type=int, default=200, help="of each kind")
    throwing.add_argument("--stride", type=int, default=1, help="keep every Nth row")
    for each in (flying, throwing, command("sleep", measure_sleep, "find where bodies sleep")):
        each.add_argument("--engines", nargs="+", choices=ENGINES, metavar="NAME")
    again = command("again", fly_again, "fly a recording's cases again, and compare")
    for each in (again, command("score", score_throws, "hold the line against recorded throws")):
        each.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    options.run(options)


main()
