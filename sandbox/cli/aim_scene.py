"""`aim --scene`, apart from the rest because it loads pymunk."""

import argparse
from dataclasses import replace
from typing import Any

from sandbox.cli.aim_report import Answer, Question, out_of_reach
from sandbox.cli.options import physics_given
from sandbox.engines.physics import Physics
from sandbox.numeric import pair
from sandbox.play.switching import switched
from sandbox.scenes.converting import with_physics
from sandbox.scenes.scene import Scene
from sandbox.world.loading import load_scene
from sandbox.world.scene_aim import MOST_BANKS, aim_in_scene


def in_scene(options: argparse.Namespace, given: dict[str, Any]) -> Answer:
    if (options.time, options.apex, options.angle) != (None, None, None):
        raise ValueError("--scene aims by --speed, which is the cannon's if omitted")
    scene = _with_options(load_scene(options.scene), physics_given(options))
    if options.target is None and not scene.targets:
        raise ValueError(f"{options.scene} has no target, so give --target")
    physics, goal = scene.physics.sized(2), None if options.target else scene.targets[0]
    speed = scene.speed if options.speed is None else options.speed
    bounces = MOST_BANKS if options.bounces is None else options.bounces
    given["target"], given["origin"] = goal or options.target, options.origin or pair(scene.muzzle)
    given["physics"], within = physics, goal.radius if goal else 0.0
    shots = aim_in_scene(
        **given, scene=scene, speed=speed, bounces=bounces, spin=scene.spin, within=within
    )

    lines = [f"Note: {physics.stand_in}."] if physics.stand_in and bounces else []
    if shots:
        return Answer(physics, shots, lines, {})
    given["target"] = pair(goal.start) if goal else options.target
    in_the_open = Question("speed", speed, given)
    if not (in_the_open.shots() or (goal and goal.speed)):
        return out_of_reach(in_the_open)
    lines.append(f"Out of reach: no shot gets past the scene with up to {bounces} bounces.")
    return Answer(physics, [], lines, {"cause": "scene"})


def _with_options(scene: Scene, fields: dict[str, Any]) -> Scene:
    """Another engine keeps the scene's drag and gravity, in its own terms, as in the window."""
    physics = scene.physics
    if "engine" in fields or "step" in fields:
        named = Physics(fields.get("engine", physics.engine), step=fields.get("step"))
        physics = switched(physics, scene.units, named.engine, named.step)
    return with_physics(scene, replace(physics, **fields)) if fields else scene
