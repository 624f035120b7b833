"""One go at a challenge: shots left, whether it is won, and for how many stars."""

from sandbox.play.session.duel import Duel
from sandbox.scenes.scene import Challenge
from sandbox.world.loading import crates_are_down
from sandbox.world.world import World

MOST_STARS = 3

_GRACE = 4.0  # Seconds after the last shot first lands, for bounces and falling crates.


class ChallengeRun:
    def __init__(self, challenge: Challenge, world: World) -> None:
        self.challenge, self._world = challenge, world
        self.duel = Duel(world, challenge.rival) if challenge.rival else None
        self.shots_fired, self.par = 0, challenge.par or challenge.shots
        self.is_won = self.is_lost = self.was_helped = False
        self._decided_by = 0.0

    @property
    def shots_left(self) -> int:
        return self.challenge.shots - self.shots_fired

    @property
    def is_over(self) -> bool:
        return self.is_won or self.is_lost

    @property
    def stars(self) -> int:
        if not self.is_won:
            return 0
        if self.was_helped or self.shots_fired > 2 * self.par:
            return 1
        return MOST_STARS if self.shots_fired <= self.par else 2

    def count_help(self) -> None:
        if not self.challenge.solver:
            raise ValueError("This challenge is for you to aim")
        self.was_helped |= not self.is_won

    def count_shot(self, lands_at: float) -> None:
        if self.is_won:
            return
        if not self.shots_left:
            raise ValueError("No shots left. Press R to try again")
        if self.is_lost:
            raise ValueError("The duel is lost. Press R to try again")
        if self.duel:
            self.duel.count_player_shot()
        if self.challenge.one_ball:
            self._world.clear_shots()
            self._decided_by = 0.0
        self.shots_fired += 1
        self._decided_by = max(self._decided_by, lands_at + _GRACE / self._world.scene.terms.tick)

    def update(self) -> None:
        world, duel = self._world, self.duel
        if duel and (duel.is_won or not duel.lives):
            self.is_won, self.is_lost = duel.is_won, not duel.is_won
            return
        all_hit = self.shots_fired > 0 and all(goal.hit_at is not None for goal in world.goals)
        self.is_won |= not duel and all_hit and crates_are_down(world.scene, world.shown_crates())
        self.is_lost = not (self.is_won or self.shots_left) and world.shown_time > self._decided_by
