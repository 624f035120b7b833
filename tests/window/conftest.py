import pytest

from tests.window.player import Player


@pytest.fixture
def player():
    return Player()
