"""The ways in which a belief can be wrong, each with a cost for how unlikely it is.

Costs are in digits. A change's own cost is added to the digits that its new value needs, so the
cheapest explanation is the shortest to write down: a drag of 0.3 beats another engine's rule, and
that rule beats a drag of 0.29821.
"""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from sandbox.arguments import SMALLEST
from sandbox.diagnosis.changes.launch_slips import scale_slips
from sandbox.diagnosis.guess import Guess, Knob, number_knob, part_knobs, physics_of, scale_knob
from sandbox.diagnosis.linear import form_of
from sandbox.diagnosis.tracks.timing import usual_timesteps
from sandbox.diagnosis.tracks.track import Track
from sandbox.diagnosis.words.phrases import NO_LIMIT
from sandbox.engines.physics import Physics
from sandbox.numeric import TINY

_GRAVITIES = (9.81, 9.8, 10.0, 9.80665, 980.0, 981.0, 98.0, 1000.0, 196.2)


class Change(NamedTuple):
    causes: tuple[str, ...]
    cost: float
    sets: Guess
    knobs: tuple[Knob, ...] = ()
    engines: tuple[str, ...] = ()  # All the presets that this change of engine stands for.

    def plus(self, other: "Change") -> "Change":
        causes, knobs = self.causes + other.causes, self.knobs + other.knobs
        return Change(causes, self.cost + other.cost, self.sets | other.sets, knobs, self.engines)

    @property
    def fields(self) -> list[str]:
        return list(dict.fromkeys([*self.sets, *(knob.field for knob in self.knobs)]))


NO_CHANGE = Change((), 0.0, {})


class Finding(NamedTuple):
    """A change that explains the log."""

    change: Change
    guess: Guess
    cost: float
    margins: dict[str, float]  # How far each fitted field may be from the truth.
    scatter: float = 0.0  # The root mean square of the misses, as shares of what is allowed.


def single_changes(belief: Guess, track: Track, known: set[str]) -> list[Change]:
    """But for those of the step itself. `known` names the given parts of the launch."""
    physics = physics_of(belief)
    return [
        *drag_changes(physics),
        *gravity_changes(physics, track),
        *_timestep_changes(physics, track),
        *_launch_changes(belief, track, known),
        *limit_changes(physics, track),
        *quadratic_changes(physics, track),
    ]


def paired(changes: list[Change]) -> Iterator[Change]:
    for first, second in combinations(changes, 2):
        is_fitted = all(change.knobs or "dt" in change.sets for change in (first, second))
        # Two numbers of a typed step can both be wrong, and have one cause.
        are_numbers = first.fields == second.fields == ["step"] and not first.sets | second.sets
        is_apart = first.causes != second.causes and not {*first.fields} & {*second.fields}
        if is_fitted and (is_apart or are_numbers):
            yield first.plus(second)


def drag_changes(physics: Physics) -> Iterator[Change]:
    if "drag" not in physics.rule.mentions:
        return
    preset, unit = physics.preset, physics.preset.drag_unit
    # In phaser-damping 0 means none, as 1 does, but it is not next to the small drags.
    drags = tuple(
        drag or (unit.from_rate(0.0) if unit.is_per_axis else 0.0) for drag in physics.drags
    )
    least = SMALLEST if unit.from_rate(0.0) else 0.0
    usual = (preset.drag, unit.from_rate(0.0))
    knob = number_knob("drag", drags[0], least=least, most=unit.most, usual=usual)
    yield Change(("drag",), 1.0, {}, (knob,))
    if unit.is_per_axis:
        pair = part_knobs("drag", drags, least=least, most=unit.most, usual=usual)
        yield Change(("drag",), 2.0, {"drag": drags}, pair)
    if preset.project_drag is not None:
        other = 0.0 if physics.added_drag == preset.project_drag else preset.project_drag
        yield Change(("drag",), 1.4 if other else 2.4, {"project_drag": other})


