"""What an engine's drag number means."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from sandbox.arguments import LARGEST

_INSTANT = 1e15  # 1/s. A finite stand-in for the rate of a drag that leaves no velocity at all.


@dataclass(frozen=True)
class DragUnit:
    """With conversions to and from the textbook's rate, in 1/s."""

    meaning: str
    short: str
    most: float
    to_rate: Callable[[float], float]
    from_rate: Callable[[float], float]
    is_per_axis: bool = False


def _nothing(_: float) -> float:
    return 0.0


RATE = DragUnit("a rate in 1/s", "1/s", LARGEST, float, float)
LOST = DragUnit(
    "the fraction of velocity lost in a second",
    "lost in 1 s",
    1.0,
    lambda lost: -math.log1p(-lost) if lost < 1 else _INSTANT,
    lambda rate: -math.expm1(-rate),
)
KEPT = DragUnit(
    "the fraction of velocity kept after a second",
    "kept after 1 s",
    1.0,
    lambda kept: abs(math.log(kept)) if kept > 0 else _INSTANT,
    lambda rate: math.exp(-rate),
)
PER_FRAME = DragUnit(
    "the fraction of velocity lost in 1/60 s",
    "lost in 1/60 s",
    LARGEST,
    lambda lost: lost * 60,
    lambda rate: rate / 60,
)
# For engines that count time in ticks, where a rate is per tick too.
KEPT_A_TICK = replace(
    KEPT, meaning="the fraction of velocity kept after a tick", short="kept a tick"
)
LOST_A_TICK = replace(RATE, meaning=PER_FRAME.meaning, short=PER_FRAME.short)

KEPT_ON_EACH_AXIS = DragUnit(
    f"{KEPT.meaning} on each axis, where 0 means no drag",
    KEPT.short,
    1.0,
    lambda kept: KEPT.to_rate(kept) if kept else 0.0,
    KEPT.from_rate,
    is_per_axis=True,
)
# No rate stands for these, so the textbook lines have no drag.
SLOWING = DragUnit(
    "the speed lost in a second on each axis", "lost a second", LARGEST, _nothing, _nothing, True
)
NONE = DragUnit("not a setting", "none", 0.0, _nothing, _nothing)
AS_TYPED = DragUnit("whatever the step makes of it", "as typed", LARGEST, float, float)
