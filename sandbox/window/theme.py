"""Colours and type. The model colours come from the Okabe-Ito set, which stays distinct under the
common colour blindnesses; each model has its own dashes as well."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import pygame

from sandbox.resources import ASSETS

Colour: TypeAlias = tuple[int, int, int]

SKY_TOP: Colour = (13, 18, 40)
SKY_LOW: Colour = (60, 62, 108)
SKY: Colour = (34, 38, 72)
HILLS: tuple[Colour, ...] = ((47, 50, 92), (37, 41, 78))
EARTH: Colour = (22, 27, 44)
TURF: Colour = (86, 176, 156)
STONE: Colour = (78, 90, 124)
STONE_EDGE: Colour = (150, 164, 200)
WOOD: Colour = (150, 108, 70)
WOOD_EDGE: Colour = (218, 172, 118)
STEEL: Colour = (196, 206, 226)

PANEL: Colour = (15, 18, 30)
RAISED: Colour = (30, 36, 56)
HOVER: Colour = (46, 55, 82)
TEXT: Colour = (234, 238, 248)
MUTED: Colour = (152, 162, 188)
FAINT: Colour = (92, 102, 130)
ACCENT: Colour = (94, 214, 186)
WARNING: Colour = (255, 176, 92)
GOLD: Colour = (255, 208, 84)
TARGET: Colour = (255, 104, 104)


class LineStyle(NamedTuple):
    colour: Colour
    dashes: tuple[float, ...] = ()  # Pixels on, off, on, off and so on.

    def faded(self, share: float) -> "LineStyle":
        return self._replace(colour=faded(self.colour, share))


MODEL_STYLES = {
    "discrete": LineStyle((240, 228, 66)),
    "continuous": LineStyle((86, 180, 233), (14, 7)),
    "parabola": LineStyle((240, 120, 40), (3, 6)),
    "ode": LineStyle((214, 140, 184), (11, 5, 2, 5)),
}
PIN_COLOURS: tuple[Colour, ...] = (
    (120, 224, 150),
    (255, 140, 200),
    (170, 160, 255),
    (255, 196, 140),
    (110, 230, 236),
    (222, 222, 222),
    (190, 214, 96),
    (230, 128, 128),
)

REGULAR, BOLD, MONO = "Inter-Regular.otf", "Inter-SemiBold.otf", "JetBrainsMono-Regular.ttf"


@lru_cache(maxsize=32)
def font(face: str, pixels: int) -> pygame.Font:
    return pygame.Font(ASSETS / "fonts" / face, pixels)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def faded(colour: Colour, share: float) -> Colour:
    return mix(colour, SKY, share)
