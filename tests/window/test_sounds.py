import os
import subprocess
import sys
from typing import get_args

import pygame
import pytest

from sandbox.window.sounds import Name, Sound, samples
from tests.support import ROOT
from tests.window.player import Player


@pytest.mark.parametrize("name", get_args(Name))
def test_each_sound_is_short_and_neither_clips_nor_clicks(name):
    wave = abs(samples(name))
    assert len(wave) < 22_050
    assert max(wave[0], wave[-1]) < 0.001 < 0.1 < wave.max() < 1


def test_a_shot_reaches_the_mixer_unless_muted_and_that_is_kept():
    player = Player(1)
    for is_heard in (True, False):
        pygame.mixer.stop()
        player.press("space")
        assert pygame.mixer.get_busy() == is_heard
        player.press(*"m" * is_heard)
    assert player.restarted().bench.shelf.is_muted


def test_a_win_is_heard_star_by_star(monkeypatch):
    heard = []
    monkeypatch.setattr(Sound, "play", lambda sound: heard.append(sound.name))
    player = Player(1)
    player.session.point(22.6, 50)
    player.press("space")
    player.wait(4)
    assert "bounce" in heard
    assert [name for name in heard if name != "bounce"] == ["fire", "hit", "star", "star", "star"]


def test_with_no_device_it_is_silent_and_says_nothing():
    program = (
        "import sys; from sandbox.window.sounds import *\n"
        "start_audio(); Sound('hit').play(); print(pygame.mixer.get_init(), file=sys.stderr)"
    )
    missing = {"SDL_AUDIODRIVER": "alsa", "AUDIODEV": "no such device"}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, env=os.environ | missing, capture_output=True
    )
    assert done.stderr.split() == [b"None"]
