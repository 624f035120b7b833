"""A log and a belief, brought into the same axes and units."""

from dataclasses import dataclass, replace

import numpy as np

from sandbox.arguments import Vector, sized_vector
from sandbox.diagnosis.guess import Flier, Guess
from sandbox.diagnosis.logs.log import Log
from sandbox.diagnosis.phrases import fields_of
from sandbox.diagnosis.preparing import axes_for, track_of
from sandbox.diagnosis.track import Track
from sandbox.diagnosis.trial import Trial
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
        track = self.trial.track
        is_each_step = track.timing.rounding is None and (np.diff(track.rows) == 1).all()
        return track.waited if is_each_step and "velocity" in self.trial.known else 0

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
    belief = _belief(physics, launch, track)
    Flier(*track.timing[:2]).steps(belief)  # Refuses a log that lasts too long.
    return Case(log, log.positions @ axes, whole, Trial(track, belief, {*launch}), tuple(notes))


def _belief(physics: Physics, launch: dict[str, tuple[float, ...]], track: Track) -> Guess:
    """What is not known of the launch starts from the first rows."""
    first, later = track.positions[[0, 2]]
    velocity = (later - first) / track.timing.times(physics.dt)[2]
    seen = {"origin": tuple(first.tolist()), "velocity": tuple(velocity.tolist())}
    return (
        fields_of(physics) | seen | launch | {"delay": 0.0, "steps_per_row": 1.0, "by_frame": False}
    )
