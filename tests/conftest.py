import os

import pytest
from hypothesis import settings

from sandbox.cli import main

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def _data_folder(tmp_path_factory):
    """No test reads or writes what the user has stored."""
    os.environ["PROJECTILE_SANDBOX_DATA"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture
def run(capsys):
    """Runs a command line, and gives its status, output and errors."""
    return lambda line: (
        main(line.split() if isinstance(line, str) else line),
        *capsys.readouterr(),
    )
