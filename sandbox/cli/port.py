"""`port`: the same flight in another engine, or at another timestep."""

import argparse

from sandbox.cli.options import (
    add_json,
    add_launch,
    add_physics,
    launch_given,
    number_option,
    physics_given,
)
from sandbox.cli.output import print_json, print_table, show_settings
from sandbox.diagnosis.guess import fields_of
from sandbox.diagnosis.port import port
from sandbox.diagnosis.words.phrases import shown, timestep
from sandbox.engines.physics import Physics


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--to", required=True, metavar="ENGINE", help="the new engine, which may be the same one")
    add("--to-dt", type=number_option, metavar="S", help="its timestep, if not its default")
    add("--convert", action="store_true", help="into its usual unit of length and its axes")
    add_launch(parser)
    add("--steps", type=int, metavar="N", help="to compare over; by default, until it lands")
    add_json(parser)
    add_physics(parser)


def run(options: argparse.Namespace) -> int:
    physics = Physics(**physics_given(options))
    origin, velocity = launch_given(options, physics)
    moved = port(
        physics,
        origin,
        velocity,
        options.to,
        options.to_dt,
        convert=options.convert,
        steps=options.steps,
    )
    fields = fields_of(moved.physics)
    if options.json:
        print_json(vars(moved) | {"physics": fields, "command": moved.command})
        return 0

    print(show_settings(physics.sized(len(origin)), "discrete"))
    print(f"\n{moved.summary}")
    names = {"drag": moved.physics.preset.drag_name}
    settings = fields | {
        "dt": timestep(moved.physics.dt),
        "origin": moved.origin,
        "velocity": moved.velocity,
    }
    # Nine digits are more than any float32 setting holds.
    print_table([(f"  {names.get(key, key)}", shown(value, 9)) for key, value in settings.items()])
    for note in moved.notes:
        print(f"Note: {note}.")
    print(f"\nThis gives the flight:\n{moved.command}")
    return 0
