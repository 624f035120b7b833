"""Opens scene files, with the checks that need the scene's bodies in place."""

import os
from collections.abc import Sequence
from functools import cache

import numpy as np

from sandbox.resources import ASSETS
from sandbox.scenes.reading import read_scene
from sandbox.scenes.scene import Scene, box_corners
from sandbox.world.loose_bodies import Pose
from sandbox.world.obstacles import Obstacles


def load_scene(path: str | os.PathLike[str]) -> Scene:
    """The scene in a TOML file. A mistake raises ValueError, naming the file and the key."""
    scene = read_scene(path)
    try:
        check_in_place(scene, Obstacles(scene))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return scene


def check_in_place(scene: Scene, obstacles: Obstacles) -> None:
    is_buried = (scene.muzzle.imag - scene.ground) * scene.units.up < 0
    if is_buried or obstacles.encloses(scene.muzzle):
        raise ValueError("cannon.at must be at least ball_radius clear of the ground and all else")
    if scene.challenge and scene.challenge.rival:
        for lift in (scene.lift, scene.targets[0]):
            way = np.array([lift.start, lift.end])
            if obstacles.encloses(lift.start) or obstacles.first_touch(way):
                raise ValueError("in a duel, both cannons need a clear way to patrol along")
    poses = obstacles.loose_bodies.poses
    if scene.challenge and not scene.targets and crates_are_down(scene, poses):
        raise ValueError("the challenge is already won: no crate is above challenge.topple_below")


def crates_are_down(scene: Scene, poses: Sequence[Pose]) -> bool:
    """Whether every crate is below the challenge's line, if it has one."""
    line = scene.challenge.topple_below if scene.challenge else None
    return line is None or all(
        (corner.imag - line) * scene.units.up < 0
        for crate, pose in zip(scene.crates, poses, strict=True)
        for corner in box_corners(pose.centre, crate.size, pose.angle)
    )


@cache
def shipped_scenes() -> tuple[Scene, ...]:
    """Free play, then the challenges in order."""
    paths = (ASSETS / "scenes").glob("*.toml")
    return tuple(map(load_scene, sorted(paths, key=lambda path: int(path.stem.split("-")[0]))))
