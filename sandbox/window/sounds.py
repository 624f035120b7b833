"""Short sounds, made from sine waves and noise."""

import math
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import pygame

from sandbox.numeric import Array

Name = Literal["fire", "bounce", "hit", "hurt", "star", "lose"]

_RATE = 22_050  # Samples a second.
_VOLUME = 0.3
_ATTACK = 0.004  # Seconds. A sudden start would click.
# For each note: when it starts and how long it lasts, its first and last pitch in Hz, and the
# share of it that is noise.
_NOTES: dict[Name, list[tuple[float, float, float, float, float]]] = {
    "fire": [(0, 0.25, 190, 45, 0.3)],
    "bounce": [(0, 0.07, 330, 200, 0.1)],
    "hit": [(0, 0.2, 784, 784, 0), (0.07, 0.35, 1175, 1175, 0)],
    "hurt": [(0, 0.5, 140, 35, 0.6)],
    "star": [(0, 0.6, 523, 523, 0), (0.04, 0.6, 1046, 1046, 0)],
    "lose": [(0, 0.3, 311, 311, 0), (0.2, 0.6, 262, 233, 0)],
}


def start_audio() -> None:
    """Where there is no device, every sound is skipped, and ALSA's page of errors is dropped."""
    with suppress(pygame.error, OSError), Path(os.devnull).open("wb") as nowhere:
        stderr = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)


class Sound(NamedTuple):
    name: Name
    semitones: int = 0
    loudness: float = 1.0

    def play(self) -> None:
        if pygame.mixer.get_init() and (channel := _made(self.name, self.semitones).play()):
            channel.set_volume(self.loudness)


def samples(name: Name, semitones: int = 0) -> Array:
    """From -1 to 1."""
    notes, noise = _NOTES[name], np.random.default_rng(0)
    times = np.arange(0, max(start + length for start, length, *_ in notes), 1 / _RATE)
    wave = np.zeros_like(times)
    for start, length, first, last, hiss in notes:
        part = ((times - start) / length).clip(0, 1)
        pitch = first * (last / first) ** part * 2 ** (semitones / 12)
        tone = np.sin(math.tau * pitch.cumsum() / _RATE)
        envelope = np.minimum(part * length / _ATTACK, 1) * (1 - part) ** 3
        wave += envelope * ((1 - hiss) * tone + hiss * noise.uniform(-1, 1, len(times)))
    return _VOLUME * wave


@cache
def _made(name: Name, semitones: int) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=(samples(name, semitones) * 32767).astype(np.int16).tobytes())
