"""Films the real game for the README: `python -m tests.window.film`. Needs the `bench` extra."""

import os

import pygame

from sandbox.play.workers.arcs import find_banks
from tests.support import ROOT
from tests.window.player import Player, answer_at_once, quick_workers

SIZE, RATE = (960, 600), 20


def frames():
    workers = quick_workers()._replace(banks=answer_at_once(find_banks))
    player = Player(None, SIZE, workers)  # A first launch, which shows the textbook line missing.

    def film(seconds, mouse=None):
        count = round(seconds * RATE)
        for frame in range(count):
            if mouse:
                share = frame / (count - 1)
                player.post_motion(
                    player.pixel(mouse[0] + (mouse[1] - mouse[0]) * share * (2 - share))
                )
            player.app.frame(1 / RATE)
            yield pygame.image.tobytes(player.app.window.get_surface(), "RGB")

    yield from film(5.5)
    yield from film(1.4, (3 + 14j, 14 + 17j))
    player.press("space")
    yield from film(4)
    player.click(player.pixel(30 + 7j), 3)
    yield from film(0.6)
    player.press("a")
    player.post(pygame.WINDOWLEAVE)
    yield from film(0.8)
    player.press("space")
    yield from film(3)


if __name__ == "__main__":
    from PIL import Image

    os.environ["SDL_VIDEODRIVER"] = "dummy"
    images = [Image.frombytes("RGB", SIZE, pixels) for pixels in frames()]
    # One palette for all frames, so that each stores only the pixels that changed.
    sample = Image.new("RGB", (SIZE[0], 2 * SIZE[1]))
    for row, image in enumerate((images[60], images[-40])):
        sample.paste(image, (0, row * SIZE[1]))
    # Half of it goes to the sky's many close shades, and half to the few vivid pixels.
    halves = (
        sample.quantize(127, way) for way in (Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE)
    )
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for half in halves for part in half.getpalette()[: 3 * 127]])
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    path = ROOT / "docs" / "sandbox.gif"
    first.save(path, save_all=True, append_images=rest, duration=1000 // RATE, loop=0)
    print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB")
