"""The one reader: from Python's `ast` to a checked `Rule`. What it does not know, it refuses."""

import ast
import textwrap
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce

from sandbox.engines.rules.syntax import (
    AXES,
    BUILT_IN,
    Assign,
    Call,
    Comment,
    Do,
    Expression,
    Function,
    If,
    Kind,
    Name,
    Number,
    Repeat,
    Return,
    Rule,
    Signatures,
    Statement,
)

MOST_REPEATS = 64
_MOST_OPERATIONS = 100  # In one statement, with its shorthands written out.

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "pow",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.And: "and",
    ast.Or: "or",
    ast.Not: "not",
    ast.USub: "negate",
}
# By name and the kinds of a, b and c. They are written out, so that no export needs to know them.
SHORTHANDS = {
    "abs": {"vector": "length(a)"},
    "clamp": {"number number number": "min(max(a, b), c)"},
    "hypot": {"number number": "sqrt(a*a + b*b)", "number number number": "sqrt(a*a + b*b + c*c)"},
    "length_squared": {"vector": "dot(a, a)"},
    "lerp": dict.fromkeys(("number number number", "vector vector number"), "a + (b - a)*c"),
    "move_toward": {
        "number number number": "a + clamp(b - a, -c, c)",
        "vector vector number": "a + limit(b - a, c)",
    },
    "sign": {"number": "1 if a > 0 else -1 if a < 0 else 0"},
    "vector": {"number number": "vector(a, b, 0)"},
}


class RuleError(ValueError):
    """A mistake whose message already says where it is."""


def read_rule(source: str, settings: dict[str, Kind], outside: Signatures) -> Rule:
    """Functions in Python's syntax, with a kind as each annotation: `def f(v: vector, e: number)`.

    They can read `settings`, and call `outside` and the functions above them. Docstrings and
    comments are kept, for the exports.
    """
    source, functions, signatures = textwrap.dedent(source), [], dict(outside)
    for node in ast.parse(source).body:
        if not isinstance(node, ast.FunctionDef):
            raise RuleError(f"{quoted(node)}: only functions can stand at the top of a rule")
        function = Reader(settings, signatures).function(node, source)
        functions.append(function)
        signatures[function.name] = {kinds_of(function.parameters): function.kind}
    return Rule(settings, tuple(functions))


