"""The shots that reach a target, as lines to draw."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from sandbox.aiming.shot import Shot
from sandbox.engines.physics import Physics
from sandbox.numeric import Array, pair
from sandbox.scenes.scene import Scene, Target
from sandbox.scenes.units import Terms
from sandbox.world.scene_aim import aim_in_scene

_LONGEST_AIM = 20.0  # Seconds of flight. The top speed goes up and down in about this long.
_LONGEST_BANK = 8.0
_MOST_BANK_SHOTS = 6
_OPEN_SKY = Scene()


class Gun(NamedTuple):
    """What decides the arcs, apart from the target."""

    physics: Physics
    muzzle: complex
    speed: float
    model: str
    terms: Terms

    @property
    def longest_aim(self) -> float:
        return _LONGEST_AIM / self.terms.tick


class Search(NamedTuple):
    gun: Gun
    target: Target
    fired_at: float  # By the target's clock.
    scene: Scene = _OPEN_SKY
    bounces: int = 0
    spin: float = 0.0


class Arc(NamedTuple):
    shot: Shot
    points: Array  # From the muzzle to the target.


FindBanks = Callable[[Search], list[Arc] | None]  # None until the answer is ready.


@lru_cache(maxsize=1)
def find_arcs(search: Search, longest: float) -> list[Arc]:
    gun = search.gun
    shots = aim_in_scene(
        gun.physics,
        search.scene,
        search.target,
        gun.speed,
        search.bounces,
        origin=pair(gun.muzzle),
        spin=search.spin,
        within=search.target.radius,
        tries=500,  # Within half a second. More find mostly the neighbours of these.
        now=search.fired_at,
        model=gun.model,
        max_time=longest,
    )
    return [Arc(shot, shot.path @ (1, 1j)) for shot in shots if shot.path is not None]


def find_banks(search: Search) -> list[Arc]:
    """Those with the fewest bounces first."""
    try:
        arcs = find_arcs(search, _LONGEST_BANK / search.gun.terms.tick)
    except ValueError:  # A typed step fails on the way, and the line says so.
        return []
    banks = (arc for arc in arcs if arc.shot.bounces)
    return sorted(banks, key=lambda arc: arc.shot.bounces)[:_MOST_BANK_SHOTS]
