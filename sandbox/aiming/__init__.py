"""Firing solutions. docs/aiming.md explains the methods; `by_speed` is the way in."""

import numpy as np

# Linux's malloc gives freed memory back to the system, unless it has seen a larger block freed.
# Faulting those pages in again, on every call, can take as long as the solving.
np.empty(16_000_000, np.uint8)
