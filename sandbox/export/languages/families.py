"""What the languages with braces share, and what those with indentation do."""

from abc import ABC
from collections import defaultdict

from sandbox.engines.rules.syntax import Expression, Name, Number
from sandbox.export.printing import Printer
from sandbox.export.reading import ZERO

BRACED_TYPES = {"number": "double", "whole": "int", "counter": "int", "truth": "bool"}
BRACED_TYPES |= {"vector": "Vec", "nothing": "void"}
BRACED_FORMS = {
    "choose": "{0} ? {1} : {2}",
    "and": "{0} && {1}",
    "or": "{0} || {1}",
    "not": "!{0}",
    "true": "true",
    "false": "false",
    "elif": "else if",
    "item": "{0}[{1}]",
}
_ZEROS: dict[str, Expression] = {
    "number": Number(0.0),
    "truth": Number(False, "truth"),
    "vector": ZERO,
}


def camel(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word[:1].upper() + word[1:] for word in others)


class Braced(Printer, ABC):
    def head(self, keyword: str, test: Expression) -> str:
        return f"{keyword} ({self.text(test)})"

    def counting(self, counter: Name, times: str, _is_read: bool) -> str:
        name = self.name(counter)
        return f"for ({self.types['counter']} {name} = 0; {name} < {times}; {name}++)"

    def compound(self, parts: list[tuple[str, list[str]]]) -> list[str]:
        match parts:
            case [(head, [line])] if len(head + line) < self.width - 16:
                return [f"{head} {line}"]
        return self.braced(parts)

    def braced(self, parts: list[tuple[str, list[str]]]) -> list[str]:
        lines: list[str] = []
        for head, body in parts:
            lines += [f"{'} ' if lines else ''}{head} {{", *self.indented(body)]
        return [*lines, "}"]

    def declared_ahead(self, names: list[Name]) -> list[str]:
        """With a value, as a compiler cannot tell that a loop will give them one."""
        groups = defaultdict(list)
        for name in names:
            first = f"{self.name(name)} = {self.text(_ZEROS[name.kind])}"
            groups[self.declarer(name.kind)].append(first)
        return [f"{declarer} {', '.join(group)};" for declarer, group in groups.items()]

    def declarer(self, kind: str, /) -> str:
        return self.type_of(kind)


class Indented(Printer, ABC):
    comment, end = "#", ""

    def head(self, keyword: str, test: Expression) -> str:
        return f"{keyword} {self.text(test)}"

    def counting(self, counter: Name, times: str, is_read: bool) -> str:
        return f"for {'' if is_read else '_'}{counter.name} in range({times})"

    def compound(self, parts: list[tuple[str, list[str]]]) -> list[str]:
        return [
            line for head, body in parts for line in (f"{head}:", *self.indented(body or ["pass"]))
        ]
