"""Seeded random input for the real app. `python -m tests.window.monkey` runs 100,000 events."""

import argparse
import os
from random import Random

import pygame

from sandbox.play.readout_process import ReadoutProcess
from sandbox.window.keys import BINDINGS
from tests.window.player import Player, resident_megabytes

JUNK = [
    "",
    "-",
    "nan",
    "inf",
    "1e999",
    "1/0",
    "0",
    "0.1",
    "0.005",
    "100",
    "-20",
    "60",
    "1",
    "é☃\0",
    "9" * 40,
]
RARE_KEYS = {
    pygame.K_n,
    pygame.K_r,
    pygame.K_t,
    pygame.K_BACKSPACE,
    pygame.K_p,
    pygame.K_PERIOD,
    pygame.K_c,
    pygame.K_h,
}
KEYS = [key for key in BINDINGS for _ in range(1 if key in RARE_KEYS else 4)] + [
    pygame.K_SPACE
] * 20


def rampage(player, random, events):
    """Returns the worst error of any discrete line on the way."""
    worst = 0.0
    for _ in range(events):
        _post_event(player, random)
        if random.random() < 0.3:
            player.app.frame(random.choice([0, 1 / 144, 1 / 60, 0.1, 5]))
            for comparison in player.session.comparisons:
                errors = comparison.errors(player.session.world.shown_time)
                worst = max([worst, *errors.get("discrete", ())[-1:]])
    return worst


def _post_event(player, random):
    width, height = player.app.window.size
    pixel = random.randint(-20, width + 20), random.randint(-20, height + 20)
    spots, roll = player.app.ui.spots, random.random()
    if roll < 0.25:
        player.post_motion(pixel)
    elif roll < 0.45:
        at = random.choice(spots).rect.center if roll < 0.35 else pixel
        player.post(pygame.MOUSEBUTTONDOWN, pos=at, button=random.choice([1, 1, 1, 2, 3]))
    elif roll < 0.55:
        player.post(pygame.MOUSEBUTTONUP, pos=pixel, button=1)
    elif roll < 0.6:
        player.post(pygame.MOUSEWHEEL, y=random.randint(-12, 12))
    elif roll < 0.68:
        field = random.choice([spot for spot in spots if spot.name.endswith("field")])
        player.post(pygame.MOUSEBUTTONDOWN, pos=field.rect.center, button=1)
        for letter in random.choice(JUNK):
            player.post_key(pygame.K_UNKNOWN, letter)
        player.post_key(pygame.K_RETURN)
        player.post_key(pygame.K_ESCAPE)
    elif roll < 0.683:
        player.app.window.size = random.randint(1, 1500), random.randint(1, 900)
    elif roll < 0.69:
        player.post_key(pygame.K_t)  # Back to free play, where the settings can be changed.
    else:
        player.post_key(
            random.choice(KEYS), mod=random.choice([0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL])
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.window.monkey")
    parser.add_argument("--seed", type=int, default=0)
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    random, readout_process = Random(parser.parse_args().seed), ReadoutProcess()
    player = Player(ask=readout_process)
    for tenth in range(1, 11):
        worst = rampage(player, random, 10_000)
        print(f"{tenth}0,000 events: {resident_megabytes():.0f} MB, worst line error {worst:.1g} m")
        assert worst < 1e-6
    readout_process.close()
