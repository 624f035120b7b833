"""`check`: asserts, with no display, that the prediction is the simulation."""

import argparse
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from sandbox.arguments import choice
from sandbox.ballistics.models import MODELS
from sandbox.cli.options import (
    add_json,
    add_model,
)
from sandbox.cli.output import print_json, print_table
from sandbox.cli.sweeps import Outcome, bouncing_shots, flights
from sandbox.cli.traces import Comparison, compare
from sandbox.engines.presets import ENGINES

TOLERANCES = {"flight": 1e-9, "bounces": 1e-6}  # Metres.


class Worst(NamedTuple):
    cases: int
    worst_error: float
    worst_shot: str
    worst_step: int


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", metavar="NAME", help="check one engine, not all")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="another set of shots")
    add_model(parser)
    add_json(parser)


def run(options: argparse.Namespace) -> int:
    model = choice("model", options.model, MODELS)
    engines = (
        list(ENGINES) if options.engine is None else [choice("engine", options.engine, ENGINES)]
    )
    random = Random(options.seed)

    flown = list(flights(random, engines))
    models = {name: _worst([outcomes[name] for outcomes in flown]) for name in MODELS}
    suites = {"flight": models[model], "bounces": _worst(list(bouncing_shots(random, engines)))}
    recorded = {name: [compare(trace, name) for trace in ENGINES[name].traces] for name in engines}

    # Written as "not within", so that a NaN fails.
    failures = [
        f"{name}: {worst.worst_error:.3g} m off, over {TOLERANCES[name]:g} m, "
        f"at step {worst.worst_step} of {worst.worst_shot}"
        for name, worst in suites.items()
        if not worst.worst_error <= TOLERANCES[name]
    ] + [
        f"{name}: {result.worst_error:.3g} off the trace {result.trace}, over {result.tolerance:g}"
        for name, results in recorded.items()
        for result in results
        if not result.worst_error <= result.tolerance
    ]

    if options.json:
        print_json(
            {
                "passed": not failures,
                "model": model,
                "suites": {
                    name: {**worst._asdict(), "tolerance": TOLERANCES[name]}
                    for name, worst in suites.items()
                },
                "models": {name: worst.worst_error for name, worst in models.items()},
                "engines": {
                    name: [result._asdict() for result in results]
                    for name, results in recorded.items()
                },
                "failures": failures,
            }
        )
    else:
        _print_report(model, models, suites["bounces"], recorded)
        print(*([f"FAILED {failure}" for failure in failures] or ["PASSED"]), sep="\n")
    return 1 if failures else 0


def _worst(outcomes: Sequence[Outcome]) -> Worst:
    worst = outcomes[int(np.argmax([outcome.errors.max() for outcome in outcomes]))]
    return Worst(len(outcomes), float(worst.errors.max()), worst.shot, int(worst.errors.argmax()))


def _print_report(
    model: str, models: dict[str, Worst], bounces: Worst, recorded: dict[str, list[Comparison]]
) -> None:
    print("Each line against a pymunk ball, at every step:")
    rows = [("flight", name, worst, name == model) for name, worst in models.items()]
    print_table(
        [("suite", "model", "shots", "worst error", "allowed")]
        + [
            (
                suite,
                name,
                str(worst.cases),
                f"{worst.worst_error:.2g} m",
                f"{TOLERANCES[suite]:g} m" if asserted else "",
            )
            for suite, name, worst, asserted in [*rows, ("bounces", "discrete", bounces, True)]
        ]
    )
    print("\nEach preset against recorded engines, as a share of the flight's size:")
    print_table(
        [("preset", "trace", "flights", "worst error", "allowed", "")]
        + [
            (
                name,
                result.trace,
                str(result.cases),
                f"{result.worst_error:.2g}",
                f"{result.tolerance:g}",
                "the engine itself was not run" if ENGINES[name].not_run else "",
            )
            for name, results in recorded.items()
            for result in results
        ]
    )
    print()
