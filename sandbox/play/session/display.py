"""What the player has chosen to see in a scene. It is kept between runs, but not in the file."""

from dataclasses import dataclass
from typing import Literal

Switch = Literal["shows_vectors", "shows_edge", "magnifies"]


@dataclass
class Display:
    model: str = "discrete"
    beside: tuple[str, ...] = ()  # The other models that are drawn.
    bounces: int = 5
    shows_vectors: bool = False
    shows_edge: bool = False
    magnifies: bool = False
    placed: tuple[float, float] | None = None  # The right-click target, in metres with y up.

    def toggle(self, switch: Switch) -> None:
        setattr(self, switch, not getattr(self, switch))
