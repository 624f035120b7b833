"""A duel: both cannons ride lifts, and the rival aims by a better model after each hit on it.

The rival is the scene's first target. Its balls fly in a world of their own, where the one target
is the player's cannon.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sandbox.numeric import pair
from sandbox.play.workers.arcs import Found, Search
from sandbox.play.workers.readouts import Arc, Gun
from sandbox.scenes.scene import Target
from sandbox.world.scene_aim import aim_in_scene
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
        self._bank: Found | None = None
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

    def update(self, find_banks: Callable[[Search], Found | None], is_over: bool) -> list[Impact]:
        """Catches up with the player's world, and returns the impacts of the rival's balls."""
        incoming = self.incoming
        if not is_over and self.model == "discrete" and self.shots_fired % 2:
            self._bank = find_banks(self._bank_search()) or self._bank
        while incoming.time < self._world.time:
            if self._steps_to_fire == 0 and not is_over:
                self._fire()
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

    def _at_firing(self) -> tuple[complex, Target]:
        """The rival's muzzle, and the player's lift with its clock started then."""
        lift, when = self.player.target, self._fires_at
        return self.rival.target.position(when), replace(lift, head_start=lift.head_start + when)

    def _bank_search(self) -> Search:
        scene, (muzzle, lift) = self._world.scene, self._at_firing()
        gun = Gun(scene.physics, muzzle, scene.top_speed, "discrete", scene.terms)
        return Search(scene, gun, 0.0, lift, 1)

    def _fire(self) -> None:
        """The bank shot, if one was found in time and the player has not turned round since."""
        (muzzle, lift), bank = self._at_firing(), self._bank
        is_current = bank and bank.target == lift and bank.arcs
        self.aimed = bank.arcs[0] if bank and is_current else self._straight_shot(muzzle, lift)
        if self.aimed:
            self.incoming.fire(complex(*self.aimed.shot.velocity), origin=muzzle)
        self.shots_fired += 1
        self._reload(_RELOAD)

    def _straight_shot(self, muzzle: complex, lift: Target) -> Arc | None:
        scene = self._world.scene
        aim = partial(aim_in_scene, scene.physics, scene, lift, origin=pair(muzzle))
        for share in _SPEEDS:
            with suppress(ValueError):  # A typed step can fail on any flight that is tried.
                for shot in aim(share * scene.top_speed, model=self.model):
                    if shot.path is not None:
                        return Arc(shot, shot.path @ (1, 1j))
        return None
