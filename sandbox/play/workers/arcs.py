"""The search for bank shots, which takes far longer than a frame."""

from typing import NamedTuple

from sandbox.numeric import pair
from sandbox.play.workers.readouts import Arc, Gun
from sandbox.scenes.scene import Scene, Target
from sandbox.world.scene_aim import aim_in_scene

_MOST_SHOTS = 6
_LONGEST = 8.0  # Seconds of flight.


class Search(NamedTuple):
    scene: Scene
    gun: Gun
    spin: float
    target: Target
    bounces: int


class Found(NamedTuple):
    gun: Gun
    spin: float
    target: Target
    bounces: int
    arcs: list[Arc]  # Those with the fewest bounces first.


def find_banks(search: Search) -> Found:
    scene, gun, spin, target, bounces = search
    try:
        shots = aim_in_scene(
            gun.physics,
            scene,
            target,
            gun.speed,
            bounces,
            origin=pair(gun.muzzle),
            spin=spin,
            within=target.radius,
            max_time=_LONGEST / gun.terms.tick,
        )
    except ValueError:  # A typed step fails on the way, and the line says so.
        shots = []
    banks = sorted(
        (shot for shot in shots if shot.bounces or shot.miss), key=lambda shot: shot.bounces
    )
    arcs = [Arc(shot, shot.path @ (1, 1j)) for shot in banks[:_MOST_SHOTS] if shot.path is not None]
    return Found(gun, spin, target, bounces, arcs)
