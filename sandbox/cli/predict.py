"""`predict`: the flight of one launch."""

import argparse
import sys
from pathlib import Path

from sandbox.arguments import choice, vector
from sandbox.ballistics.flight import Flight, Moment, predict
from sandbox.ballistics.heights import crossings
from sandbox.ballistics.launch import Launch
from sandbox.ballistics.models import MODELS, model_for
from sandbox.cli.options import add_launch, add_model, add_physics, launch_given, physics_given
from sandbox.cli.output import (
    aims_down,
    gravity_used,
    notes,
    print_json,
    print_table,
    show_settings,
    show_vector,
)
from sandbox.cli.play import check_pygame
from sandbox.engines.physics import Physics
from sandbox.files import write_whole
from sandbox.play.flight_csv import csv_lines


def add_options(parser: argparse.ArgumentParser) -> None:
    add_launch(parser)
    add = parser.add_argument
    add("--steps", type=int, default=250, metavar="N", help="default 250")
    add("--png", metavar="FILE", help="also draw a 2D flight, as the window would")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print JSON")
    output("--csv", action="store_true", help="print one row a step")
    add_model(parser)
    add_physics(parser)


def run(options: argparse.Namespace) -> int:
    physics, model = Physics(**physics_given(options)), choice("model", options.model, MODELS)
    origin, velocity = launch_given(options, physics)
    flight = predict(physics, origin, velocity, options.steps, model)
    physics = flight.physics
    if options.png is not None:
        _save_picture(flight, model, options.png)
    if options.csv:
        sys.stdout.writelines(csv_lines(flight.times, flight.positions, flight.velocities))
        print(show_settings(physics, model), file=sys.stderr)
        if flight.limited_at is not None:
            print(f"note: {_limit_note(flight)}", file=sys.stderr)
        return 0

    apex, landing = _apex_and_landing(flight, model)
    if options.json:
        print_json(
            {
                "engine": physics.engine,
                "model": model,
                "dt": physics.dt,
                "gravity": gravity_used(physics),
                "notes": notes(physics),
                "limited_at": flight.limited_at,
                "apex": apex and apex._asdict(),
                "landing": landing and landing._asdict(),
                "times": flight.times,
                "positions": flight.positions,
                "velocities": flight.velocities,
            }
        )
        return 0

    moments = {
        "launch": flight.at(0.0),
        "apex": apex,
        "back at launch height": landing,
        f"after {options.steps} steps": flight.at(float(flight.times[-1])),
    }
    print(show_settings(physics, model))
    rows = [
        (name, f"{at.time:.7g}", show_vector(at.position), show_vector(at.velocity))
        for name, at in moments.items()
        if at
    ]
    print_table([("", "time", "position", "velocity"), *rows])
    if flight.limited_at is not None:
        print(f"Note: {_limit_note(flight)}")
    if (options.angle or 0) > 0 and physics.up[physics.vertical] < 0 < velocity[physics.vertical]:
        print(f"Note: {aims_down(physics, options.angle)}")
    return 0


def _save_picture(flight: Flight, model: str, path: str) -> None:
    check_pygame()
    from sandbox.window.picture import flight_picture

    write_whole(Path(path), flight_picture(flight, model))


def _apex_and_landing(flight: Flight, model: str) -> tuple[Moment | None, Moment | None]:
    """Of a shot that rises and comes back, whether or not that is within the rows asked for."""
    physics, origin, velocity = flight.physics, flight.positions[0], flight.velocities[0]
    launch = Launch(model_for(physics, model, len(origin)), vector("velocity", velocity, None))
    try:
        _, time = crossings(launch, physics.up, 0.0)
        apex = predict(physics, origin, velocity, int(time / physics.dt) + 1, model).apex
    except ValueError:  # It never comes back, or only past the step limit.
        return None, None
    return apex if 0 < apex.time < time else None, flight.at(time)


def _limit_note(flight: Flight) -> str:
    return (
        f"the engine's speed limit of {flight.physics.speed_limit:g} units/s bit at step "
        f"{flight.limited_at}; this flight obeys it."
    )
