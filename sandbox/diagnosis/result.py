"""What a diagnosis gives back."""

from dataclasses import dataclass, field

from sandbox.diagnosis.logs.log import Log
from sandbox.diagnosis.words.phrases import distance, predict_command
from sandbox.engines.physics import Physics
from sandbox.numeric import Array


@dataclass(frozen=True, eq=False)
class Explanation:
    """A flight that gives the log, and how it differs from the one that was believed."""

    cause: str | None
    fix: dict[str, object]  # The changed fields by name.
    uncertainty: dict[str, float]  # How far each fitted field may be from the truth.
    verdict: str
    advice: str
    physics: Physics
    origin: tuple[float, ...]
    velocity: tuple[float, ...]
    steps: int  # Of free flight.
    error: float  # The worst distance from this flight to a row of those.
    contact_row: int | None  # The first row that a collision changed. Rows count from 0.

    @property
    def command(self) -> str:
        """Prints this flight."""
        return predict_command(self.physics, self.origin, self.velocity, self.steps)


@dataclass(frozen=True, eq=False)
class Diagnosis(Explanation):
    """The smallest explanation, and all that goes with it."""

    matches: bool
    others: tuple[Explanation, ...]  # Those that the log cannot tell from this one.
    to_tell_apart: str
    notes: tuple[str, ...]  # How the log was read.
    points: Array = field(repr=False)  # The log's positions, in as many dimensions as `origin`.


def extent(found: Explanation, log: Log) -> str:
    """How well a flight fits the log, and for how long."""
    row = found.contact_row
    until = "" if row is None else f", until a collision at {log.place(row)}"
    return f"to {distance(found.error, found.physics)} over {found.steps} steps{until}"
