"""A flight logged in the user's own game, laid over the line and diagnosed."""

from functools import partial
from itertools import count
from pathlib import Path

from sandbox.diagnosis.result import Diagnosis
from sandbox.play.commands.tuning import with_flight
from sandbox.play.workbench import OK, Offer, Workbench
from sandbox.play.workers import DroppedLog
from sandbox.scenes.converting import with_physics

_drops = count()


def drop(bench: Workbench, path: Path) -> None:
    bench.session.check_physics_is_free()
    bench.dropped = DroppedLog(path, next(_drops), bench.session.physics)
    bench.say(f"Reading {path.name}…")


def update(bench: Workbench) -> None:
    """Waits for the verdict on the physics as it is now, which may change in the meantime."""
    if not bench.dropped:
        return
    if found := bench.workers.logs(bench.dropped._replace(believed=bench.session.physics)):
        bench.dropped = None
        if isinstance(found, str):
            raise ValueError(found)
        _lay_over(bench, found)


def _lay_over(bench: Workbench, found: Diagnosis) -> None:
    """The log is moved to start at the cannon, which takes its launch."""
    session = bench.session
    session.check_physics_is_free()
    units, believed = session.scene.units, session.physics
    launch = complex(*found.velocity)
    fixed = partial(with_flight, physics=found.physics, velocity=launch)
    has_fix = found.cause != "unknown" and not found.matches
    try:
        if has_fix:
            bench.change(lambda scene: with_physics(fixed(scene), believed))
        else:
            bench.change(partial(with_flight, physics=believed, velocity=launch))
    except ValueError as error:
        raise ValueError(f"{found.verdict} It cannot be shown here: {error}") from None
    rows = found.points[: found.contact_row] - found.origin
    bench.logged = (rows[:, 0] + 1j * rows[:, 1] * units.up) * units.metres
    bench.lock_aim()
    bench.wants_framed = "shot"

    def apply() -> None:
        bench.change(fixed)
        bench.say("The line now follows the log. Ctrl+Z takes that back, and Esc removes the log")

    said = f"{found.verdict} {found.advice}"
    if has_fix:
        bench.say(f"It does not match. {said}", Offer("Apply the fix", apply))
    else:
        bench.say(said, OK)
