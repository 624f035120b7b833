"""Keeps up the search for bank shots at a target, which another process works on.

A bank shot at a patrol holds for one moment of firing, and the search takes many frames. So it is
made for a step that is still to come, the cannon waits for that step, and then the next is chosen.
"""

import math

from sandbox.play.workers.arcs import Arc, FindBanks, Search
from sandbox.world.scene_aim import MOST_BANKS
from sandbox.world.world import World

_LEAD = 2.0  # Real seconds: several times as long as a search usually takes.


class BankShots:
    def __init__(self, world: World, wanted: Search) -> None:
        self._world, self.wanted, self._lead = world, wanted, _LEAD
        self.arcs: list[Arc] = []
        # Single bounces first, since they come far sooner.
        self._search = wanted._replace(bounces=1, fired_at=math.inf if wanted.target.speed else 0)
        self._answered: Search | None = None

    @property
    def is_looking(self) -> bool:
        return not self._answered or self._answered.bounces < MOST_BANKS

    @property
    def wait(self) -> float:
        """Until the step that the search is for."""
        return self._search.fired_at - self._world.time

    @property
    def hold_now(self) -> bool:
        """Whether the arcs would hit if they were fired at once."""
        if not (self._answered and self.wanted.target.speed):
            return True
        return abs(self._answered.fired_at - self._world.time) < self._world.physics.dt / 2

    def update(self, find: FindBanks, pace: float) -> bool:
        """`pace` is how fast time runs, 0 if it stands. Returns whether the arcs are new."""
        if self.wanted.target.speed:
            self._keep_ahead(pace)
        if self._search == self._answered or (arcs := find(self._search)) is None:
            return False
        self.arcs, self._answered = arcs, self._search
        self._search = self._search._replace(bounces=MOST_BANKS)
        return True

    def _keep_ahead(self, pace: float) -> None:
        world, search, dt = self._world, self._search, self._world.physics.dt
        has_passed = self.wait < -dt / 2
        if has_passed and pace and search != self._answered:
            self._lead *= 2  # The answer would have come too late.
        ahead = math.ceil(self._lead * pace / world.scene.terms.tick / dt) * dt
        if has_passed or self.wait > ahead + dt / 2:
            self._search = search._replace(fired_at=world.time + ahead)
