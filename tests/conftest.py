import os

import pytest
from hypothesis import settings

from sandbox.cli import main

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("quick")


@pytest.fixture
def run(capsys):
    """Runs a command line, and gives its status, output and errors."""
    return lambda line: (
        main(line.split() if isinstance(line, str) else line),
        *capsys.readouterr(),
    )
