"""The ways in which a setting or the launch can be wrong."""

import math
from collections.abc import Iterator

import numpy as np

from sandbox.arguments import SMALLEST
from sandbox.diagnosis.changes import Change
from sandbox.diagnosis.changes.launch_slips import scale_slips
from sandbox.diagnosis.guess import (
    NO_LIMIT,
    Guess,
    number_knob,
    part_knobs,
    physics_of,
    scale_knob,
    seeded,
)
from sandbox.diagnosis.linear import form_of
from sandbox.diagnosis.tracks.timing import usual_timesteps
from sandbox.diagnosis.tracks.track import Track
from sandbox.engines.physics import Physics
from sandbox.numeric import TINY

_GRAVITIES = (9.81, 9.8, 10.0, 9.80665, 980.0, 981.0, 98.0, 1000.0, 196.2)


def single_changes(belief: Guess, track: Track, known: set[str]) -> list[Change]:
    """But for those of the step itself. `known` names the given parts of the launch."""
    physics = physics_of(belief)
    return [
        *drag_changes(physics),
        *_project_drag_changes(physics),
        *gravity_changes(physics, track),
        *_timestep_changes(physics, track),
        *_launch_changes(belief, track, known),
        *limit_changes(physics, track),
        *_air_changes(physics, track),
    ]


def drag_changes(physics: Physics) -> list[Change]:
    """Of one drag; and then of one on each axis, where the engine has that."""
    if "drag" not in physics.rule.mentions:
        return []
    preset, unit = physics.preset, physics.preset.drag_unit
    # In phaser-damping 0 means none, as 1 does, but it is not next to the small drags.
    drags = tuple(
        drag or (unit.from_rate(0.0) if unit.is_per_axis else 0.0) for drag in physics.drags
    )
    least = SMALLEST if unit.from_rate(0.0) else 0.0
    usual = (preset.drag, unit.from_rate(0.0))
    bounds = {"least": least, "most": unit.most, "usual": usual}
    one = Change(("drag",), 1.0, {}, (number_knob("drag", drags[0], **bounds),))
    each = Change(("drag",), 2.0, {"drag": drags}, part_knobs("drag", drags, **bounds))
    return [one, each] if unit.is_per_axis else [one]


def _project_drag_changes(physics: Physics) -> Iterator[Change]:
    if (usual := physics.preset.project_drag) is not None:
        other = 0.0 if physics.added_drag == usual else usual
        yield Change(("drag",), 1.4 if other else 2.4, {"project_drag": other})


def gravity_changes(physics: Physics, track: Track) -> list[Change]:
    """Of its size, if it has one; and then of all its parts."""
    gravity = physics.gravity_or_default[: track.size]
    size = math.hypot(*gravity)
    seen = np.divide(track.acceleration(physics.dt), physics.preset.gravity_scale)
    usual = (0.0, *(sign * usual for usual in (size, *_GRAVITIES) for sign in (1, -1)))
    parts = seeded(part_knobs("gravity", gravity, usual=usual), seen)
    whole = Change(("gravity",), 3.0, {"gravity": gravity}, parts)
    if not size:
        return [whole]
    usual = (0.0, -1.0, *(usual / size for usual in _GRAVITIES))
    scale = scale_knob("gravity", gravity, usual=usual, seed=float(seen @ gravity) / size**2)
    return [Change(("gravity",), 1.2, {}, (scale,)), whole]


