"""A log and a belief, brought into the same axes and units."""

from dataclasses import dataclass, replace

import numpy as np

from sandbox.arguments import Vector, sized_vector
from sandbox.ballistics.flight import predict
from sandbox.diagnosis.fitting.trial import Trial
from sandbox.diagnosis.guess import Guess, fields_of
from sandbox.diagnosis.logs.log import Log
from sandbox.diagnosis.tracks.preparing import axes_for, track_of
from sandbox.diagnosis.tracks.track import Track
from sandbox.engines.physics import Physics
from sandbox.numeric import Array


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
        return track.waited - int(belief["delay"]) if is_each_step and is_launched else 0

    def under(self, engine: str) -> "Case":
        """The same log and launch, with that engine's defaults as the belief."""
        physics, trial = Physics(engine), self.trial
        if physics.preset.tick != 1 and self.log.times is not None:
            return opened(self.log, physics, **{name: trial.belief[name] for name in trial.known})
        launch = {name: trial.belief[name] for name in trial.known}
        belief = _belief(physics, launch, trial.track)
        return replace(self, trial=Trial(trial.track, belief, trial.known))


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
