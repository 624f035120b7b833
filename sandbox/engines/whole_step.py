"""Puts a step together from an engine's own lines and what the settings add to them."""

import math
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


def fall_from_rest(step: Rule, settings: dict[str, float], g: Triple = ZERO) -> Triple:
    """How a step accelerates a body at rest, signed as its position goes, since a game may count
    its velocity upwards and its position downwards."""
    still = Vector3(*ZERO)
    given = {"g": Vector3(*g), "wind": still, "speed_limit": lambda v: v, **settings}
    run = bind(step, SOLID, given, watch=True)
    try:
        position, velocity = run(still, still)
        position, _ = run(position, velocity)
    except ValueError:  # It divides by the speed.
        return ZERO
    x, y, z = map(math.copysign, (velocity / settings["dt"]).parts, position.parts)
    return x + 0.0, y + 0.0, z + 0.0
