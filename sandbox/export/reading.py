"""Reads the arithmetic that every language shares, in assets/export/rules.

It is a rule with more syntax than a typed step may have, as it is only ever printed:

- the kinds `whole`, `shots` (a list) and any `class`, whose fields cannot be assigned to;
- constants, and `INF`, `ZERO`, `True` and `False`;
- `assert`, `while`, `break`, `continue`, a bare `return`, and `for` with any count.
"""

import ast
import math
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from sandbox.engines.rules.reading import Reader, kinds_of
from sandbox.engines.rules.syntax import (
    BUILT_IN,
    Call,
    Count,
    Expression,
    Function,
    Jump,
    Kind,
    Name,
    Number,
    Require,
    Return,
    Signatures,
    Statement,
    While,
    with_parts,
)

ZERO = Call("vector", (Number(0.0),) * 3, "vector")

_WHOLE = {"whole whole": "whole"}
_SIGNATURES: Signatures = {
    **{operator: BUILT_IN[operator] | _WHOLE for operator in "+-"},
    **dict.fromkeys(("%", ">>"), _WHOLE),
    **{
        test: BUILT_IN[test] | {"whole whole": "truth", "truth truth": "truth"}
        for test in ("<", "<=", ">", ">=", "==", "!=")
    },
    **{name: {"number": "whole"} for name in ("floor", "ceil")},
    "cross": {"vector vector": "vector"},  # Everything is 3D here.
    "is_count": {"whole": "truth"},  # 0 or more, and whole even where no type sees to that.
    "len": {"shots": "whole"},
    "item": {"shots whole": "Shot"},
    "append": {"shots Shot": "nothing"},
    "insert": {"shots whole Shot": "nothing"},
}


class Constant(NamedTuple):
    name: str
    value: Number
    comment: str


@dataclass
class Arithmetic:
    """What has been read so far. A text can use all that came before it."""

    settings: dict[str, Kind]
    signatures: Signatures = field(default_factory=_SIGNATURES.copy)
    records: dict[str, dict[str, Kind]] = field(default_factory=dict)
    constants: list[Constant] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)

    def read(self, source: str) -> None:
        for node in ast.parse(source).body:
            match node:
                case ast.ClassDef(name, body=body):
                    fields = dict(ast.unparse(line).split(": ") for line in body)
                    self.records[name] = fields
                    self.signatures[name] = {" ".join(fields.values()): name}
                case ast.Assign([ast.Name(name)], value):
                    comment = source.splitlines()[node.lineno - 1].partition("# ")[2]
                    number = Number(float(ast.literal_eval(value)))
                    self.constants.append(Constant(name, number, comment))
                case _:
                    assert isinstance(node, ast.FunctionDef)
                    self.add(_WiderReader(self).function(node, source))

    def add(self, function: Function) -> None:
        function = _without_spins(function)
        self.functions.append(function)
        self.signatures[function.name] = {kinds_of(function.parameters): function.kind}


class _WiderReader(Reader):
    def __init__(self, known: Arithmetic) -> None:
        constants = {constant.name: "number" for constant in known.constants}
        super().__init__(known.settings | constants, known.signatures)
        self._records = known.records

    def statement(self, node: ast.stmt) -> Statement:
        match node:
            case ast.For(ast.Name(counter), ast.Call(ast.Name("range"), [times]), body):
                self.kinds[counter] = "whole"
                self.has_value.add(counter)
                return Count(Name(counter, "whole"), self.expression(times), self.block(body))
            case ast.While(test, body):
                return While(self.expression(test), self.block(body))
            case ast.Assert(test, ast.Constant(str(message))):
                return Require(self.expression(test), message)
            case ast.Break() | ast.Continue():
                return Jump(ast.unparse(node))
            case ast.Return(None):
                return Return(())
        return super().statement(node)

    def expression(self, node: ast.expr) -> Expression:
        match node:
            case ast.Constant(int(value)):
                return Number(value, "truth" if isinstance(value, bool) else "whole")
            case ast.Name("INF"):
                return Number(math.inf)
            case ast.Name("ZERO"):
                return ZERO
            case ast.BinOp(left, ast.Mod() | ast.RShift() as operator, right):
                function = "%" if isinstance(operator, ast.Mod) else ">>"
                return self.call(function, self.expression(left), self.expression(right))
            case ast.Subscript(items, place):
                return self.call("item", self.expression(items), self.expression(place))
            case ast.Attribute(owner, name) if self.expression(owner).kind in self._records:
                record = self.expression(owner)
                return Call(f".{name}", (record,), self._records[record.kind][name])
        return super().expression(node)

    def call(self, function: str, *arguments: Expression) -> Expression:
        """A whole number also serves as a number."""
        readings = (
            (argument, replace(argument, kind="number"))
            if argument.kind == "whole"
            else (argument,)
            for argument in arguments
        )
        for reading in product(*readings):
            if kinds_of(reading) in self.signatures.get(function, {}):
                break
        return super().call(function, *reading)


def _without_spins(function: Function) -> Function:
    """Everything is 3D in an export, where a spin is a vector."""

    def solid(part: Name | Call) -> Name | Call:
        return replace(part, kind=part.kind.replace("spin", "vector"))

    return function._replace(
        parameters=tuple(Name(it.name, solid(it).kind) for it in function.parameters),
        body=with_parts(function.body, solid),
        kind=function.kind.replace("spin", "vector"),
    )