def _timestep_changes(physics: Physics, track: Track) -> Iterator[Change]:
    timing, usual = track.timing, tuple(usual_timesteps(physics))
    if timing.beat is None:
        # With no clock, the pull that the rows show goes as the square of the timestep.
        pulls = float(np.linalg.norm(track.acceleration(physics.dt))) / (physics.pull or math.inf)
        seed = physics.dt * min(max(math.sqrt(pulls), 0.1), 10) if pulls else None
        bounds = {"least": physics.dt / 30, "most": physics.dt * 30}
        knob = number_knob("dt", physics.dt, seed=seed, typical=0.0, usual=usual, **bounds)
        yield Change(("dt",), 1.0, {}, (knob,))
        knob = number_knob("steps_per_row", 1.0, least=0.1, usual=(usual[0] / physics.dt,))
        yield Change(("dt",), 2.5, {}, (knob,))
        return
    # The clock fixes the rows' times, and dt then acts through the step's own error alone.
    likely = usual[:6]
    if timing.rounding is None:
        yield Change(("dt",), 1.3, {"dt": timing.beat})
        parts = tuple(timing.beat / steps for steps in (2, 3, 4))
        likely = parts if track.is_at_steps(physics.dt) else parts + likely  # A steady display.
    elif form_of(physics):
        yield Change(("dt",), 1.8, {"by_frame": True})
    for rank, dt in enumerate(likely):
        yield Change(("dt",), 2.6 + rank / 10, {"dt": dt})


def _launch_changes(belief: Guess, track: Track, known: set[str]) -> Iterator[Change]:
    if not known:
        return
    physics, meant = physics_of(belief), belief["velocity"]
    delay = number_knob("delay", 0.0, seed=1.0, typical=1.0, least=0.0)
    yield Change(("delay",), 1.0, {}, (delay,))
    # From the log's own first rows: at the believed speed, a limit might hide every small change.
    seen = track.first_velocity(physics.dt)
    origin = part_knobs("origin", belief["origin"])
    velocity = tuple(
        knob._replace(seed=seed, usual=(-knob.start,))
        for knob, seed in zip(part_knobs("velocity", meant), seen, strict=True)
    )
    if "velocity" in known:
        usual = tuple(slip.factor for slip in scale_slips(physics))
        seed = float(np.dot(seen, meant) / (np.dot(meant, meant) + TINY))
        yield Change(("launch",), 1.3, {}, (scale_knob("velocity", meant, usual=usual, seed=seed),))
        yield Change(("launch",), 2.2, {}, velocity)
    if "origin" in known:
        yield Change(("launch",), 2.0, {}, origin)
    if len(known) == 2:
        yield Change(("launch",), 4.0, {}, origin + velocity)


def limit_changes(physics: Physics, track: Track) -> list[Change]:
    """Another speed limit; and then none, if the believed one is in reach."""
    top = track.top_speed(physics)
    # Just under the log's top speed, where the limit bites, so that the fit feels it.
    knob = number_knob("max_speed", physics.speed_limit, seed=0.97 * top, least=SMALLEST)
    other = Change(("speed_limit",), 1.5, {}, (knob,))
    lifted = Change(("speed_limit",), 1.5, {"max_speed": NO_LIMIT})
    return [other, lifted] if physics.speed_limit < 1.1 * top else [other]


def quadratic_change(physics: Physics, track: Track) -> Change:
    typical = 0.1 / float(np.ptp(track.positions, axis=0).max())
    start = physics.quadratic_drag
    knob = number_knob("quadratic_drag", start, typical=typical, least=0.0, usual=(0.0,))
    return Change(("quadratic_drag",), 1.6, {}, (knob,))


def _air_changes(physics: Physics, track: Track) -> Iterator[Change]:
    yield (quadratic := quadratic_change(physics, track))
    if physics.quadratic_drag:
        yield _wind_change(physics, track)
    elif physics.drag_rate and physics.step is None:  # In place of the linear drag.
        yield quadratic._replace(cost=2.6, sets={"drag": physics.preset.drag_unit.from_rate(0.0)})


def drag_in_a_wind(physics: Physics, track: Track) -> Change:
    """With no quadratic drag a wind does nothing, so the fit starts from a little of it."""
    [knob], wind = quadratic_change(physics, track).knobs, _wind_change(physics, track)
    return wind._replace(cost=wind.cost + 1, knobs=(knob._replace(seed=knob.typical), *wind.knobs))


def _wind_change(physics: Physics, track: Track) -> Change:
    wind, top = physics.air_velocity[: track.size], track.top_speed(physics)
    knobs = tuple(part._replace(typical=top) for part in part_knobs("wind", wind))
    return Change(("quadratic_drag",), 2.6, {"wind": wind}, knobs)
