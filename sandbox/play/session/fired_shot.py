"""A fired shot beside the lines that were drawn for it."""

import numpy as np

from sandbox.ballistics.flight import predict
from sandbox.numeric import Array, pair
from sandbox.world.bounce_line import BounceLine
from sandbox.world.tracked_ball import TrackedBall

_AHEAD = 32  # Steps.


class FiredShot:
    def __init__(
        self,
        ball: TrackedBall,
        velocity: complex,
        exact: BounceLine,
        drawn: dict[str, BounceLine],
        models: tuple[str, ...],
    ) -> None:
        self.ball, self.exact, self.drawn = ball, exact, drawn
        self._trail = np.array(ball.trail)
        self._expected = dict.fromkeys(models, self._trail[:1])
        self._velocities = {model: pair(velocity) for model in models if model != "discrete"}
        if "discrete" in models:
            # Crates move, so the step that meets one was never promised, on either side.
            promised = exact.points[: -1 if exact.ending == "crate" else None]
            self._expected["discrete"] = promised[: exact.certain_steps + 1]

    def steps_shown(self, time: float) -> int:
        return max(int((time - self.ball.fired_at) / self.ball.physics.dt + 1e-6), 0)

    def trail(self, time: float) -> Array:
        """The steps that the ball has been seen to take by the engine's rule."""
        ball = self.ball
        if len(self._trail) <= ball.flown_steps:
            self._trail = np.append(
                self._trail, ball.trail[len(self._trail) : ball.flown_steps + 1]
            )
        return self._trail[: self.steps_shown(time) + 1]

    def errors(self, time: float) -> dict[str, Array]:
        """For each model, the ball's distance from it at every step so far that it speaks of."""
        ball, trail = self.ball, self.trail(time)
        if ball.met_crate:
            trail = trail[: ball.flown_steps]
        for model in self._velocities:
            self._predict_up_to(model, min(len(trail) - 1, self.exact.free_steps))
        return {
            model: abs(points[: len(trail)] - trail[: len(points)])
            for model, points in self._expected.items()
        }

    def _predict_up_to(self, model: str, step: int) -> None:
        """A little ahead of the ball, since all of a stepped flight at once could drop a frame."""
        known = self._expected[model]
        if step >= len(known):
            steps = min(step + _AHEAD, self.exact.free_steps) - (len(known) - 1)
            start = pair(known[-1]), self._velocities[model]
            more = predict(self.ball.physics, *start, steps, model)
            self._expected[model] = np.append(known, more.points[1:])
            self._velocities[model] = more.velocities[-1]