class Reader:
    """Reads one function's statements, and knows which names have a value at each."""

    def __init__(self, given: dict[str, Kind], outside: Signatures) -> None:
        self.kinds, self.has_value = dict(given), set(given)
        self.signatures = BUILT_IN | outside
        self.returned: set[Kind] = set()
        self._is_repeating = False
        self._comments: deque[tuple[int, str]] = deque()  # With their line numbers.

    def function(self, node: ast.FunctionDef, source: str) -> Function:
        parameters = tuple(
            Name(given.arg, ast.unparse(given.annotation or given)) for given in node.args.args
        )
        self.kinds |= {given.name: given.kind for given in parameters}
        self.has_value = set(self.kinds)
        doc = ast.get_docstring(node) or ""
        start = node.body[0].end_lineno if doc else node.lineno
        for number, line in enumerate(
            source.splitlines()[start : node.end_lineno], (start or 0) + 1
        ):
            if "#" in line or not line.strip():
                self._comments.append((number, line.partition("#")[2].strip()))
        body = self.block(node.body[bool(doc) :])
        if self.returned and (len(self.returned) > 1 or not isinstance(body[-1], Return)):
            raise RuleError(f"{node.name} must end in a return, and always return the same kinds")
        return Function(node.name, parameters, body, min(self.returned, default="nothing"), doc)

    def block(self, nodes: Sequence[ast.stmt]) -> tuple[Statement, ...]:
        body: list[Statement] = []
        for node in nodes:
            while self._comments and self._comments[0][0] <= node.lineno:
                body.append(Comment(self._comments.popleft()[1]))
            if not isinstance(node, ast.Pass):
                with _pointing_at(node):
                    body.append(self.statement(node))
        return tuple(body)

    def statement(self, node: ast.stmt) -> Statement:
        match node:
            case ast.Assign([target], value):
                return self.assign(target, self.expression(value), quoted(node))
            case ast.AugAssign(target, operator, value):
                changed = self.expression(ast.BinOp(target, operator, value))
                return self.assign(target, changed, quoted(node))
            case ast.If():
                return self._branch(node)
            case ast.For(ast.Name(), ast.Call(ast.Name("range"), [ast.Constant(int(times))], [])):
                return self._repeat(times, node)
            case ast.For() | ast.While():
                raise ValueError("the only loop allowed has a fixed count: for _ in range(4)")
            case ast.Return(ast.expr() as value):
                nodes = value.elts if isinstance(value, ast.Tuple) else [value]
                values = tuple(map(self.expression, nodes))
                self.returned.add(kinds_of(values))
                return Return(values)
            case ast.Expr(ast.Call(ast.Name(function)) as call) if (
                "nothing" in self.signatures.get(function, {}).values()
            ):
                return Do(self.expression(call))
        raise ValueError("expected an assignment or an if")

    def assign(self, target: ast.expr, value: Expression, source: str) -> Assign:
        if isinstance(target, ast.Attribute) and target.attr in AXES:
            value = self.call(f"with_{target.attr}", self.expression(target.value), value)
            target = target.value
        nodes, kinds = (
            target.elts if isinstance(target, ast.Tuple) else [target],
            value.kind.split(),
        )
        if len(nodes) != len(kinds):
            raise ValueError(f"{len(nodes)} names cannot take {len(kinds)} values")
        return Assign(tuple(map(self._define, nodes, kinds)), value, source)

    def _define(self, node: ast.expr, kind: Kind) -> Name:
        if not isinstance(node, ast.Name):
            raise ValueError(f"{quoted(node)} cannot be assigned to")
        if self.kinds.setdefault(node.id, kind) != kind:
            raise ValueError(f"{node.id} is a {self.kinds[node.id]}, and cannot become a {kind}")
        self.has_value.add(node.id)
        return Name(node.id, kind)

    def _branch(self, node: ast.If) -> If:
        test, before = self.expression(node.test), set(self.has_value)
        if test.kind != "truth":
            raise ValueError(f"an if needs a comparison, not a {test.kind}")
        then = self.block(node.body)
        after_then, self.has_value = self.has_value, before
        otherwise = self.block(node.orelse)
        self.has_value &= after_then
        return If(test, then, otherwise, quoted(node))

    def _repeat(self, times: int, node: ast.For) -> Repeat:
        if self._is_repeating or node.orelse or not 1 <= times <= MOST_REPEATS:
            raise ValueError(f"a loop runs 1 to {MOST_REPEATS} times, and holds no other loop")
        self._is_repeating = True
        body = self.block(node.body)
        self._is_repeating = False
        return Repeat(times, body)

    def expression(self, node: ast.expr) -> Expression:
        read = self.expression
        match node:
            case ast.Constant(int() | float() as value) if not isinstance(value, bool):
                if not abs(value) <= 1e30:
                    raise ValueError("a number in it is too large")
                return Number(float(value))
            case ast.Name(name):
                return self.name(name)
            case ast.UnaryOp(ast.UAdd(), operand):
                return read(operand)
            case ast.UnaryOp(operator, operand) if type(operator) in _OPERATORS:
                return self.call(_OPERATORS[type(operator)], read(operand))
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]) if (
                type(operator) in _OPERATORS
            ):
                return self.call(_OPERATORS[type(operator)], read(left), read(right))
            case ast.BoolOp(operator, values):
                join = _OPERATORS[type(operator)]
                return reduce(lambda a, b: self.call(join, a, b), map(read, values))
            case ast.IfExp(test, then, otherwise):
                return self.call("choose", read(test), read(then), read(otherwise))
            case ast.Attribute(vector, axis) if axis in AXES:
                return self.call(axis, read(vector))
            case ast.Call(ast.Name(function), arguments, []):
                return self.call(function, *map(read, arguments))
        raise ValueError(f"{quoted(node)} is not something that a rule can use")

    def name(self, name: str) -> Expression:
        if name not in self.has_value:
            raise ValueError(f"{name} has no value here: write its number, or set it first")
        return Name(name, self.kinds[name])

    def call(self, function: str, *arguments: Expression) -> Expression:
        kinds = kinds_of(arguments)
        if shorthand := SHORTHANDS.get(function, {}).get(kinds):
            return _Shorthand(arguments).expression(ast.parse(shorthand, mode="eval").body)
        if function not in self.signatures | SHORTHANDS:
            raise ValueError(
                f"there is no function {function}; the usual ones are min, max, pow, exp, sqrt, "
                "abs, length, normalized and limit"
            )
        if not (kind := self.signatures.get(function, {}).get(kinds)):
            given = " and ".join(f"a {argument.kind}" for argument in arguments) or "nothing"
            raise ValueError(f"{function} cannot take {given}")
        if function == "negate" and isinstance(arguments[0], Number):
            return Number(-arguments[0].value)
        call = Call(function, arguments, kind)
        if call.size > _MOST_OPERATIONS:
            raise ValueError(f"it has over {_MOST_OPERATIONS} operations: split it up")
        return call


class _Shorthand(Reader):
    def __init__(self, arguments: tuple[Expression, ...]) -> None:
        super().__init__({}, {})
        self._arguments = dict(zip("abc", arguments, strict=False))

    def name(self, name: str) -> Expression:
        return self._arguments[name]


def kinds_of(values: Sequence[Expression]) -> str:
    return " ".join(value.kind for value in values)


def quoted(node: ast.AST) -> str:
    """A statement as its writer would know it. `pasting` leaves their own text on the node."""
    text = getattr(node, "source", None) or ast.unparse(node).partition("\n")[0]
    return repr(text if len(text) <= 60 else f"{text[:57]}...")


@contextmanager
def _pointing_at(node: ast.stmt) -> Iterator[None]:
    try:
        yield
    except RuleError:
        raise
    except ValueError as error:
        raise RuleError(f"{quoted(node)}: {error}") from None
