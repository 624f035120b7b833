"""How much flying one search may do, so that none stalls.

With no closed form every try is a whole flight, and a target that keeps pace with the shot draws
the search out to flights of a million steps, dozens of times over.
"""

from sandbox.ballistics.models import Model
from sandbox.engines.physics import Physics

_FREE, _IN_ALL = 4, 333  # In long flights: the longest that is free, and the sum of the others.
_DEARER = 5  # A step in all three axes, or of the equation, against an engine's step in a plane.


def long_flight(physics: Physics) -> float:
    """A time that few shots in a game outlast: 3,000 steps, or 60 s if that is more."""
    return max(3000 * physics.dt, 60.0)


class Allowance:
    """A caller who gives a `max_time` has chosen how long to search, and needs none."""

    has_run_out = False
    _spent = 0.0

    def grants(self, model: Model, time: float, flights: int = 1) -> bool:
        physics = model.physics
        length = time / long_flight(physics)
        if length <= _FREE:
            return True
        is_cheap = model.is_discrete and (physics.dimensions == 2 or physics.is_planar)
        spent = self._spent + flights * length * (1 if is_cheap else _DEARER)
        if spent > _IN_ALL:
            self.has_run_out = True
            return False
        self._spent = spent
        return True

    def refuse_if_run_out(self, physics: Physics) -> None:
        """For a search that found nothing, which then does not mean out of reach."""
        if self.has_run_out:
            raise ValueError(
                f"nothing hits by time {_FREE * long_flight(physics):g}, and with no closed form "
                "later flights are slow to search: give a max_time to say how far to look"
            )
