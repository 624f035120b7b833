"""Ten simulated minutes of the busy scene in `frames`."""

from sandbox.play.workers import in_other_processes
from tests.benchmarks.frames import busy_player, move_mouse, top_up
from tests.window.player import resident_megabytes


def run(random):
    with in_other_processes() as workers:
        player, readings = busy_player(workers), []
        move = move_mouse(player)
        for frame in range(36_000):
            top_up(player, random)
            move(frame / 60)
            player.app.frame(1 / 60)
            if frame % 3600 == 3599:
                readings.append(resident_megabytes())
        print(
            "  MB in all processes after each simulated minute:",
            *(f"{size:.0f}" for size in readings),
        )
