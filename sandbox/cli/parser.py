"""The commands and their options."""

import argparse
import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any, NoReturn

from sandbox.aiming.problem import MAX_TIME
from sandbox.arguments import typed_number
from sandbox.ballistics.models import MODELS
from sandbox.engines.physics import Physics
from sandbox.engines.presets import ENGINES


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    words: list[str] = []
    for word in arguments:
        # argparse would take the value in "--target -20,5" for an option.
        if words and re.fullmatch(r"--[\w-]+", words[-1]) and re.match(r"-([\d.]|inf|nan)", word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "play")
    words[0] = words[0].lower()
    return _parser().parse_args(words)


def physics_given(options: argparse.Namespace) -> dict[str, Any]:
    """The physics options that the user typed."""
    values = {field.name: getattr(options, field.name) for field in fields(Physics)}
    return {name: value for name, value in values.items() if value is not None}


def _number(text: str) -> float:
    try:
        return typed_number(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _vector(text: str) -> tuple[float, ...]:
    parts = re.split(r"\s*,\s*|\s+", text.strip().strip("()[]").strip())
    if len(parts) not in (2, 3):
        raise argparse.ArgumentTypeError(f"expected X,Y or X,Y,Z, not {text!r}")
    return tuple(_number(part) for part in parts)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="projectile-sandbox",
        description="A sandbox whose prediction line is exactly where the projectile goes.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *parts: Callable[[argparse.ArgumentParser], None]) -> None:
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        for add in parts:
            add(subparser)

    command("play", "open the sandbox (the default)", _play, _physics)
    command("check", "prove, with no display, that the line is the flight", _check, _model, _json)
    command("predict", "print the flight of one launch", _predict, _model, _physics)
    command("aim", "find the shots that hit a target", _aim, _model, _json, _physics)
    command("engines", "list the engine presets", _json)
    command("export", "print the line and the aim as code for your game", _export, _physics)
    return parser


def _physics(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("physics", "Omitted: the engine's default.").add_argument
    add("--engine", metavar="NAME", help=f"{', '.join(ENGINES)} (default unity)")
    add("--dt", type=_number, metavar="S", help="the fixed timestep, such as 0.02 or 1/60")
    add("--gravity", type=_vector, metavar="X,Y[,Z]", help="default 0,-9.81")
    add("--drag", type=_number, metavar="K", help="as you would type it into the engine")
    add("--quadratic-drag", type=_number, metavar="Q", help="adds the acceleration -Q*|v|*v")
    add("--force", type=_vector, metavar="X,Y[,Z]", help="a constant force, such as wind")
    add("--mass", type=_number, metavar="M", help="matters only with a force")
    add("--substeps", type=int, metavar="N", help="box2d3 and rapier only")
    add("--max-speed", type=_number, metavar="V", help="replaces the engine's speed limit")
    add("--project-drag", type=_number, metavar="K", help="godot only: the project's damping")


def _model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", default="discrete", help=f"{', '.join(MODELS)} (default discrete)"
    )


def _json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def _play(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scene", metavar="FILE", help="play your own scene")
    parser.add_argument("--ui-scale", type=_number, default=1.0, metavar="X", help="0.75 to 3")


def _check(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", metavar="NAME", help="check one engine, not all")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="another set of shots")


def _predict(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--speed", type=_number, metavar="V", help="with --angle")
    add("--angle", type=_number, metavar="DEG", help="from +x towards +y (or +z, if that is up)")
    add("--velocity", type=_vector, metavar="X,Y[,Z]", help="instead of --speed and --angle")
    add("--origin", type=_vector, metavar="X,Y[,Z]", help="default 0,0")
    add("--steps", type=int, default=250, metavar="N", help="default 250")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print JSON")
    output("--csv", action="store_true", help="print one row a step")


def _aim(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--target", type=_vector, required=True, metavar="X,Y[,Z]")
    way = parser.add_mutually_exclusive_group(required=True).add_argument
    way("--speed", type=_number, metavar="V", help="every shot at this muzzle speed")
    way("--time", type=_number, metavar="S", help="the shot with this flight time")
    way("--apex", type=_number, metavar="H", help="the shot that peaks this far above the muzzle")
    way("--angle", type=_number, metavar="DEG", help="the shot at this angle")
    add("--origin", type=_vector, metavar="X,Y[,Z]", help="default 0,0")
    add("--target-velocity", type=_vector, metavar="X,Y[,Z]")
    add("--shooter-velocity", type=_vector, metavar="X,Y[,Z]", help="the shot inherits it")
    add("--max-time", type=_number, default=MAX_TIME, metavar="S", help=f"default {MAX_TIME:g}")


def _export(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("language", metavar="LANGUAGE", help="csharp, gdscript or javascript")
