"""Makes a rule callable, by printing its tree as Python and compiling that.

Walking the tree at every step would be several times slower. Nothing of the rule's text is
printed: its names are replaced by numbered ones, and its numbers are floats.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from typing import Any

from sandbox.engines.rules.algebra import Algebra
from sandbox.engines.rules.syntax import (
    BUILT_IN,
    Assign,
    Call,
    Do,
    Expression,
    Function,
    If,
    Name,
    Number,
    Repeat,
    Return,
    Rule,
    Statement,
    parts_of,
    statements_in,
)

_BLOWN_UP = 1e30
_INFIX = {"+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!="}


def bind(rule: Rule, algebra: Algebra, given: dict[str, Any], watch: bool = False) -> Any:
    """The rule's last function, with the settings and outside functions in `given`.

    With `watch`, a statement that fails or overflows raises a ValueError that quotes it.
    """
    return _compiled(rule, algebra, watch)(given)


@lru_cache(maxsize=256)
def _compiled(rule: Rule, algebra: Algebra, watch: bool) -> Callable[[dict[str, Any]], Any]:
    printer = _Printer(rule, algebra, watch)
    source = printer.source()

    def explain(place: int, error: Exception) -> ValueError:
        cause = {ZeroDivisionError: "divides by zero", ValueError: "has no real answer"}.get(
            type(error), "makes the flight blow up"
        )
        return ValueError(f"step: {printer.watched[place]} {cause}")

    space: dict[str, Any] = {f"do_{name}": call for name, call in algebra.functions.items()}
    space |= {"__builtins__": {}, "range": range, "explain": explain}
    space |= {"Failure": (ArithmeticError, ValueError), "Overflow": OverflowError}
    exec(source, space)
    make: Callable[[dict[str, Any]], Any] = space["make"]
    return make


class _Printer:
    """Prints `make(given)`, which works out once whatever depends on the settings alone."""

    def __init__(self, rule: Rule, algebra: Algebra, watch: bool) -> None:
        self._rule, self._algebra, self._watch = rule, algebra, watch
        self._fresh = (f"n{number}" for number in count())
        self._once: list[str] = []
        self._outer: dict[str, str] = {}  # Printed names of the settings, and of the functions.
        self._local: dict[str, str] = {}
        self._steady: dict[str, str] = {}  # Locals that depend on the settings alone.
        self.watched: list[str] = []

    def source(self) -> str:
        lines = [line for function in self._rule.functions for line in self._function(function)]
        lines = [*self._once, *lines, f"return {self._outer[self._rule.functions[-1].name + '()']}"]
        return "\n".join(["def make(given):", *_indented(lines)])

    def _function(self, function: Function) -> list[str]:
        assigned = Counter(
            target.name
            for statement in statements_in(function.body)
            if isinstance(statement, Assign)
            for target in statement.targets
        )
        parameters = [parameter.name for parameter in function.parameters]
        self._local = {name: next(self._fresh) for name in [*parameters, *assigned]}
        self._steady, lines = {}, []
        for name in assigned:
            if name in self._rule.settings and name not in parameters:  # Afresh in each call.
                lines.append(f"{self._local[name]} = {self._given(name)}")
            elif self._algebra.is_for_arrays and name not in parameters:
                lines.append(f"{self._local[name]} = 0.0")  # For where a mask leaves it unset.
        set_once = {name for name in assigned if assigned[name] == 1} - {*parameters}
        for statement in function.body:
            match statement:
                case Assign((target,), value) if target.name in set_once and self._can_hoist(value):
                    self._steady[target.name] = self._hoisted(value)
                case _:
                    lines += self._statement(statement, "", is_certain=True)
        if self._watch:
            lines = ["try:", *_indented(lines), "except Failure as error:"]
            lines.append("    raise explain(place, error) from None")
        name = self._outer[f"{function.name}()"] = next(self._fresh)
        return [
            f"def {name}({', '.join(map(self._local.__getitem__, parameters))}):",
            *_indented(lines),
        ]

    def _block(self, body: tuple[Statement, ...], mask: str, is_certain: bool) -> list[str]:
        lines = [line for part in body for line in self._statement(part, mask, is_certain)]
        return lines or ["pass"]

    def _statement(self, statement: Statement, mask: str, is_certain: bool) -> Iterator[str]:
        """For arrays, both branches of an if are run, and `mask` says where each counts."""
        if self._watch and isinstance(statement, Assign | If):
            yield f"place = {len(self.watched)}"
            self.watched.append(statement.source)
        match statement:
            case Assign(targets, value):
                names = ", ".join(self._local[target.name] for target in targets)
                text = self._text(value, is_certain)
                yield (
                    f"{names} = do_choose({mask}, {text}, {names})" if mask else f"{names} = {text}"
                )
                if self._watch and targets[0].name in ("x", "v"):
                    yield f"if not do_size({names}) < {_BLOWN_UP}: raise Overflow"
            case If(test, then, otherwise) if self._algebra.is_for_arrays and not self._is_steady(
                test
            ):
                yes, no = next(self._fresh), next(self._fresh)
                yield f"{yes} = {self._text(test, is_certain)}"
                yield f"{no} = do_and(do_not({yes}), {mask or True})"
                yield f"{yes} = do_and({yes}, {mask or True})"
                yield from self._block(then, yes, False) + self._block(otherwise, no, False)
            case If(test, then, otherwise):
                yield f"if {self._text(test, is_certain)}:"
                yield from _indented(self._block(then, mask, False))
                yield "else:"
                yield from _indented(self._block(otherwise, mask, False))
            case Repeat(times, body):
                yield f"for _ in range({times}):"
                yield from _indented(self._block(body, mask, is_certain))
            case Do(call):
                yield self._text(call, is_certain)
            case Return(values):
                yield f"return {', '.join(self._text(value, is_certain) for value in values)}"

    def _text(self, expression: Expression, is_certain: bool) -> str:
        """`is_certain` if every call gets here. Else an if may be guarding it from an error."""
        if isinstance(expression, Number):
            return f"({expression.value!r})"
        if isinstance(expression, Name):
            name = expression.name
            return self._steady.get(name) or self._local.get(name) or self._given(name)
        if is_certain and self._can_hoist(expression):
            return self._hoisted(expression)
        function = expression.function
        is_certain &= function not in ("choose", "and", "or")
        parts = [self._text(argument, is_certain) for argument in expression.arguments]
        if function == "cross" and expression.kind == "vector":
            function = "turn"
        if function in self._algebra.spelled:
            return f"({self._algebra.spelled[function].format(*parts)})"
        if function in self._algebra.functions:
            return f"do_{function}({', '.join(parts)})"
        return f"({self._inline(function, parts)})"

    def _inline(self, function: str, parts: list[str]) -> str:
        match function:
            case "negate":
                return f"-{parts[0]}"
            case "not":
                return f"not {parts[0]}"
            case "choose":
                return f"{parts[1]} if {parts[0]} else {parts[2]}"
            case "min" | "max":  # Twice as quick as the call.
                a, b, test = next(self._fresh), next(self._fresh), "<>"[function == "max"]
                return f"{a} if ({a} := {parts[0]}) {test} ({b} := {parts[1]}) else {b}"
            case _ if function in _INFIX | {"and", "or"}:
                return f" {function} ".join(parts)
        called = self._outer.get(f"{function}()") or self._given(function)
        return f"{called}({', '.join(parts)})"

    def _given(self, name: str) -> str:
        if name not in self._outer:
            self._outer[name] = next(self._fresh)
            self._once.append(f"{self._outer[name]} = given[{name!r}]")
        return self._outer[name]

    def _is_steady(self, expression: Expression) -> bool:
        return all(
            part.function in BUILT_IN
            if isinstance(part, Call)
            else isinstance(part, Number)
            or part.name in self._steady
            or part.name not in self._local
            for part in parts_of(expression)
        )

    def _can_hoist(self, expression: Expression) -> bool:
        return not self._watch and self._is_steady(expression)

    def _hoisted(self, expression: Expression) -> str:
        text, name = self._text(expression, False), next(self._fresh)
        self._once.append(f"{name} = {text}")
        return name


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]
