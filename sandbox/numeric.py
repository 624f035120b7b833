"""Lets one formula run on plain numbers, for one shot, and on arrays, for a million.

A numpy call costs about a microsecond however small its array, which is more than most formulas
here cost in all. So they use arithmetic, which suits both, and take the rest from `Ops`.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Value: TypeAlias = Any
"""A number or a vector (complex, or a `Vector3`), for one flight or as arrays for many."""

Triple: TypeAlias = tuple[float, float, float]
"""A vector by components. 2D vectors have z = 0."""

Triples: TypeAlias = tuple[Value, Value, Value]
"""One `Triple`, or with arrays for components, many."""

Array: TypeAlias = NDArray[Any]

Part = TypeVar("Part", float, Array)

ZERO: Triple = (0.0, 0.0, 0.0)
TINY = 1e-150  # Added to a divisor that can be zero. Dividing by it cannot overflow.


@dataclass(frozen=True, slots=True)
class Ops:
    where: Callable[[Value, Value, Value], Value]
    minimum: Callable[[Value, Value], Value]
    maximum: Callable[[Value, Value], Value]
    clip: Callable[[Value, Value, Value], Value]
    exp: Callable[[Value], Value]
    expm1: Callable[[Value], Value]
    floor: Callable[[Value], Value]
    largest: Callable[[Value], Value]
    all: Callable[[Value], Value]
    any: Callable[[Value], Value]
    # To work on part of an array and put the result back. A number is only picked when chosen.
    pick: Callable[[Value, Value], Value]
    put: Callable[[Value, Value, Value], Value]


def _put(chosen: Array, whole: Array, part: Array) -> Array:
    whole = whole.copy()
    whole[chosen] = part
    return whole


NUMBERS = Ops(
    where=lambda test, yes, no: yes if test else no,
    minimum=lambda a, b: a if a < b else b,  # Twice as quick as min() and max().
    maximum=lambda a, b: a if a > b else b,
    clip=lambda value, least, most: least if value < least else most if value > most else value,
    exp=math.exp,
    expm1=math.expm1,
    floor=math.floor,
    largest=float,
    all=bool,
    any=bool,
    pick=lambda _chosen, value: value,
    put=lambda _chosen, _whole, part: part,
)
ARRAYS = Ops(
    where=np.where,
    minimum=np.minimum,
    maximum=np.maximum,
    clip=np.clip,
    exp=np.exp,
    expm1=np.expm1,
    floor=np.floor,
    largest=np.maximum.reduce,
    all=np.all,
    any=np.any,
    pick=lambda chosen, value: value[chosen],
    put=_put,
)


@dataclass(slots=True, eq=False)
class Vector3:
    """For flights that leave their plane. It has the operators of a complex number, and with
    arrays for components, it stands for many vectors."""

    x: Value
    y: Value
    z: Value

    __array_ufunc__ = None  # So that array * vector is left to `__rmul__`.

    def __add__(self, other: "Vector3") -> "Vector3":
        return Vector3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vector3") -> "Vector3":
        return Vector3(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float | Array) -> "Vector3":
        return Vector3(self.x * factor, self.y * factor, self.z * factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float | Array) -> "Vector3":
        return Vector3(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> "Vector3":
        return self * -1.0

    def __abs__(self) -> Value:
        return (self.x * self.x + self.y * self.y + self.z * self.z) ** 0.5

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector3) and all(map(np.array_equal, self.parts, other.parts))

    def dot(self, other: "Vector3") -> Value:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: "Vector3") -> "Vector3":
        return Vector3(*cross(self.parts, other.parts))

    @property
    def parts(self) -> Triples:
        return self.x, self.y, self.z


def choose(test: Array, yes: Value, no: Value) -> Value:
    """`np.where`, for `Vector3`s too. A plain 0 can stand in for `no`."""
    if not isinstance(yes, Vector3):
        return np.where(test, yes, no)
    others = no.parts if isinstance(no, Vector3) else ZERO
    return Vector3(*(np.where(test, *both) for both in zip(yes.parts, others, strict=True)))


def ops_for(value: Value) -> Ops:
    return ARRAYS if isinstance(value, np.ndarray) else NUMBERS


def dot(a: tuple[Part, Part, Part], b: tuple[Part, Part, Part]) -> Part:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]  # type: ignore[no-any-return]


def cross(a: Triple, b: Triple) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def add(
    a: tuple[Part, Part, Part], b: tuple[Part, Part, Part], times: Part | float = 1.0
) -> tuple[Part, Part, Part]:
    """a + b·times."""
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


def scaled(a: tuple[Part, Part, Part], factor: Part | float) -> tuple[Part, Part, Part]:
    return a[0] * factor, a[1] * factor, a[2] * factor


def columns(rows: Array) -> tuple[Array, Array, Array]:
    """From an array of shape (..., 2 or 3)."""
    return (
        rows[..., 0],
        rows[..., 1],
        rows[..., 2] if rows.shape[-1] == 3 else np.zeros(rows.shape[:-1]),
    )


def wedge(a: Value, b: Value) -> Value:
    """The 2D cross product of two complex numbers: positive when b points to the left of a."""
    return (a.conjugate() * b).imag


def same_fields(a: tuple[Any, ...], b: Any) -> bool:
    """== for named tuples that hold arrays, whose own == gives an array and not a truth."""
    return type(a) is type(b) and all(map(np.array_equal, a, b))


def pair(point: complex) -> tuple[float, float]:
    return point.real, point.imag
