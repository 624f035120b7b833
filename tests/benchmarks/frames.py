"""The real app at 1280x720 and 60 Hz, with every model shown and 200 balls in flight.

There is no peer here, so a fixed loop of plain Python, timed after each frame, shows when the
machine itself was running slowly. The goal is judged on all frames, slow spells included.
"""

import cmath
import gc
import math
import os
import sys
from functools import partial
from time import perf_counter, sleep

import numpy as np
import pygame

from sandbox.play.workers import in_other_processes
from tests.window.player import Player

BUDGET = 1000 / 120  # Milliseconds: half of a 60 Hz frame.

_WARM_UP, _FRAMES = 240, 1200
_SLIDERS = ("drag", "quadratic_drag", "gravity", "force", "mass", "dt")


def run(random):
    with in_other_processes() as workers:
        pointing = {"mouse moving": move_mouse, "target dragged": _carry}
        sliding = {f"{name} slider dragged": partial(_slide, name) for name in _SLIDERS}
        sliding["mouse moving, pins, magnifier"] = _compare
        for drag, actions in (("0", pointing | sliding), ("0.01", pointing)):
            for name, action in actions.items():
                player = busy_player(workers)
                player.type_value("quadratic_drag", drag)
                gc.collect()  # The last round's app.
                label = name if drag == "0" else f"{name}, quadratic drag"
                _report(label, *_play(player, action(player), random))


def _play(player, move, random):
    """For each frame, in milliseconds: its time and the fixed loop's."""
    times, flying = [], []
    for frame in range(_WARM_UP + _FRAMES):
        top_up(player, random)
        move(frame / 60)
        start = perf_counter()
        player.app.frame(1 / 60)
        end = perf_counter()
        sum(i * i for i in range(5000))
        times.append((end - start, perf_counter() - end))
        flying.append(sum(not ball.loose for ball in player.session.world.balls))
        if frame >= _WARM_UP:
            sleep(max(start + 1 / 60 - perf_counter(), 0))
    assert np.median(flying[_WARM_UP:]) >= 190
    return np.transpose(times[_WARM_UP:]) * 1000


def _report(label, frames, yardsticks):
    middle, slow, worst = np.percentile(frames, [50, 99, 100])
    loop = np.percentile(yardsticks, [0, 50, 99])
    print(
        f"  {label:31} median {middle:4.1f}, 99% {slow:4.1f}, worst {worst:4.1f} ms  "
        f"goal {BUDGET:.1f} {'met   ' if slow < BUDGET else 'MISSED'}  "
        f"(fixed loop: best {loop[0]:.2f}, median {loop[1]:.2f}, 99% {loop[2]:.2f} ms)"
    )


def busy_player(workers):
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    player = Player(workers=workers)
    player.press("o")
    return player


def top_up(player, random):
    world = player.session.world
    for _ in range(min(200 - sum(not ball.loose for ball in world.balls), 4)):
        world.fire(cmath.rect(random.uniform(15, 35), random.uniform(0.5, 1.5)))
    if random.random() < 0.02:
        player.post_key(pygame.K_SPACE)


def _wander(time):
    return round(480 + 330 * math.sin(1.7 * time)), round(270 + 170 * math.sin(1.1 * time))


def move_mouse(player):
    return lambda time: player.post_motion(_wander(time))


def _slide(name, player):
    """From end to end."""
    player.use("Physics")
    track = player.spot(f"{name} slider").rect
    player.button_down(track.center)
    return lambda time: player.post_motion(
        (track.centerx + round(track.width / 2 * math.sin(2 * time)), track.centery)
    )


def _compare(player):
    player.press("g", "l")
    return move_mouse(player)


def _carry(player):
    player.button_down(_wander(0), 3)
    return move_mouse(player)
