"""The real app at 1280x720, with every model shown and 200 balls in flight.

There is no peer here, so a fixed loop of plain Python shows how fast the machine was running.
"""

import cmath
import gc
import math
import os
import sys
from itertools import product
from time import perf_counter, sleep
from timeit import timeit

import numpy as np
import pygame

from sandbox.game.adviser import Adviser
from tests.game.player import Player

BUDGET = 1000 / 120  # Milliseconds: half of a 60 Hz frame.


def run(random):
    adviser = Adviser()
    actions = {"mouse moving": move_mouse, "slider dragged": _slide, "target dragged": _carry}
    # A processor that idles between frames may slow down, so both ways are measured.
    for is_paced, drag, name in product((False, True), ("0", "0.01"), actions):
        player = busy_player(adviser)
        player.type_value("quadratic_drag", drag)
        gc.collect()  # The last round's app.
        move, times, yardsticks = actions[name](player), [], []
        for frame in range(840):
            top_up(player, random)
            move(frame / 60)
            start = perf_counter()
            player.app.frame(1 / 60)
            times.append(perf_counter() - start)
            if frame % 20 == 0:
                yardsticks.append(timeit("sum(i * i for i in range(10_000))", number=1))
            sleep(is_paced * max(start + 1 / 60 - perf_counter(), 0))
        assert len(player.session.world.balls) >= 190
        middle, slow, worst = np.percentile(times[240:], [50, 99, 100]) * 1000
        label = f"{'at 60 Hz' if is_paced else 'flat out'}, {name}, quadratic drag {drag}"
        print(
            f"  {label:48} median {middle:4.1f} ms, 99% {slow:4.1f} ms, worst {worst:4.1f} ms  "
            f"goal {BUDGET:.1f} ms {'met' if slow < BUDGET else 'MISSED'}  "
            f"(yardstick {np.median(yardsticks) * 1000:.2f} ms)"
        )
    adviser.close()


def busy_player(adviser):
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    player = Player(ask=adviser)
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


def _slide(player):
    track = player.spot("drag slider").rect
    player.button_down(track.center)
    return lambda time: player.post_motion(
        (track.left + round(60 + 50 * math.sin(2 * time)), track.centery)
    )


def _carry(player):
    player.button_down(_wander(0), 3)
    return move_mouse(player)
