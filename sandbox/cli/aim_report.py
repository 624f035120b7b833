"""What the `aim` command says where nothing hits: why not, and what it would take."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from sandbox.aiming.allowance import long_flight
from sandbox.aiming.by_angle import aim_by_angle
from sandbox.aiming.by_apex import aim_by_apex
from sandbox.aiming.by_speed import aim
from sandbox.aiming.by_time import aim_by_time
from sandbox.aiming.least_speed import least_speed
from sandbox.aiming.problem import pose
from sandbox.aiming.reach import Range, range_towards
from sandbox.aiming.shortfalls import may_hit_later, near_passes
from sandbox.aiming.shot import Shot
from sandbox.arguments import MAX_STEPS
from sandbox.ballistics.flight import predict
from sandbox.cli.output import aims_down, show_vector
from sandbox.engines.physics import Physics
from sandbox.scenes.units import tick_of


class Question(NamedTuple):
    way: str  # speed, time, apex or angle
    wish: float
    given: dict[str, Any]  # The arguments that every way takes.

    def shots(self, **changes: Any) -> list[Shot]:
        given = self.given | changes
        if self.way == "speed":
            return aim(**given, speed=self.wish)
        if self.way == "time":
            del given["max_time"]
            shot = aim_by_time(**given, time=self.wish)
        elif self.way == "apex":
            shot = aim_by_apex(**given, height=self.wish)
        else:
            shot = aim_by_angle(**given, angle=self.wish)
        return [shot] if shot else []


class Answer(NamedTuple):
    physics: Physics  # As it was used.
    shots: list[Shot]
    lines: list[str]  # What more there is to say,
    fields: dict[str, Any]  # and the same for --json.


def time_unit(physics: Physics) -> str:
    return "s" if tick_of(physics) == 1 else "steps" if physics.preset.tick == 1 else "ticks"


def shot_fields(shot: Shot) -> dict[str, Any]:
    return {
        name: getattr(shot, name)
        for name in ("angle", "speed", "time", "velocity", "start", "bounces", "miss")
    }


def answer_to(question: Question) -> Answer:
    way, wish, given = question
    physics, shots = given["physics"], question.shots()
    passes = near_passes(pose(**given), way, wish, shots)
    if not passes:
        return Answer(physics, shots, [], {}) if shots else out_of_reach(question)
    lines = [
        f"No exact hit at about {shot.angle:.2f} deg: the step's flight jumps over the target. "
        f"The nearest pass misses by {shot.miss:.2g}, at {shot.time:.5f} {time_unit(physics)}, "
        f"with velocity {show_vector(shot.velocity)}."
        for shot in passes
    ]
    fields: dict[str, Any] = {"near_passes": list(map(shot_fields, passes))}
    return Answer(physics, shots, lines, fields if shots else fields | {"cause": "jump"})


def out_of_reach(question: Question) -> Answer:
    cause, why = _cause(question)
    lines, fields = [f"Out of reach: {why}."], dict[str, Any](cause=cause)
    given = question.given
    if question.way != "speed":
        return Answer(given["physics"], [], lines, fields)

    slowest = farthest = None
    with suppress(ValueError):  # The search was too long to finish.
        slowest = least_speed(**given)
        lines.append(_show_least(given["physics"], slowest))
    fields["least_speed"] = slowest and shot_fields(slowest)
    with suppress(ValueError):  # A flight that does not come down within the step limit.
        offset = np.subtract(given["target"], given["origin"])
        farthest = range_towards(
            given["physics"], question.wish, offset, given["model"], given["barrel"]
        )
    fields["greatest_range"] = farthest and {
        "distance": farthest.distance,
        "height": farthest.height,
        **shot_fields(farthest.shot),
    }
    if farthest:
        lines.append(
            f"From a standstill at speed {question.wish:g}, the greatest range is "
            f"{farthest.distance:.6g}, at {farthest.angle:.3f} deg, "
            f"landing at height {farthest.height:.6g} from the origin"
            f"{_show_drift(given['physics'], farthest, given['model'])}."
        )
    return Answer(given["physics"], [], lines, fields)


def _show_drift(physics: Physics, farthest: Range, model: str) -> str:
    """A wind or a force from the side carries the shot off the target's bearing."""
    shot = farthest.shot
    landing = predict(physics, shot.start, shot.velocity, 0, model).position_at(shot.time)
    aside = max(landing @ landing - farthest.distance**2 - farthest.height**2, 0.0) ** 0.5
    return f", and {aside:.3g} to one side" if aside > 1e-3 * math.hypot(*landing) else ""


def _show_least(physics: Physics, shot: Shot | None) -> str:
    if not shot:
        return "No speed reaches it."
    is_long = shot.time >= long_flight(physics)  # Then more time might lower it further.
    by = f" in {shot.time:.6g} {time_unit(physics)}" if is_long else ""
    return f"The least speed that reaches it{by} is {shot.speed:.6g}, at {shot.angle:.3f} deg."


def _cause(question: Question) -> tuple[str | None, str]:
    """A limit is the cause if the target is hit without it."""
    way, wish, given = question
    physics, unit = given["physics"], time_unit(given["physics"])
    with suppress(ValueError):  # The search was too long to finish.
        if way != "time" and given["max_time"] and (later := question.shots(max_time=None)):
            return "max_time", f"the first hit is at {later[0].time:.6g} {unit}, after --max-time"
        if physics.has_speed_limit and question.shots(physics=replace(physics, max_speed=math.inf)):
            why = f"it would hit but for the speed limit of {physics.speed_limit:.6g} (--max-speed)"
            return "speed_limit", why
    is_y_down = physics.dimensions == 2 and physics.up[1] < 0
    if way == "angle" and is_y_down and 0 < wish < 180:
        return None, aims_down(physics, wish)
    offset = np.subtract(given["target"], given["origin"])
    if way == "angle" and len(offset) == 2 and offset[0] < 0 and abs(wish) < 90:
        turned = math.copysign(180, wish) - wish
        return None, f"angles are from +x, so to fire towards -x give --angle {turned:g}"
    if way == "apex" and offset @ physics.up[: len(offset)] > wish:
        return None, "the target is above that apex"
    if way == "speed" and physics.quadratic_drag * wish * physics.dt > 0.5:
        share = min(physics.quadratic_drag * wish * physics.dt, 1.0)
        return "drag_cap", f"quadratic drag takes {share:.0%} of this speed in the first step"
    is_uncut = way != "time" and not given["max_time"]
    if is_uncut and may_hit_later(pose(**given), wish if way == "speed" else None):
        steps = f"{MAX_STEPS:,} steps ({MAX_STEPS * physics.dt:g} {unit})"
        return "step_limit", f"no such shot hits within the step limit of {steps}"
    return None, "no such shot hits"
