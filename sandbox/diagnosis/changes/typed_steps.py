"""The ways in which a typed step can be wrong: a number in it, or a drag that it lacks."""

import re
from collections.abc import Iterator

import numpy as np

from sandbox.arguments import SMALLEST
from sandbox.diagnosis.changes import Change
from sandbox.diagnosis.guess import Guess, Knob, physics_of

_LITERAL = re.compile(r"(?<![\w.])(?<!range\()(\d+\.?\d*(?:e[-+]?\d+)?)")
_BEFORE_A_LIMIT = re.compile(r"(limit\(v,|(clamp|min|max)\(v\.\w,.*|[<>]=?) -?$")
_MOST_NUMBERS = 6


def typed_changes(belief: Guess) -> Iterator[Change]:
    physics, step = physics_of(belief), belief.get("step")
    if step is None:
        return
    literals = sorted({*_LITERAL.findall(step)} - {"0", "1", "2"})
    yield from (_other_number(belief, literal) for literal in literals[:_MOST_NUMBERS])
    if not physics.drag_rate and "drag" not in physics.rule.mentions:
        # At the start, or just before the first move.
        for place in {0, step.find("; x") + 2} - {1}:
            yield _added_drag(step[:place], step[place:])


def _other_number(belief: Guess, literal: str) -> Change:
    """Wherever it stands, such as the 0.99 of `v *= 0.99`."""
    pieces = _LITERAL.split(belief["step"])
    places = [place for place in range(1, len(pieces), 2) if pieces[place] == literal]

    def turn(guess: Guess, value: float) -> str:
        parts = enumerate(_LITERAL.split(guess["step"]))
        return "".join(f"{value:.15g}" if place in places else part for place, part in parts)

    knob = Knob("step", float(literal), turn, typical=0.0, least=SMALLEST)
    if _BEFORE_A_LIMIT.search("".join(pieces[: places[0]]).rpartition(";")[2]):
        return Change(("speed_limit",), 1.0, {}, (knob,))
    nudged = physics_of(belief | {"step": turn(belief, knob.start * 0.999)})
    is_drag = np.allclose(nudged.acceleration, physics_of(belief).acceleration, 1e-4, 0)
    return Change(("drag" if is_drag else "gravity",), 1.0, {}, (knob,))


def _added_drag(before: str, after: str) -> Change:
    knob = Knob(
        "step", 1.0, lambda _, kept: f"{before}v *= {kept:.15g}; {after}", least=0.0, most=1.0
    )
    return Change(("drag",), 1.5, {"step": before + after}, (knob,))
