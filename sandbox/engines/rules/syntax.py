"""What a rule is once it has been read: a small typed tree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias, cast

Kind: TypeAlias = str
""""number", "vector", "truth" or "spin", which is a number in 2D and a vector in 3D. A function
with several results has their kinds with spaces between, and one with none has "nothing"."""

Signatures: TypeAlias = dict[str, dict[str, Kind]]
"""For each function, the kinds of arguments that it takes, and what it gives for them."""

AXES = ("x", "y", "z")

_ALIKE = {f"{kind} {kind}": kind for kind in ("number", "vector", "spin")}
_SCALED = {f"{kind} number": kind for kind in ("number", "vector", "spin")}

BUILT_IN: Signatures = {
    "+": _ALIKE,
    "-": _ALIKE,
    "*": _SCALED | {"number vector": "vector", "number spin": "spin"},
    "/": _SCALED,
    "negate": {kind: kind for kind in ("number", "vector", "spin")},
    **{test: {"number number": "truth"} for test in ("<", "<=", ">", ">=", "==", "!=")},
    **{join: {"truth truth": "truth"} for join in ("and", "or")},
    "not": {"truth": "truth"},
    "choose": {f"truth {both}": kind for both, kind in _ALIKE.items()},
    **{name: {"number number": "number"} for name in ("min", "max", "pow")},
    **{name: {"number": "number"} for name in ("exp", "sqrt", "abs")},
    "length": {"vector": "number", "spin": "number"},
    "normalized": {"vector": "vector"},  # Of a zero vector, a zero vector.
    "limit": {"vector number": "vector"},  # Shortens it to that length.
    "dot": {"vector vector": "number"},
    "cross": {"vector vector": "spin", "spin vector": "vector"},
    "vector": {"number number number": "vector"},
    **{axis: {"vector": "number"} for axis in AXES},
    **{f"with_{axis}": {"vector number": "vector"} for axis in AXES},
}


@dataclass(frozen=True)
class Number:
    value: float
    kind: Kind = "number"


@dataclass(frozen=True)
class Name:
    name: str
    kind: Kind


@dataclass(frozen=True)
class Call:
    """Operators are calls too."""

    function: str
    arguments: tuple["Expression", ...]
    kind: Kind

    @cached_property
    def size(self) -> int:
        return 1 + sum(part.size for part in self.arguments if isinstance(part, Call))


Expression: TypeAlias = Number | Name | Call


class Assign(NamedTuple):
    targets: tuple[Name, ...]  # Several only for a function with several results.
    value: Expression
    source: str  # For messages.


class If(NamedTuple):
    test: Expression
    then: tuple["Statement", ...]
    otherwise: tuple["Statement", ...]
    source: str


class Repeat(NamedTuple):
    times: int
    body: tuple["Statement", ...]


class Return(NamedTuple):
    values: tuple[Expression, ...]


class Do(NamedTuple):
    call: Expression  # Of a function that gives nothing.


class Comment(NamedTuple):
    text: str  # Empty for a blank line.


# Only the exports' own arithmetic has these four. Their reader is `export.reading`.
class Count(NamedTuple):
    counter: Name
    times: Expression
    body: tuple["Statement", ...]


class While(NamedTuple):
    test: Expression
    body: tuple["Statement", ...]


class Jump(NamedTuple):
    keyword: str  # "break" or "continue".


class Require(NamedTuple):
    test: Expression
    message: str


Statement: TypeAlias = Assign | If | Repeat | Return | Do | Comment | Count | While | Jump | Require


class Function(NamedTuple):
    name: str
    parameters: tuple[Name, ...]
    body: tuple[Statement, ...]
    kind: Kind
    doc: str = ""


@dataclass(frozen=True, eq=False)
class Rule:
    """Functions that share settings. The last is the way in."""

    settings: dict[str, Kind]
    functions: tuple[Function, ...]

    @cached_property
    def parts(self) -> tuple[Expression, ...]:
        """Every value that it reads or works out."""
        return tuple(part for function in self.functions for part in parts_in(function.body))

    @cached_property
    def mentions(self) -> frozenset[str]:
        """The names that it reads and the functions that it calls, which end in "()"."""
        return frozenset(
            part.name if isinstance(part, Name) else f"{part.function}()"
            for part in self.parts
            if not isinstance(part, Number)
        )

    @cached_property
    def can_jump(self) -> bool:
        """Whether a tiny change to what it is given may make a large one to its result."""
        lines = (line for function in self.functions for line in statements_in(function.body))
        has_if = any(isinstance(line, If) for line in lines)
        return has_if or bool(self.mentions & {"choose()", "normalized()"})


def statements_in(body: tuple[Statement, ...]) -> Iterator[Statement]:
    for statement in body:
        yield statement
        if isinstance(statement, If):
            yield from statements_in(statement.then + statement.otherwise)
        elif isinstance(statement, Repeat | Count | While):
            yield from statements_in(statement.body)


def parts_in(body: tuple[Statement, ...]) -> Iterator[Expression]:
    for statement in statements_in(body):
        match statement:
            case Assign(_, value) | Count(_, value):
                yield from parts_of(value)
            case If(value) | While(value) | Require(value) | Do(value):
                yield from parts_of(value)
            case Return(values):
                yield from (part for value in values for part in parts_of(value))


def parts_of(expression: Expression) -> Iterator[Expression]:
    yield expression
    if isinstance(expression, Call):
        for argument in expression.arguments:
            yield from parts_of(argument)


def rewritten(
    body: tuple[Statement, ...], rewrite: Callable[[Statement], tuple[Statement, ...]]
) -> tuple[Statement, ...]:
    """With what `rewrite` gives in place of each statement, the innermost first."""
    changed: list[Statement] = []
    for statement in body:
        if isinstance(statement, If):
            then, otherwise = (rewritten(part, rewrite) for part in statement[1:3])
            statement = statement._replace(then=then, otherwise=otherwise)
        elif isinstance(statement, Repeat | Count | While):
            statement = statement._replace(body=rewritten(statement.body, rewrite))
        changed += rewrite(statement)
    return tuple(changed)


def substituted(expression: Expression, change: Callable[[Name | Call], Expression]) -> Expression:
    """With what `change` gives in place of each name and call, the innermost first."""
    if isinstance(expression, Call):
        arguments = tuple(substituted(argument, change) for argument in expression.arguments)
        expression = replace(expression, arguments=arguments)
    return expression if isinstance(expression, Number) else change(expression)


def with_parts(
    body: tuple[Statement, ...], change: Callable[[Name | Call], Expression]
) -> tuple[Statement, ...]:
    """`substituted`, all through the statements of a rule. Their targets must stay names."""

    def rewrite(line: Statement) -> tuple[Statement, ...]:
        match line:
            case Assign(targets, value, source):
                names = cast("tuple[Name, ...]", tuple(map(change, targets)))
                line = Assign(names, substituted(value, change), source)
            case If(test):
                line = line._replace(test=substituted(test, change))
            case Do(call):
                line = Do(substituted(call, change))
            case Return(values):
                line = Return(tuple(substituted(value, change) for value in values))
        return (line,)

    return rewritten(body, rewrite)
