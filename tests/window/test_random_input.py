from random import Random

from tests.window.monkey import rampage, work_in
from tests.window.player import Player


def test_random_input_raises_nothing_the_line_holds_and_the_work_is_kept():
    player = Player()
    assert rampage(player, Random(1), 700) < 1e-6
    work = work_in(player)
    assert work
    assert work_in(player.restarted()).keys() == work.keys()
    assert not list(player.folder.glob("state-set-aside*"))
