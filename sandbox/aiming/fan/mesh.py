"""A quick search for where targets meet a fan of flights.

Two neighbouring flights and two consecutive steps bound a cell. A shot that hits must do so in a
cell whose box overlaps the target's box for that step. Cells are grouped into patches, so that
most are ruled out many at a time.
"""

import numpy as np

from sandbox.aiming.fan.track import Track
from sandbox.numeric import Array

PATCH = 16  # A patch is this many steps by this many flights.

_BATCH = 512  # Targets whose boxes fit in the processor's cache together.


class Mesh:
    def __init__(self, positions: Array, first_step: int, dt: float, sag: float) -> None:
        """`positions` is (steps + 1, flights). A flight strays up to `sag` from its segments."""
        self.first_step, self.dt, self.sag = first_step, dt, sag
        self._positions = np.pad(positions, ((0, 0), (1, 2)), "wrap")

        bend = np.abs(np.diff(self._positions, 2)).max(axis=1)
        rounding = 1e-6 * (np.abs(positions[:, ::PATCH]).max(axis=1) + 1)  # Boxes are float32.
        slack = bend / 2 + rounding + sag
        # For each step, how far a real flight can lie outside its cell's straight sides.
        self.slack: Array = np.maximum(slack[:-1], slack[1:])

        # A box is (least x, least y, −greatest x, −greatest y), so that overlap is four times ≤.
        corners = self._positions[:, 1:-1]
        sides = np.array([corners.real, corners.imag], np.float32)
        sides = np.concatenate([sides, -sides])
        sides = np.minimum(sides[:, :-1], sides[:, 1:])
        boxes = np.minimum(sides[..., :-1], sides[..., 1:]) - self.slack[:, None].astype(np.float32)
        tiles = boxes.reshape(4, len(self.slack) // PATCH, PATCH, -1, PATCH)
        self._cells = tiles.transpose(1, 3, 0, 2, 4).copy()
        self._patches = self._cells.min(axis=(3, 4)).transpose(2, 0, 1).copy()
        self._band_starts = (first_step + PATCH * np.arange(len(self._cells))) * dt
        self._mid_steps = self._band_starts[:, None] + (np.arange(PATCH) + 0.5) * dt

    def cells_near(self, track: Track, targets: Array) -> Array:
        """Target, row and flight of each cell that might hold a hit: (3, cells)."""
        found, half_band = [], PATCH * self.dt / 2
        for batch in np.array_split(targets[:, None], len(targets) // _BATCH + 1):
            coarse = track.some(batch).boxes(self._band_starts + half_band, half_band)
            target, band, sector = _overlapping(self._patches, coarse)
            fine = track.some(batch[target]).boxes(self._mid_steps[band], self.dt / 2)
            which, row, flight = _overlapping(self._cells[band, sector], fine)
            found.append(
                (batch[target[which], 0], band[which] * PATCH + row, sector[which] * PATCH + flight)
            )
        return np.hstack(found)

    def around(self, row: Array, flight: Array) -> Array:
        """Where each cell's two flights, and the next on either side, are at `row`: (4, cells)."""
        corner = row * self._positions.shape[1] + flight
        around: Array = self._positions.take(corner + np.arange(4)[:, None])
        return around


def _overlapping(grid: Array, targets: Array) -> tuple[Array, ...]:
    """Indices (n, row, column) where boxes ([n,] 4, rows, columns) meet boxes ([n,] 4, rows)."""
    overlap = np.logical_and.reduce(grid <= targets[..., None], axis=-3)
    return np.unravel_index(overlap.ravel().nonzero()[0], (len(overlap) + 1, *overlap.shape[-2:]))
