"""Puts a step together from an engine's own lines and what the settings add to them."""

from functools import lru_cache

from sandbox.engines import steps
from sandbox.engines.rules.algebra import SOLID
from sandbox.engines.rules.running import bind
from sandbox.engines.rules.step import body_of, limited, read_lines, read_step, step_rule, unlimited
from sandbox.engines.rules.syntax import Rule
from sandbox.numeric import ZERO, Triple, Vector3


@lru_cache(maxsize=256)
def whole_step(
    text: str,
    substeps: int,
    *,
    has_quadratic_drag: bool = False,
    has_wind: bool = False,
    has_limit: bool = False,
) -> Rule:
    own = read_step(text.replace("{substeps}", str(substeps)))
    body = body_of(own)
    if not has_limit:
        body = unlimited(body)
    elif not own.mentions & {"speed_limit()", "max_speed"}:
        body = limited(body)
    if has_quadratic_drag:
        body = read_lines(steps.QUADRATIC_DRAG_IN_WIND if has_wind else steps.QUADRATIC_DRAG) + body
    return step_rule(body)


def gravity_within(step: Rule, settings: dict[str, float]) -> Triple:
    """For a step that has a number where others have g: how it accelerates a body at rest."""
    still = Vector3(*ZERO)
    given = {"g": still, "wind": still, "speed_limit": lambda v: v, **settings}
    try:
        _, velocity = bind(step, SOLID, given, watch=True)(still, still)
    except ValueError:  # It divides by the speed.
        return ZERO
    gravity: Triple = (velocity / settings["dt"]).parts
    return gravity
