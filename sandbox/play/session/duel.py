"""A duel: both cannons ride lifts, and the rival aims by a better model after each hit on it.

The rival is the scene's first target. Its balls fly in a world of their own, where the one target
is the player's cannon.
"""

from contextlib import suppress
from dataclasses import replace

from sandbox.play.workers.arcs import Arc, FindBanks, Gun, Search, find_arcs
from sandbox.world.world import Impact, World

LIVES = 3

_FIRST_SHOT, _RELOAD = 1.5, 2.5  # Seconds.
_SPEEDS = (0.6, 0.7, 0.8, 0.9, 1.0)  # Shares of the top speed. The gentlest that arrives is used.


class Duel:
    def __init__(self, world: World, models: tuple[str, ...]) -> None:
        self._world, self.models, scene = world, models, world.scene
        self.rival = world.goals[0]
        self.incoming = World(replace(scene, targets=(scene.lift,)))
        self.player = self.incoming.goals[0]
        self.hits, self.lives = 0, LIVES
        self.aimed: Arc | None = None  # Where the rival believed that its last shot would go.
        self.shots_fired = 0
        self._player_loaded_at = 0.0
        self._reload(_FIRST_SHOT)

    @property
    def model(self) -> str:
        return self.models[min(self.hits, len(self.models) - 1)]

    @property
    def is_won(self) -> bool:
        return self.hits == len(self.models)

    def count_player_shot(self) -> None:
        if self._world.time < self._player_loaded_at:
            raise ValueError(f"Your cannon takes {_RELOAD:g} s to reload")
        self._player_loaded_at = self._world.time + _RELOAD / self._world.scene.terms.tick

    def turn_round(self) -> None:
        """A patrol is the same run backwards in time, so its clock is mirrored."""
        lift, now = self.player.target, self._world.shown_time
        head_start = -(2 * now + lift.head_start) % (2 * lift.leg_time)
        self.player.target = replace(lift, head_start=head_start)

    def update(self, find_banks: FindBanks, is_over: bool) -> list[Impact]:
        """Catches up with the player's world, and returns the impacts of the rival's balls."""
        incoming = self.incoming
        wants_bank = not is_over and self.model == "discrete" and self.shots_fired % 2
        banks = find_banks(self._search(1.0, bounces=1)) if wants_bank else None
        while incoming.time < self._world.time:
            if self._steps_to_fire == 0 and not is_over:
                self._fire(banks[0] if banks else self._straight_shot())
            incoming.single_step()
            self._steps_to_fire -= 1
        incoming.clock.blend = self._world.clock.blend
        impacts = incoming.advance(0.0)
        if is_over:
            return impacts
        if self.rival.hit_at is not None:
            self.hits, self.aimed, self._player_loaded_at = self.hits + 1, None, 0.0
            if not self.is_won:
                self._world.clear_shots()  # Or one salvo would win every round.
            incoming.clear_shots()
            self._reload(_FIRST_SHOT)
        elif any(impact.goal for impact in impacts):
            self.lives -= 1
        return impacts

    def _reload(self, seconds: float) -> None:
        dt = self.incoming.physics.dt
        self._steps_to_fire = max(round(seconds / self._world.scene.terms.tick / dt), 1)
        self._fires_at = self.incoming.time + self._steps_to_fire * dt

    def _search(self, share: float, bounces: int = 0) -> Search:
        """For the next shot, at a share of the top speed. It changes if the player turns round."""
        scene, muzzle = self._world.scene, self.rival.target.position(self._fires_at)
        gun = Gun(scene.physics, muzzle, share * scene.top_speed, self.model, scene.terms)
        return Search(gun, self.player.target, self._fires_at, scene, bounces)

    def _straight_shot(self) -> Arc | None:
        for search in map(self._search, _SPEEDS):
            with suppress(ValueError):  # A typed step can fail on any flight that is tried.
                if arcs := find_arcs(search, search.gun.longest_aim):
                    return arcs[0]
        return None

    def _fire(self, arc: Arc | None) -> None:
        if arc:
            self.incoming.fire(complex(*arc.shot.velocity), origin=complex(arc.points[0]))
        self.aimed, self.shots_fired = arc, self.shots_fired + 1
        self._reload(_RELOAD)
