"""One scene in play: its world, with the cannon, the lines, the targets and the challenge."""

from collections import deque
from dataclasses import replace
from operator import attrgetter

from sandbox.engines.physics import Physics
from sandbox.play.session.cannon import Cannon
from sandbox.play.session.challenge_run import ChallengeRun
from sandbox.play.session.display import Display
from sandbox.play.session.duel import Duel
from sandbox.play.session.fired_shot import FiredShot
from sandbox.play.session.lines import Lines
from sandbox.play.session.targeting import Targeting
from sandbox.play.workers import Workers
from sandbox.play.workers.readouts import Question, Readouts
from sandbox.scenes.scene import Scene
from sandbox.world.world import Impact, World

_SHOTS_KEPT = 2
_built_in = attrgetter(
    "terms", "muzzle", "top_speed", "ball_radius", "challenge", "fixtures", "crates", "targets"
)


class Session:
    """Refusals raise ValueError, with words for the player. While it is built, it stands still."""

    def __init__(self, scene: Scene, display: Display, is_building: bool = False) -> None:
        self.scene, self.display, self.is_building = scene, display, is_building
        self.world = World(scene, settle=not is_building)
        self.cannon = Cannon(scene)
        self.lines = Lines(self.world, self.cannon, display, is_building)
        self.targeting = Targeting(self.world, self.cannon, display)
        challenge = None if is_building else scene.challenge
        self.challenge_run = ChallengeRun(challenge, self.world) if challenge else None
        self.fired: deque[FiredShot] = deque(maxlen=_SHOTS_KEPT)
        self.readouts: Readouts | None = None

    @property
    def physics(self) -> Physics:
        return self.world.physics

    @property
    def duel(self) -> Duel | None:
        return self.challenge_run.duel if self.challenge_run else None

    @property
    def last_shot(self) -> FiredShot | None:
        return self.fired[-1] if self.fired else None

    @property
    def shot_in_play(self) -> FiredShot | None:
        """The last, until its ball is cleared away."""
        shot = self.last_shot
        return shot if shot and shot.ball in self.world.balls else None

    def aimed_scene(self) -> Scene:
        speed, angle = self.cannon.held
        return replace(self.scene, speed=speed, angle=angle, spin=self.cannon.spin)

    def can_take(self, scene: Scene) -> bool:
        """Whether play can go on through a change, with the balls still in the air."""
        return _built_in(scene) == _built_in(self.scene)

    def take(self, scene: Scene) -> None:
        self.scene, self.world.physics, self.cannon.spin = scene, scene.physics, scene.spin
        if (scene.speed, scene.angle) != self.cannon.held:
            self.point(scene.speed, scene.angle)

    def update(self, seconds: float, workers: Workers) -> list[Impact]:
        targeting, clock = self.targeting, self.world.clock
        # No frame runs past the step on which a waiting shot leaves.
        impacts = [] if self.is_building else self.world.advance(min(seconds, targeting.wait))
        if run := self.challenge_run:
            if run.duel:
                impacts += run.duel.update(workers.banks, run.is_over)
                self.cannon.muzzle = run.duel.player.target.position(self.world.shown_time)
            run.update()
        question = Question(
            targeting.gun,
            self.cannon.velocity,
            self.lines.whole("discrete").free_steps,
            *targeting.sought,
            self.display.shows_edge,
        )
        readouts = workers.readouts(question)
        if readouts and readouts.question.gun.terms == self.scene.terms:
            self.readouts = readouts
        pace = 0.0 if self.is_building or clock.paused else clock.speed
        targeting.update(seconds, self.readouts, workers.banks, pace)
        return impacts

    def fire(self) -> None:
        """Or waits, if the solver's way holds only once the target has moved on."""
        self.targeting.settle()
        self.targeting.is_waiting = not self.targeting.is_ready
        if self.targeting.is_waiting:
            return
        cannon, lines = self.cannon, self.lines
        exact = lines.whole("discrete")
        if self.challenge_run:
            self.challenge_run.count_shot(self.world.time + exact.free_steps * self.physics.dt)
        cannon.hold()
        ball = self.world.fire(cannon.velocity, cannon.spin, cannon.muzzle)
        drawn = {model: lines.of(model) for model in lines.shown}
        self.fired.append(FiredShot(ball, cannon.velocity, exact, drawn, lines.models))

    def point(self, speed: float, angle: float) -> None:
        """Aims by hand, which takes the cannon back from the auto-aim."""
        self.targeting.release()
        self.cannon.point(speed, angle)

    def turn_round(self) -> None:
        if self.duel:
            self.duel.turn_round()

    def ask_solver(self) -> None:
        if self.challenge_run and self.targeting.goal:
            self.challenge_run.count_help()

    def check_physics_is_free(self) -> None:
        if self.challenge_run:
            raise ValueError(
                "A challenge locks the physics. In your own, untick it under Build to change them"
            )
