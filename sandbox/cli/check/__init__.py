"""`check`: asserts, with no display, that the line is the flight, here and in real engines."""

import argparse
from random import Random

from sandbox.arguments import choice
from sandbox.ballistics.models import MODELS
from sandbox.cli.check import sweeps, truths
from sandbox.cli.check.report import Report
from sandbox.cli.check.throws import Score, score, shipped
from sandbox.cli.check.traces import compare
from sandbox.cli.options import add_json, add_model, add_physics, physics_given
from sandbox.cli.output import print_json
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "With no physics options it checks every preset, and with --engine alone that one, under "
        "settings of all sorts. With any other it checks exactly the settings given."
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="another set of shots")
    add_model(parser)
    add_json(parser)
    add_physics(parser)


def run(options: argparse.Namespace) -> int:
    report = _check(options)
    if options.json:
        print_json(report.document())
    else:
        report.show()
    return 1 if report.failures() else 0


def _check(options: argparse.Namespace) -> Report:
    model, given = choice("model", options.model, MODELS), physics_given(options)
    physics, random = Physics(**given), Random(options.seed)
    if physics.dimensions == 3:
        raise ValueError("gravity, force and wind must be 2D here, because pymunk is")
    engines = [] if physics.step is not None else [physics.engine] if given else list(ENGINES)

    held = physics.sized(2) if given.keys() - {"engine"} else None
    settings = sweeps.held_settings(held) if held else sweeps.drawn_settings(random, engines)
    flown = [] if held else [sweeps.reference_flight(random)]
    flown += sweeps.flights(random, settings)
    models = {name: sweeps.worst_of(outcomes[name] for outcomes in flown) for name in MODELS}
    suites = {
        "flight": models[model],
        "bounces": sweeps.worst_of(sweeps.bouncing_shots(random, settings)),
        "quadratic_drag": sweeps.worst_of(truths.quadratic_drag(random)),
        "swept_bounces": sweeps.worst_of(truths.swept_bounces(random)),
    }
    traces = {name: [compare(trace, name) for trace in ENGINES[name].traces] for name in engines}
    return Report(model, held, models, suites, traces, {name: _scores(name) for name in engines})


def _scores(engine: str) -> list[Score]:
    rule = ENGINES[engine].contact
    return [score(shipped(recording), engine) for recording in rule.recordings] if rule else []
