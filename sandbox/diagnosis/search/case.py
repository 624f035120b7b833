"""A log and a belief, brought into the same axes and units."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from sandbox.arguments import Vector, sized_vector
from sandbox.ballistics.flight import predict
from sandbox.diagnosis.changes import Finding
from sandbox.diagnosis.fitting.flier import Flier
from sandbox.diagnosis.fitting.trial import Trial
from sandbox.diagnosis.guess import Guess, fields_of, physics_of
from sandbox.diagnosis.logs.log import Log
from sandbox.diagnosis.rounding import to_digits
from sandbox.diagnosis.tracks.preparing import axes_for, track_of
from sandbox.diagnosis.tracks.track import Track
from sandbox.engines.physics import Physics
from sandbox.numeric import Array

_OFF = 2  # Times what is allowed. The flight is carried past the rows that it was fitted to.
_LOOK_AHEAD = 400  # Rows. A collision is found within this many of the surely free ones.


class Reproduction(NamedTuple):
    guess: Guess  # After a delay, launched anew from the first row.
    steps: int
    error: float
    contact_row: int | None


@dataclass(frozen=True)
class Case:
    log: Log
    points: Array  # The log's positions in the belief's axes.
    whole: Track  # With the rows past a collision.
    trial: Trial
    notes: tuple[str, ...]

    @property
    def wait(self) -> int:
        """Steps for which a body that is said to be launched stays where it is."""
        track, belief = self.trial.track, self.trial.belief
        # Drawn frames repeat and skip steps anyway.
        is_each_step = (np.diff([track.rows, track.timing.counts]) == 1).all()
        is_launched = "velocity" in self.trial.known
        is_told = is_launched and is_each_step and track.is_at_steps(self.trial.physics.dt)
        return track.waited - int(belief["delay"]) if is_told else 0

    def under(self, engine: str) -> "Case":
        """The same log and launch, with that engine's defaults as the belief."""
        physics, trial = Physics(engine), self.trial
        if physics.preset.tick != 1 and self.log.times is not None:
            return opened(self.log, physics, **{name: trial.belief[name] for name in trial.known})
        launch = {name: trial.belief[name] for name in trial.known}
        belief = _belief(physics, launch, trial.track)
        return replace(self, trial=Trial(trial.track, belief, trial.known))

    def reproduction(self, found: Finding) -> Reproduction:
        """Carries a finding on past the rows that are surely free, to where the flight ends."""
        whole, free = self.whole, len(self.trial.track)
        guess, track = found.guess, whole.first(free + _LOOK_AHEAD)
        flier = Flier(track)
        columns = track.columns_at(physics_of(guess).dt)
        misses = np.abs(flier.rows(guess)[:, :columns] - track.values[:, :columns])
        is_off = (misses > _OFF * track.allowed[:, :columns])[free:].any(axis=1)
        end = free + int(is_off.argmax()) if is_off.any() else len(track)

        guess = {name: _clean(value) for name, value in guess.items()}
        if guess["by_frame"]:  # A fixed step of the usual length is the nearest that a line comes.
            frames = np.diff(track.timing.counts[:end])
            guess |= {"by_frame": False, "dt": to_digits(frames @ frames / frames.sum(), 3)}
        if "delay" in found.change.causes and (late := math.floor(guess["delay"])):
            flight = predict(physics_of(guess), guess["origin"], guess["velocity"], late)
            state = {"origin": flight.positions[-1], "velocity": flight.velocities[-1]}
            guess |= {
                name: tuple(to_digits(part, 10) for part in row) for name, row in state.items()
            }
            guess["delay"] -= late
        errors = flier.rows(guess)[:end, : track.size] - track.positions[:end]
        return Reproduction(
            guess,
            math.ceil(flier.steps(guess)[end - 1] - 1e-6),
            float(np.linalg.norm(errors, axis=1).max()),
            int(whole.rows[end]) if end < len(whole) else None,
        )


def opened(
    log: Log, physics: Physics, origin: Vector | None = None, velocity: Vector | None = None
) -> Case:
    size, launch = physics.dimensions, {}
    for name, given in (("origin", origin), ("velocity", velocity)):
        if given is not None:
            parts, size = sized_vector(name, given, size)
            launch[name] = parts[:size]
    size, notes = size or log.positions.shape[1], list[str]()
    axes = axes_for(log, physics, size, notes)
    whole, free = track_of(log, physics.sized(size), axes, notes)
    track = whole.first(free)
    trial = Trial(track, _belief(physics, launch, track), {*launch})
    trial.flier.steps(trial.belief)  # Refuses a log that lasts too long.
    return Case(log, log.positions @ axes, whole, trial, tuple(notes))


def _belief(physics: Physics, launch: dict[str, tuple[float, ...]], track: Track) -> Guess:
    """What is not known of the launch starts from the first rows."""
    origin = tuple(track.positions[0].tolist())
    seen = {"origin": origin, "velocity": track.first_velocity(physics.dt)}
    clock = {"delay": 0.0, "steps_per_row": 1.0, "by_frame": False}
    if track.waited and "velocity" in launch:  # A body let go from rest is slow to show a move.
        offsets = predict(physics, (0.0,) * track.size, launch["velocity"], track.waited).positions
        is_still = (np.abs(offsets) < 2 * track.allowed[0, : track.size]).all(axis=1)
        clock["delay"] = float(is_still.cumprod().sum() - 1)
    return fields_of(physics) | seen | launch | clock


def _clean(value: object) -> object:
    """9.81 × 0.3 is 2.9429999999999996."""
    return tuple(to_digits(part, 14) for part in value) if isinstance(value, tuple) else value
