"""`aim --scene`, apart from the rest because it loads pymunk."""

import argparse
from typing import Any

from sandbox.cli.aim_report import Answer, Question, out_of_reach
from sandbox.cli.options import physics_given
from sandbox.numeric import pair
from sandbox.play.switching import with_fields
from sandbox.scenes.converting import with_physics
from sandbox.world.loading import load_scene
from sandbox.world.scene_aim import MOST_BANKS, aim_in_scene


def in_scene(options: argparse.Namespace, given: dict[str, Any]) -> Answer:
    if (options.time, options.apex, options.angle) != (None, None, None):
        raise ValueError("--scene aims by --speed, which is the cannon's if omitted")
    scene = load_scene(options.scene)
    if fields := physics_given(options):
        scene = with_physics(scene, with_fields(scene.physics, scene.units, fields))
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
