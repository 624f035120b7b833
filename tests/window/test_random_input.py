from random import Random

from tests.window.monkey import rampage
from tests.window.player import Player


def test_random_input_raises_nothing_and_the_line_still_holds():
    assert rampage(Player(), Random(1), 2000) < 1e-6
