"""Changes to a scene's bodies. Each passes the checks that a file does, so all can be saved.

A body is known by its place in `bodies_of`, and the cannon by `CANNON`.
"""

from dataclasses import replace

from sandbox.scenes.bodies import bodies_of, body_from, keys_of, kind_of, with_bodies
from sandbox.scenes.keys import BODIES, read_table, written_table
from sandbox.scenes.reading import check_playable
from sandbox.scenes.scene import Scene
from sandbox.scenes.tables import cannon_keys

CANNON, GROUND = -1, 0

Keys = dict[str, complex]  # As in the file, with a pair as one complex number.


def kind_at(scene: Scene, place: int) -> str:
    return "cannon" if place == CANNON else kind_of(bodies_of(scene)[place])


def keys_at(scene: Scene, place: int) -> Keys:
    return cannon_keys(scene) if place == CANNON else keys_of(bodies_of(scene)[place])


def with_keys(scene: Scene, place: int, keys: Keys) -> Scene:
    """`keys` replaces all that the body had."""
    kind = kind_at(scene, place)
    if place == CANNON:
        cannon = read_table(kind, written_table(kind, keys, scene.terms), scene.terms)
        cannon["speed"] = min(cannon["speed"], cannon["top_speed"])
        return replace(scene, muzzle=cannon.pop("at"), **cannon)
    bodies = bodies_of(scene)
    bodies[place] = body_from(kind, keys, scene.terms)
    return check_playable(with_bodies(scene, bodies))


def place_for(scene: Scene, kind: str) -> int:
    """Where a new body goes: after the others of its kind, as in a file."""
    earlier = ("ground", *BODIES[: BODIES.index(kind) + 1])
    return sum(kind_of(body) in earlier for body in bodies_of(scene))


def with_new(scene: Scene, kind: str, keys: Keys) -> Scene:
    bodies = bodies_of(scene)
    bodies.insert(place_for(scene, kind), body_from(kind, keys, scene.terms))
    return check_playable(with_bodies(scene, bodies))


def without(scene: Scene, place: int) -> Scene:
    if place in (CANNON, GROUND):
        raise ValueError(f"A scene needs its {kind_at(scene, place)}")
    bodies = bodies_of(scene)
    del bodies[place]
    return check_playable(with_bodies(scene, bodies))
