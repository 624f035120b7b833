"""Prints a program's expressions. Each of `languages` supplies its own spellings."""

import math
import re
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from sandbox.engines.rules.showing import Notation, slots
from sandbox.engines.rules.syntax import (
    AXES,
    Call,
    Expression,
    Function,
    Name,
    Number,
    parts_in,
    substituted,
)
from sandbox.export.program import Program, helpers
from sandbox.export.reading import ZERO
from sandbox.export.settings import Setting


class ExpressionPrinter(Notation, ABC):
    real: ClassVar[str] = ".0"  # What follows a whole-valued number.
    types: ClassVar[dict[str, str]]
    forms: ClassVar[dict[str, str]]  # Format strings, most of them by a function's name.

    def __init__(self, program: Program) -> None:
        self.program = program
        self.settings = program.stored
        self.records = program.arithmetic.records
        self._locals: set[str] = set()  # Of the function that is being printed.

    @cached_property
    def functions(self) -> dict[str, Function]:
        """The program's, after the helpers that they call and the language lacks."""
        own = self.program.arithmetic.functions
        called = {name for function in own for name in calls_in(function)} - set(self.forms)
        needed = [helper for helper in helpers() if helper.name in called]
        return {function.name: function for function in (*needed, *own)}

    def name(self, name: Name) -> str:
        if name.name in self.settings and name.name not in self._locals:
            return self.setting(name.name)
        return self.constant_name(name.name) if name.name.isupper() else self.cased(name.name)

    def number(self, number: Number) -> str:
        value = number.value
        if number.kind == "truth":
            return self.forms["true" if value else "false"]
        if value == math.inf:
            return self.forms["infinity"]
        text = re.sub(r"e\+?(-?)0*", r"e\1", repr(value + 0.0))
        is_whole = text.endswith(".0")
        return text[:-2] + self.real * (number.kind != "whole") if is_whole else text

    def form(self, call: Call) -> str:
        function = call.function
        if call == ZERO:
            return self.forms["zero"]
        if function in self.forms:
            return self.forms[function]
        if function.startswith("."):
            return f"{{0}}.{self.field(function[1:])}"
        if function in AXES:
            return f"{{0}}.{self.field(function)}"
        if function in self.records:
            return self.record(call)
        if function in self.functions or function in ("nearest", "touched"):
            return self.call(function, slots(call))
        return f"{{0}} {function} {{1}}" if function in "*/" else super().form(call)

    def text(self, expression: Expression, least_binding: int = 0) -> str:
        return super().text(substituted(expression, self.simplified), least_binding)

    def simplified(self, part: Name | Call) -> Expression:
        """So that a vector type needs fewer operators."""
        match part:
            case Call("*", (scale, vector), "vector") if scale.kind == "number":
                return replace(part, arguments=(vector, scale))
            case Call("with_x" | "with_y" | "with_z" as setter, (vector, value)):
                parts = (
                    value if axis == setter[-1] else Call(axis, (vector,), "number")
                    for axis in AXES
                )
                return Call("vector", tuple(parts), "vector")
        return part

    def literal(self, setting: Setting) -> str:
        """A setting's value, as the game would write it."""
        if isinstance(setting.value, tuple):
            return self.vector_literal([self.real_literal(part) for part in setting.value])
        return self.real_literal(setting.value)

    def real_literal(self, value: float) -> str:
        if value and (rate := 1 / value) > 1 and rate == round(rate) and len(repr(value)) > 12:
            return f"{self.number(Number(1.0))} / {self.number(Number(rate))}"
        return self.number(Number(value))

    def cased(self, name: str) -> str:
        return name

    def field(self, name: str) -> str:
        return self.cased(name)

    def constant_name(self, name: str) -> str:
        return name

    def setting(self, name: str) -> str:
        return self.cased(name)

    @abstractmethod
    def vector_literal(self, parts: list[str]) -> str: ...

    @abstractmethod
    def record(self, call: Call) -> str:
        """The form that makes one."""

    @abstractmethod
    def call(self, function: str, arguments: str) -> str: ...


def calls_in(function: Function) -> set[str]:
    return {part.function for part in parts_in(function.body) if isinstance(part, Call)}
