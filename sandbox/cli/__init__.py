"""The command line. Exit 0 on success, 1 for a failed check or no solution, 2 for bad input."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

# Each is a module here, with `add_options` and `run`.
COMMANDS = {
    "play": "open the sandbox (the default)",
    "check": "prove, with no display, that the line is the flight",
    "predict": "print the flight of one launch",
    "aim": "find the shots that hit a target",
    "diagnose": "say why a logged flight does not match your line",
    "port": "give the same flight in another engine, or at another timestep",
    "engines": "list the engine presets",
    "export": "print the line and the aim as code for your game",
}


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        options = _parse(sys.argv[1:] if arguments is None else arguments)
        status: int = options.run(options)
        sys.stdout.flush()
    except ValueError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # Python flushes stdout again at exit, and would complain there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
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
    return _parser(words[0]).parse_args(words)


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="projectile-sandbox",
        description="A sandbox whose prediction line is exactly where the projectile goes.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:  # No other is imported, so that only `play` waits for pygame.
            module = import_module(f"sandbox.cli.{name}")
            module.add_options(command)
            command.set_defaults(run=module.run)
    return parser
