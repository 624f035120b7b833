"""One go at a challenge: shots left, and whether it is won."""

from sandbox.scenes.scene import Challenge, box_corners
from sandbox.world.world import World

_GRACE = 4.0  # Seconds after the last shot first lands, for bounces and falling crates.


class ChallengeRun:
    def __init__(self, challenge: Challenge) -> None:
        self.challenge = challenge
        self.shots_fired = 0
        self.is_won = self.is_lost = False
        self._decided_by = 0.0

    @property
    def shots_left(self) -> int:
        return self.challenge.shots - self.shots_fired

    def count_shot(self, lands_at: float) -> None:
        self.shots_fired += 1
        self._decided_by = max(self._decided_by, lands_at + _GRACE)

    def update(self, world: World) -> None:
        all_hit = all(goal.hit_at is not None for goal in world.goals)
        self.is_won |= self.shots_fired > 0 and all_hit and self._crates_are_down(world)
        self.is_lost = not (self.is_won or self.shots_left) and world.shown_time > self._decided_by

    def _crates_are_down(self, world: World) -> bool:
        line = self.challenge.topple_below
        return line is None or all(
            corner.imag < line
            for crate, pose in zip(world.scene.crates, world.shown_crates(), strict=True)
            for corner in box_corners(pose.centre, crate.size, pose.angle)
        )
