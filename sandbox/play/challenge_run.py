"""One go at a challenge: shots left, and whether it is won."""

from sandbox.scenes.scene import Challenge
from sandbox.world.loading import crates_are_down
from sandbox.world.world import World

_GRACE = 4.0  # Seconds after the last shot first lands, for bounces and falling crates.


class ChallengeRun:
    def __init__(self, challenge: Challenge, world: World) -> None:
        self.challenge, self._world = challenge, world
        self.shots_fired = 0
        self.is_won = self.is_lost = False
        self._decided_by = 0.0

    @property
    def shots_left(self) -> int:
        return self.challenge.shots - self.shots_fired

    @property
    def is_over(self) -> bool:
        return self.is_won or self.is_lost

    def count_shot(self, lands_at: float) -> None:
        if self.is_won:
            return
        if not self.shots_left:
            raise ValueError("No shots left. Press R to try again")
        self.shots_fired += 1
        self._decided_by = max(self._decided_by, lands_at + _GRACE / self._world.scene.terms.tick)

    def update(self) -> None:
        world = self._world
        all_hit = self.shots_fired > 0 and all(goal.hit_at is not None for goal in world.goals)
        self.is_won |= all_hit and crates_are_down(world.scene, world.shown_crates())
        self.is_lost = not (self.is_won or self.shots_left) and world.shown_time > self._decided_by
