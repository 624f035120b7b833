"""Reads a step: the statements that take x and v from one fixed update to the next."""

import ast
import re
from functools import lru_cache

from sandbox.engines.rules.pasting import parse_pasted
from sandbox.engines.rules.reading import Reader, RuleError, quoted
from sandbox.engines.rules.spelling import respelled
from sandbox.engines.rules.syntax import (
    AXES,
    Assign,
    Call,
    Expression,
    Function,
    If,
    Name,
    Return,
    Rule,
    Statement,
    parts_of,
    rewritten,
    statements_in,
)

LONGEST_STEP = 4000  # Characters.
_DEEPEST = 12  # Blocks within blocks. Python's own compiler stops at 20.

X, V, G = (Name(name, "vector") for name in "xvg")
SETTINGS = {"g": "vector", "wind": "vector"} | dict.fromkeys(
    ("dt", "drag", "drag_y", "quadratic_drag", "max_speed"), "number"
)
# The engine's own speed limit, which leaves a slower body alone and so keeps a step linear.
_SPEED_LIMIT = Assign((V,), Call("speed_limit", (V,), "vector"), "the speed limit")


@lru_cache(maxsize=256)
def read_step(text: str) -> Rule:
    """A rule of one function, `step(x, v)`."""
    body = read_lines(text)
    if not any(map(_is_move, statements_in(body))):
        raise ValueError("step never moves the body: it needs a line such as x += v*dt")
    return step_rule(body)


def read_lines(text: str) -> tuple[Statement, ...]:
    if len(text) > LONGEST_STEP:
        raise ValueError(f"step must be at most {LONGEST_STEP:,} characters long")
    try:
        return _StepReader(nodes := respelled(parse_pasted(text))).block(nodes)
    except RuleError as error:
        raise ValueError(f"step: {error}") from None
    except RecursionError:
        raise ValueError("step: a statement is nested too deeply: split it up") from None


def step_rule(body: tuple[Statement, ...]) -> Rule:
    return Rule(SETTINGS, (Function("step", (X, V), (*body, Return((X, V))), "vector vector"),))


def body_of(step: Rule) -> tuple[Statement, ...]:
    return step.functions[-1].body[:-1]


def limited(body: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """With the speed limit before each move, where the engines have it."""
    return rewritten(body, lambda line: (_SPEED_LIMIT, line) if _is_move(line) else (line,))


def unlimited(body: tuple[Statement, ...]) -> tuple[Statement, ...]:
    return rewritten(body, lambda line: () if line[:2] == _SPEED_LIMIT[:2] else (line,))


def axes_of_g(step: Rule) -> set[str]:
    """The components of g that a step reads."""
    picked = [part for part in step.parts if isinstance(part, Call) and part.arguments == (G,)]
    axes = [part.function for part in picked if part.function in AXES]
    return set(axes if len(axes) == step.parts.count(G) else AXES)


def _is_move(statement: Statement) -> bool:
    return isinstance(statement, Assign) and statement.targets == (X,)


class _StepReader(Reader):
    def __init__(self, nodes: list[ast.stmt]) -> None:
        outside = {"speed_limit": {"vector": "vector"}}
        super().__init__({"x": "vector", "v": "vector", **SETTINGS}, outside)
        self._depth = 0
        self._signs = dict.fromkeys(AXES, 1)  # −1 after `y -= vy*dt`, where v runs against x.
        for node in nodes:
            match node:
                case ast.AugAssign(ast.Attribute(ast.Name("x"), axis), ast.Sub()):
                    self._signs[axis] = -1
        self._replaced: set[str] = set()  # Settings that the step gives a value of its own.

    def statement(self, node: ast.stmt) -> Statement:
        match node:
            case ast.Return():
                raise ValueError("a step runs to its end: use if and else")
            case ast.Assign([ast.Attribute(_, axis)]) if "g" not in self._replaced:
                node.value = _with_g_along(axis, node.value, self._signs.get(axis, 1))
            case ast.AugAssign(ast.Attribute(_, axis), operator) if "g" not in self._replaced:
                sign = self._signs.get(axis, 1) * (-1 if type(operator) is ast.Sub else 1)
                node.value = _with_g_along(axis, node.value, sign)
        if self._depth == _DEEPEST:
            raise ValueError("it is nested too deeply")
        self._depth += 1
        statement = super().statement(node)
        self._depth -= 1
        if isinstance(statement, Assign | If):
            _check_position_only_adds_up(statement)
        return statement

    def assign(self, target: ast.expr, value: Expression, source: str) -> Assign:
        if isinstance(target, ast.Name):
            if not re.fullmatch(r"[A-Za-z_]\w{0,39}", target.id, re.ASCII):
                raise ValueError(f"{quoted(target)} must be a plain name of up to 40 letters")
            reads_itself = Name(target.id, value.kind) in parts_of(value)
            if target.id == "dt" and not reads_itself:
                raise ValueError("give the timestep as the dt setting, not in the step")
            if target.id in SETTINGS and self._depth == 1 and not reads_itself:
                self._replaced.add(target.id)
            if target.id in self._replaced:
                target = ast.Name(f"own_{target.id}")
        return super().assign(target, value, source)

    def name(self, name: str) -> Expression:
        return super().name(f"own_{name}" if name in self._replaced else name)


def _with_g_along(axis: str, node: ast.expr, sign: int) -> ast.expr:
    """`v.y += gravity*dt` and `v.y -= gravity*dt` both mean to fall the way that g points."""
    match node:
        case ast.Name("g"):
            component = ast.Attribute(node, axis)
            return component if sign > 0 else ast.UnaryOp(ast.USub(), component)
        case ast.BinOp(left, operator, right):
            right = _with_g_along(axis, right, -sign if isinstance(operator, ast.Sub) else sign)
            return ast.BinOp(_with_g_along(axis, left, sign), operator, right)
        case ast.UnaryOp(ast.USub() as minus, operand):
            return ast.UnaryOp(minus, _with_g_along(axis, operand, -sign))
        case ast.Call(ast.Name("min" | "max" | "clamp") as function, arguments):
            return ast.Call(function, [_with_g_along(axis, part, sign) for part in arguments], [])
    return node


def _check_position_only_adds_up(statement: Assign | If) -> None:
    """Every flight is worked out from its muzzle, so a step must be the same wherever it is."""
    value = statement.value if isinstance(statement, Assign) else statement.test
    start: Expression = X
    allowed = 0
    if _is_move(statement):
        first, allowed = value, 1
        if isinstance(value, Call) and value.function.startswith("with_"):
            first, start, allowed = value.arguments[1], Call(value.function[-1], (X,), "number"), 2
        while isinstance(first, Call) and first.function in ("+", "-"):
            first = first.arguments[0]
        allowed = allowed if first == start else -1
    if list(parts_of(value)).count(X) != allowed:
        raise ValueError(
            "a step may add to the position, but not read or set it; the ground and walls belong "
            "in a scene"
        )
