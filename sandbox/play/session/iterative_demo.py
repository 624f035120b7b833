"""The cannon aiming itself try by try, as the iterative method does."""

from collections.abc import Iterator

from sandbox.aiming.iterative import Try, aim_iteratively
from sandbox.numeric import pair
from sandbox.play import words
from sandbox.play.workers.arcs import Gun

_MARGIN = 0.02  # Metres.
_SECONDS_A_TRY = 0.7


class IterativeDemo:
    """Plays the iterative method at a pace that can be followed."""

    def __init__(self, gun: Gun, target: complex, arc: str) -> None:
        self.gun, self.tries = gun, list[Try]()
        self.is_over = False
        self._coming: Iterator[Try] = aim_iteratively(
            gun.physics,
            pair(gun.muzzle),
            pair(target),
            gun.speed,
            _MARGIN / gun.terms.units.metres,
            arc,
            max_time=gun.longest_aim,
        )
        self._wait = 0.0
        self.update(0.0)

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._wait > 0 or self.is_over:
            return
        if attempt := next(self._coming, None):
            self.tries.append(attempt)
        self.is_over = attempt is None or attempt.hit
        # Late tries differ too little to see, so they come faster.
        self._wait = _SECONDS_A_TRY * min(1.0, (8 / len(self.tries)) ** 2)

    @property
    def report(self) -> str:
        last, count = self.tries[-1], len(self.tries)
        miss = words.gap(abs(last.miss), self.gun.terms.units)
        if last.hit:
            return f"Try {count} at {last.shot.angle:.2f}°: hit, {miss} from its centre"
        if self.is_over:
            return f"Out of reach after {count} tries: {miss} short at best"
        side = "over" if last.miss > 0 else "short"
        return f"Try {count} at {last.shot.angle:.2f}°: {miss} {side}"
