"""Opens scene files, with the checks that need the scene's bodies in place."""

import os
from functools import cache

from sandbox.resources import ASSETS
from sandbox.scenes.reading import read_scene
from sandbox.scenes.scene import Scene
from sandbox.world.obstacles import Obstacles


def load_scene(path: str | os.PathLike[str]) -> Scene:
    """The scene in a TOML file. A mistake raises ValueError, naming the file and the key."""
    scene = read_scene(path)
    if scene.muzzle.imag < scene.ground or Obstacles(scene).encloses(scene.muzzle):
        raise ValueError(
            f"{path}: cannon.at must be at least ball_radius clear of the ground and all else"
        )
    return scene


@cache
def shipped_scenes() -> tuple[Scene, ...]:
    """Free play, then the challenges in order."""
    return tuple(load_scene(path) for path in sorted((ASSETS / "scenes").glob("*.toml")))
