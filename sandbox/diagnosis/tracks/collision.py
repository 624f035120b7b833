"""Where a log's free flight ends, found with no belief about the physics.

Were it found as the row where a belief stops fitting, every wrong belief would "match until a
collision". Instead three earlier rows are carried forward as a parabola. Drag, a speed limit or a
change of force bends the path off that by less than its acceleration does. A blow bends it more.
"""

import numpy as np

from sandbox.numeric import TINY, Array

_SPANS = (1, 2, 4, 8, 16)  # Rows between the four. Longer ones see a soft blow through rounding.
_BLOW = 1.2  # A miss of this many times acceleration × span².


def rows_before_collision(when: Array, positions: Array, blur: Array, chord: float) -> int:
    """How many rows are surely free flight. A few more may be.

    `blur` is how far each row may be off. `chord` is the longest time over which rows may lie on a
    straight line between two steps, or 0 if they are at steps.
    """
    free = len(when)
    shortest = chord / np.median(np.diff(when))
    for span in (span * max(1, int(shortest)) for span in _SPANS):
        if 3 * span + 1 >= free:
            break
        # Row 0 is left out: a limit or a late start can make the first move unlike the rest.
        # Each column is a row, and then the three before it.
        rows = np.arange(3 * span + 1, free) - span * np.arange(4)[:, None]
        ages = when[rows[0]] - when[rows[1:]]
        others = np.roll(ages, 1, axis=0), np.roll(ages, 2, axis=0)
        spread = (ages - others[0]) * (ages - others[1]) + TINY
        weights, earlier = others[0] * others[1] / spread, positions[rows[1:]] - positions[rows[0]]
        miss = np.linalg.norm(np.einsum("kr,kra->ra", weights, earlier), axis=1)
        pull = np.linalg.norm(np.einsum("kr,kra->ra", 2 / spread, earlier), axis=1)
        pull = np.maximum(pull, np.median(pull))
        off = blur[rows] + pull * chord**2 / 8
        noise = off[0] + (np.abs(weights) * off[1:]).sum(axis=0)
        struck = np.flatnonzero(miss > noise + _BLOW * pull * ages[0] * ages[1] / 2)
        if len(struck):
            free = int(rows[0, struck[0]]) - 2 * span + 1
    return free
