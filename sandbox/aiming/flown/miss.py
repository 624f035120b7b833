"""What a search drives to zero."""

from dataclasses import dataclass
from operator import mul


@dataclass(slots=True)
class Miss:
    """From the target to the ball. For so few numbers, this is quicker than an array."""

    x: float
    y: float
    z: float = 0.0
    height: float = 0.0  # Of the apex, over the one wished for.

    def __add__(self, other: "Miss") -> "Miss":
        return self.plus(other, 1.0)

    def __sub__(self, other: "Miss") -> "Miss":
        return self.plus(other, -1.0)

    def __abs__(self) -> float:
        return float(self.dot(self) ** 0.5)

    def plus(self, other: "Miss", times: float) -> "Miss":
        return Miss(
            self.x + other.x * times,
            self.y + other.y * times,
            self.z + other.z * times,
            self.height + other.height * times,
        )

    def dot(self, other: "Miss") -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z + self.height * other.height


NONE = Miss(0.0, 0.0)


def least_squares(columns: list[Miss], goal: Miss, damping: float) -> list[float]:
    """How much of each column adds up nearest to `goal`, by Gram-Schmidt. With `damping`, a column
    whose square is below that is used sparingly."""
    first, others = columns[0], columns[1:]
    size = first.dot(first) + damping
    share = first.dot(goal) / size
    if not others:
        return [share]
    overlaps = [first.dot(other) / size for other in others]
    rest = [other.plus(first, -overlap) for other, overlap in zip(others, overlaps, strict=True)]
    shares = least_squares(rest, goal.plus(first, -share), damping)
    return [share - sum(map(mul, overlaps, shares)), *shares]
