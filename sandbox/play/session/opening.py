"""The first launch: a shot that flies by itself, and shows the textbook line missing."""

from dataclasses import replace

from sandbox.play.session import Session
from sandbox.play.session.measuring import distance_to

_FIRST_SHOT, _EVERY = 0.5, 7.0  # Seconds.
_RATE = 20  # Steps a second. At the scene's own 50, the miss would be less than a ball's radius.


class Opening:
    """Its physics is lent to the world alone, so the scene and the state file never hold it."""

    def __init__(self, session: Session) -> None:
        self._session, self._wait, self._is_playing = session, _FIRST_SHOT, True
        display, scene = session.display, session.scene
        # Steps this long would sink the ball into the ground, which is another lesson.
        session.world.physics = replace(scene.physics, dt=1 / _RATE, contacts="exact")
        display.model, display.beside, display.magnifies = "discrete", ("continuous",), True
        miss = distance_to(session.lines.of("continuous").points, scene.targets[0].start)
        self.sentence = (
            f"The blue textbook line has the drag exactly right, yet passes "
            f"{miss * 100:.0f} cm wide of the mark: an engine moves a ball in steps, "
            f"here {_RATE} a second, and only the yellow line takes those steps."
        )

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._is_playing and self._wait <= 0:
            self._wait = _EVERY
            self._session.fire()

    def stop(self) -> None:
        """Before the player's first shot, which must fly on the line that stays drawn."""
        if self._is_playing:
            physics = self._session.world.physics = self._session.scene.physics
            self._is_playing = False
            self.sentence = (
                f"An engine moves a ball in steps, now {1 / physics.dt:.0f} a second, and only the "
                "yellow line takes those steps. The blue textbook line has the drag exactly right, "
                "yet it strays: the longer the step, the farther."
            )

    def end(self) -> None:
        self.stop()
        self._session.display.beside, self._session.display.magnifies = (), False
