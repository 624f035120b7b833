"""Prints a program's functions. Each of `languages` supplies its own spellings."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from sandbox.engines.rules.syntax import (
    Assign,
    Comment,
    Count,
    Do,
    Expression,
    Function,
    If,
    Jump,
    Name,
    Number,
    Repeat,
    Require,
    Return,
    Statement,
    While,
    parts_in,
    statements_in,
    substituted,
)
from sandbox.export.expressions import ExpressionPrinter, calls_in
from sandbox.export.program import Program
from sandbox.export.reading import Constant

Body = tuple[Statement, ...]
Targets = list[Name | None]  # None for a result that is never read.


class Printer(ExpressionPrinter, ABC):
    title: ClassVar[str]
    file_name: ClassVar[str]
    has_single_precision: ClassVar[bool] = False  # Whether its vectors hold float32.
    has_launch_force: ClassVar[bool] = True
    can_set_components: ClassVar[bool] = True

    # A template holds these functions' lines inside its own, and goes on with what they return.
    passages: ClassVar = {"check_settings", "find_weights", "find_force", "solve", "follow"}

    width: ClassVar[int] = 100
    indent: ClassVar[str] = "    "
    depth: ClassVar[int]  # How far its functions are indented.
    gap: ClassVar[int] = 1  # Blank lines between them.
    comment: ClassVar[str] = "//"
    end: ClassVar[str] = ";"

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        # Of the function that is being printed:
        self._assigned = Counter[str]()
        self._read: set[Expression] = set()

    def uses_settings(self, function: Function) -> bool:
        return bool(self.settings_in(function)) or self.passes_settings_on(function)

    def passes_settings_on(self, function: Function) -> bool:
        callees = (self.functions[name] for name in calls_in(function) if name in self.functions)
        return any(map(self.uses_settings, callees))

    def settings_in(self, function: Function) -> list[str]:
        read = {part.name for part in parts_in(function.body) if isinstance(part, Name)}
        read -= {parameter.name for parameter in function.parameters}
        return [name for name in self.settings if name in read]

    def values(self) -> dict[str, object]:
        """What a template can use, beside the program's own values."""
        texts = {name: self._margined(self.function(it)) for name, it in self.functions.items()}
        passages = {name: texts.pop(name) for name in self.passages if name in texts}
        constants = map(self.constant, self.program.arithmetic.constants)
        return passages | {
            "functions": ("\n" * (self.gap + 1)).join(texts.values()),
            "constants": "\n".join(constants),
            "scaled": self.scaling,
        }

    @property
    def scaling(self) -> str:
        """What follows an acceleration that is given in the engine's unit of gravity."""
        scale = self.constant_name("GRAVITY_SCALE")
        return f" * {scale}" if self.program.values["scales_gravity"] else ""

    def parameters(self) -> str:
        """Those of the constructor. A speed limit can be left out."""
        return ", ".join(
            self.forms[f"{setting.kind} parameter"].format(self.cased(setting.name))
            + f" = {self.literal(setting)}" * (setting.name == "max_speed")
            for setting in self.program.settings
        )

    def assignments(self) -> list[str]:
        return [
            self.forms[f"{setting.kind} assignment"].format(
                self.cased(setting.name), self.scaling * (setting.name == "gravity")
            )
            for setting in self.program.settings
            if setting.name in self.settings
        ]

    def arguments(self) -> str:
        """Those of the example."""
        return ", ".join(
            self.forms["argument"].format(self.cased(setting.name), self.literal(setting))
            for setting in self.program.settings
        )

    def _margined(self, lines: list[str]) -> str:
        return "\n".join(line and self.indent * self.depth + line for line in lines)

    def function(self, function: Function) -> list[str]:
        self._assigned = Counter(name.name for name in assigned_in(function.body))
        self._locals = {*self._assigned, *(parameter.name for parameter in function.parameters)}
        self._read = set(parts_in(function.body))
        if function.name not in self.passages:
            return self.definition(function, self.lines(function))
        body = tuple(line for line in function.body if not isinstance(line, Return))
        return self.indented(self.lines(function._replace(body=body)))

    def lines(self, function: Function) -> list[str]:
        return self.block(function.body, set(function.parameters))

    def block(self, body: Body, declared: set[Name]) -> list[str]:
        """Each variable is declared in the innermost block that holds all its uses."""
        lines, declared = list[str](), set(declared)
        for place, statement in enumerate(body):
            new = [
                name for name in dict.fromkeys(assigned_in((statement,))) if name not in declared
            ]
            if isinstance(statement, Assign):
                lines += self.assign(statement, new)
            else:
                later = body[place + 1 :]
                new = [name for name in new if name in {*parts_in(later), *assigned_in(later)}]
                lines += self.declared_ahead(new)
                lines += self._statement(statement, declared | set(new))
            declared |= set(new)
        return lines

    def assign(self, statement: Assign, new: list[Name]) -> list[str]:
        (target, *others), value = statement.targets, statement.value
        if others:
            targets = [name if name in self._read else None for name in statement.targets]
            return self.unpacking(targets, value, [name for name in new if name in self._read])
        if new:
            return [f"{self.declaration(target)} = {self.text(value)}{self.end}"]
        if not self.can_set_components:
            value = substituted(value, self.simplified)
        return [self.assignment(target, value) + self.end]

    def is_constant(self, name: Name) -> bool:
        return self._assigned[name.name] == 1

    def _statement(self, statement: Statement, declared: set[Name]) -> list[str]:
        match statement:
            case Comment(text):
                return [f"{self.comment} {self.prose(text)}" if text else ""]
            case Jump(keyword):
                return [keyword + self.end]
            case Do(call):
                return [self.text(call) + self.end]
            case Require(test, message):
                return [self.forms["require"].format(self.text(test), f'"{message}"') + self.end]
            case Return(values):
                results = ", ".join(map(self.text, values))
                results = self.forms["results"].format(results) if len(values) > 1 else results
                return [f"return {results}".strip() + self.end]
            case While(test, body):
                return self.compound([(self.head("while", test), self.block(body, declared))])
            case Repeat(times, body):
                counter = Name("i", "whole")
                return self._statement(Count(counter, Number(times, "whole"), body), declared)
            case Count(counter, times, body):
                read = {part.name for part in parts_in(body) if isinstance(part, Name)}
                head = self.counting(counter, self.text(times), counter.name in read)
                return self.compound([(head, self.block(body, declared))])
        assert isinstance(statement, If)
        return self.compound(list(self._branches(statement, "if", declared)))

    def _branches(
        self, statement: If, keyword: str, declared: set[Name]
    ) -> Iterator[tuple[str, list[str]]]:
        yield self.head(keyword, statement.test), self.block(statement.then, declared)
        match statement.otherwise:
            case (If() as inner,):
                yield from self._branches(inner, self.forms["elif"], declared)
            case otherwise if otherwise:
                yield "else", self.block(otherwise, declared)

    def prose(self, text: str) -> str:
        """A comment, with its `names` as this language writes them."""
        return re.sub(r"`(\w+)`", lambda name: f"`{self.cased(name[1])}`", text)

    def doc(self, function: Function) -> list[str]:
        return [f"{self.comment} {line}".strip() for line in self.prose(function.doc).splitlines()]

    def indented(self, lines: list[str]) -> list[str]:
        return [line and self.indent + line for line in lines]

    def type_of(self, kind: str) -> str:
        if " " in kind:
            return self.types["results"].format(", ".join(map(self.type_of, kind.split())))
        return self.types.get(kind, kind)

    def constant(self, constant: Constant) -> str:
        text = self.forms["constant"].format(
            self.constant_name(constant.name), self.number(constant.value)
        )
        return f"{text}  {self.comment} {constant.comment}"

    @abstractmethod
    def definition(self, function: Function, body: list[str]) -> list[str]: ...

    @abstractmethod
    def declaration(self, name: Name) -> str:
        """The left side of a variable's first assignment."""

    @abstractmethod
    def declared_ahead(self, names: list[Name], /) -> list[str]:
        """For variables that get their first value further on."""

    @abstractmethod
    def unpacking(self, targets: Targets, value: Expression, new: list[Name], /) -> list[str]:
        """Takes a call's several results."""

    @abstractmethod
    def head(self, keyword: str, test: Expression) -> str: ...

    @abstractmethod
    def counting(self, counter: Name, times: str, is_read: bool, /) -> str: ...

    @abstractmethod
    def compound(self, parts: list[tuple[str, list[str]]]) -> list[str]:
        """Blocks under their heads: a loop, or an if with its elses."""


def assigned_in(body: Body) -> list[Name]:
    lines = (line for line in statements_in(body) if isinstance(line, Assign))
    return [target for line in lines for target in line.targets]