def gravity_changes(physics: Physics, track: Track) -> Iterator[Change]:
    gravity = physics.gravity_or_default[: track.size]
    size = math.hypot(*gravity)
    seen = np.divide(track.acceleration(physics.dt), physics.preset.gravity_scale)
    if size:
        usual = (0.0, -1.0, *(usual / size for usual in _GRAVITIES))
        knob = scale_knob("gravity", gravity, usual=usual, seed=float(seen @ gravity) / size**2)
        yield Change(("gravity",), 1.2, {}, (knob,))
    usual = (0.0, *(sign * usual for usual in (size, *_GRAVITIES) for sign in (1, -1)))
    parts = zip(part_knobs("gravity", gravity, usual=usual), seen.tolist(), strict=True)
    knobs = tuple(knob._replace(seed=seed) for knob, seed in parts)
    yield Change(("gravity",), 3.0, {"gravity": gravity}, knobs)


def _timestep_changes(physics: Physics, track: Track) -> Iterator[Change]:
    timing, usual = track.timing, tuple(usual_timesteps(physics))
    if timing.beat is None:
        # With no clock, the pull that the rows show goes as the square of the timestep.
        pulls = float(np.linalg.norm(track.acceleration(physics.dt))) / (physics.pull or math.inf)
        seed = physics.dt * min(max(math.sqrt(pulls), 0.1), 10) if pulls else None
        bounds = {"least": physics.dt / 30, "most": physics.dt * 30}
        knob = number_knob("dt", physics.dt, seed=seed, typical=0.0, usual=usual, **bounds)
        yield Change(("dt",), 1.0, {}, (knob,))
        frames = tuple(dt / physics.dt for dt in usual[:1])
        yield Change(
            ("dt",), 2.5, {}, (number_knob("steps_per_row", 1.0, least=0.1, usual=frames),)
        )
        return
    # The clock fixes the rows' times, and dt then acts through the step's own error alone.
    if timing.rounding is None:
        yield Change(("dt",), 1.3, {"dt": timing.beat})
        usual = tuple(timing.beat / steps for steps in (2, 3, 4))
    elif form_of(physics):
        yield Change(("dt",), 1.8, {"by_frame": True})
    for rank, dt in enumerate(usual[:6]):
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


def limit_changes(physics: Physics, track: Track) -> Iterator[Change]:
    top = track.top_speed(physics)
    # Just under the log's top speed, where the limit bites, so that the fit feels it.
    yield Change(
        ("speed_limit",),
        1.5,
        {},
        (number_knob("max_speed", physics.speed_limit, seed=0.97 * top, least=SMALLEST),),
    )
    if physics.speed_limit < 1.1 * top:
        yield Change(("speed_limit",), 1.5, {"max_speed": NO_LIMIT})


def quadratic_changes(physics: Physics, track: Track) -> Iterator[Change]:
    reach = float(np.ptp(track.positions, axis=0).max())
    knob = number_knob(
        "quadratic_drag", physics.quadratic_drag, typical=0.1 / reach, least=0.0, usual=(0.0,)
    )
    yield Change(("quadratic_drag",), 1.6, {}, (knob,))
    if physics.drag_rate and physics.step is None and not physics.quadratic_drag:
        none = physics.preset.drag_unit.from_rate(0.0)
        yield Change(("quadratic_drag",), 2.6, {"drag": none}, (knob,))
    if physics.quadratic_drag:
        yield _wind_change(physics, track)


def drag_in_a_wind(physics: Physics, track: Track) -> Change:
    """With no quadratic drag a wind does nothing, so the fit starts from a little of it."""
    [knob], wind = next(quadratic_changes(physics, track)).knobs, _wind_change(physics, track)
    return wind._replace(cost=wind.cost + 1, knobs=(knob._replace(seed=knob.typical), *wind.knobs))


def _wind_change(physics: Physics, track: Track) -> Change:
    wind, top = physics.air_velocity[: track.size], track.top_speed(physics)
    knobs = tuple(part._replace(typical=top) for part in part_knobs("wind", wind))
    return Change(("quadratic_drag",), 2.6, {"wind": wind}, knobs)
