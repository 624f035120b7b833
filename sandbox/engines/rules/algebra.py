"""The built-in functions of a rule, for each way of holding a vector."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sandbox.numeric import TINY, Vector3, choose

Functions = dict[str, Callable[..., Any]]


@dataclass(frozen=True, eq=False)
class Algebra:
    functions: Functions
    is_for_arrays: bool = False
    spelled: dict[str, str] = field(default_factory=dict)  # Printed in place, to save the call.


def _common(maximum: Callable[[Any, Any], Any]) -> Functions:
    def limit(vector: Any, most: Any) -> Any:
        most = maximum(most, 0.0)
        return vector * (most / maximum(abs(vector), most + TINY))

    return {
        "abs": abs,
        "length": abs,
        "normalized": lambda vector: vector / (abs(vector) + TINY),
        "limit": limit,
    }


_OF_NUMBERS: Functions = {
    "pow": math.pow,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "size": abs,
    **_common(max),
}
_COMPLEX_PRODUCTS = {
    "dot": "({}.conjugate() * {}).real",
    "cross": "({}.conjugate() * {}).imag",
    "turn": "1j * {} * {}",
}
_OF_COMPLEX: Functions = {
    "vector": lambda x, y, _: x + 1j * y,
    "x": lambda vector: vector.real,
    "y": lambda vector: vector.imag,
    "z": lambda _: 0.0,
    "with_x": lambda vector, x: x + 1j * vector.imag,
    "with_y": lambda vector, y: vector.real + 1j * y,
    "with_z": lambda vector, _: vector,
}

FLAT = Algebra(_OF_NUMBERS | _OF_COMPLEX, spelled=_COMPLEX_PRODUCTS)
"""A vector is a complex number."""

FLAT_ARRAYS = Algebra(
    {
        **_OF_COMPLEX,
        **_common(np.maximum),
        "pow": np.power,
        "exp": np.exp,
        "sqrt": np.sqrt,
        "min": np.minimum,
        "max": np.maximum,
        "and": np.logical_and,
        "or": np.logical_or,
        "not": np.logical_not,
        "choose": choose,
        "size": lambda _: 0.0,  # A flight that blows up turns to NaN, and the others go on.
    },
    is_for_arrays=True,
    spelled=_COMPLEX_PRODUCTS,
)
"""A vector is an array of complex numbers, one for each flight."""

SOLID = Algebra(
    {
        **_OF_NUMBERS,
        "dot": Vector3.dot,
        "cross": Vector3.cross,
        "turn": Vector3.cross,
        "vector": Vector3,
        "x": lambda vector: vector.x,
        "y": lambda vector: vector.y,
        "z": lambda vector: vector.z,
        "with_x": lambda vector, x: Vector3(x, vector.y, vector.z),
        "with_y": lambda vector, y: Vector3(vector.x, y, vector.z),
        "with_z": lambda vector, z: Vector3(vector.x, vector.y, z),
    }
)
"""A vector is a `Vector3`."""

SOLID_ARRAYS = Algebra(
    FLAT_ARRAYS.functions
    | {name: SOLID.functions[name] for name in (*_OF_COMPLEX, *_COMPLEX_PRODUCTS)},
    is_for_arrays=True,
)
"""A vector is a `Vector3` of arrays."""
