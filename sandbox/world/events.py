"""What happens to a ball on its way."""

from typing import Literal, NamedTuple

ContactKind = Literal["bounce", "crate", "rolling"]  # After the last two, no flight is certain.


class Contact(NamedTuple):
    kind: ContactKind
    step: int  # It happens in the step that ends at this row.
    time: float
    position: tuple[float, float]  # The ball's centre.
    normal: tuple[float, float]
    speed: float  # Towards the surface.
    solid: int  # An index into the scene's fixtures, or -1 for a crate.


class Fault(NamedTuple):
    """A place where the engine notices a solid late, or never."""

    kind: Literal["sinks", "tunnels"]
    step: int
    position: tuple[float, float]  # The ball's centre: at its deepest, or where it goes in.
    depth: float  # 0 where it tunnels.
    cure: str

    @property
    def text(self) -> str:
        what = "passes through" if self.kind == "tunnels" else f"sinks {self.depth:.2g} deep"
        return f"The ball {what} here: {self.cure}."
