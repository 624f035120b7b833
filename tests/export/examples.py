"""The example at the head of an exported file, word for word."""

import re
import sys
from types import ModuleType
from typing import NamedTuple

import numpy as np

from sandbox.export.code import export
from tests.support import doc_blocks


class Example(NamedTuple):
    launch: str
    bounce: str
    push: str  # What goes before each of the engine's steps.


def example_in(text):
    head = text.partition("\n\n")[0]
    code = "\n".join(re.findall(r"^(?://|#)(?:$|   (.*))", head, re.MULTILINE)).strip()
    code, _, push = re.sub(r".*Before each physics step:", "\0", code).partition("\0")
    # The launch ends with its `if`, and any part after that is about bounces.
    launch, bounce = re.fullmatch(r"(?s)(.*?\nif .*?)(\n\n.*|)", code.strip()).groups()
    return Example(launch, bounce.strip(), push.strip())


def doc_block(language, words):
    [block] = (block for block in doc_blocks(language) if words in block)
    return block


def nearest_pass(points, target):
    """How close a polyline comes to a point."""
    starts, moves = points[:-1] - target, np.diff(points, axis=0)
    parts = np.clip(-(starts * moves).sum(1) / (moves * moves).sum(1), 0, 1)
    return np.linalg.norm(starts + moves * parts[:, None], axis=1).min()


def loaded(physics, bounces=False):
    """The exported module, which the example can then import, and that example."""
    text, module = export("python", physics, bounces), ModuleType("ballistics")
    sys.modules["ballistics"] = module
    exec(text, vars(module))
    return module, example_in(text)
