"""Seeded random input for the real app. `python -m tests.window.monkey` runs 100,000 events."""

import argparse
import os
from random import Random

import pygame

from sandbox.play.workers import in_other_processes
from sandbox.scenes.tables import tables_of
from sandbox.window.keys import BINDINGS
from tests.window.player import Player, resident_megabytes

# None is a path, so that nothing is saved outside the player's own folder.
JUNK = [
    *("", "-", "nan", "inf", "1e999", "0", "0.1", "0.005", "100", "-20", "60", "1", "980"),
    *("é☃\0", "9" * 40, "level"),
    "v += g*dt; v *= 0.99; x += v*dt",
    "v.y += 0.3\nx += v",
    "v += g*dt; v *= 1.5; x += v*dt",
    "v += g*dt; v = limit(v, max_speed); x += v*dt",
    "v += g*dt; v *= 1 + sqrt(v.y + 3)*dt; x += v*dt",
]
RARE_KEYS = set(map(ord, "nrtp.chsdeo"))
KEYS = [key for key in BINDINGS for _ in range(1 if key[0] in RARE_KEYS else 3)]
KEYS += [(pygame.K_SPACE, False)] * 20 + [(pygame.K_ESCAPE, False)] * 6


def rampage(player, random, events):
    """Returns the worst error of any discrete line on the way, in metres."""
    worst = 0.0
    for _ in range(events):
        _post_event(player, random)
        if random.random() < 0.3:
            player.app.frame(random.choice([0, 1 / 144, 1 / 60, 0.1, 5]))
            for shot in player.session.fired:
                errors = shot.errors(player.session.world.shown_time).get("discrete", ())
                worst = max([worst, *(one * player.scene.units.metres for one in errors[-1:])])
    return worst


def work_in(player):
    return {one.key: tables_of(one.aimed_scene()) for one in player.bench.shelf.unsaved()}


def _post_event(player, random):
    width, height = player.app.window.size
    pixel = random.randint(-20, width + 20), random.randint(-20, height + 20)
    spots, roll = player.app.ui.spots, random.random()
    if roll < 0.22:
        player.post_motion(pixel)
    elif roll < 0.45:
        at = random.choice(spots).rect.center if roll < 0.37 else pixel
        player.post(pygame.MOUSEBUTTONDOWN, pos=at, button=random.choice([1, 1, 1, 1, 2, 3]))
    elif roll < 0.5:  # On a body or its corner, where the builder has handles.
        corner = random.choice(random.choice(player.scene.fixtures).corners)
        x, y = (min(max(part, 0), 2000) for part in player.pixel(corner))
        player.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
        player.post_motion((x + random.randint(-60, 60), y + random.randint(-60, 60)))
    elif roll < 0.58:
        player.post(pygame.MOUSEBUTTONUP, pos=pixel, button=1)
    elif roll < 0.6:
        player.post(pygame.MOUSEWHEEL, y=random.randint(-12, 12))
    elif roll < 0.68:
        fields = [spot for spot in spots if spot.name.endswith(("field", "step", "entry"))]
        player.post(
            pygame.MOUSEBUTTONDOWN, pos=random.choice(fields or spots).rect.center, button=1
        )
        player.post(pygame.TEXTINPUT, text=random.choice(JUNK))
        player.post_key(pygame.K_RETURN)
        player.post_key(pygame.K_ESCAPE)
    elif roll < 0.683:
        player.app.window.size = random.randint(1, 1500), random.randint(1, 900)
    elif roll < 0.69:
        player.post(
            pygame.DROPFILE,
            file=str(random.choice([player.folder, *sorted(player.folder.glob("*/*"))])),
        )
    elif roll < 0.695:
        player.bench.open(player.bench.shelf.shipped[0])  # Where everything can be changed.
    else:
        key, needs_ctrl = random.choice(KEYS)
        shift = random.choice([0, 0, 0, pygame.KMOD_SHIFT])
        player.post_key(key, mod=shift | pygame.KMOD_CTRL * needs_ctrl)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.window.monkey")
    parser.add_argument("--seed", type=int, default=0)
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    random = Random(parser.parse_args().seed)
    with in_other_processes() as workers:
        player = Player(workers=workers)
        for tenth in range(1, 11):
            worst = rampage(player, random, 10_000)
            print(
                f"{tenth}0,000 events: {resident_megabytes():.0f} MB, worst line error "
                f"{worst:.1g} m"
            )
            assert worst < 1e-6
