"""C# 7, which every supported Unity compiles."""

from collections import defaultdict
from typing import ClassVar

from sandbox.engines.rules.syntax import Call, Expression, Function, Name
from sandbox.export.languages.families import BRACED_FORMS, BRACED_TYPES, Braced, camel
from sandbox.export.printing import Targets


def pascal(name: str) -> str:
    return camel(f"_{name.lower()}")


class CSharp(Braced):
    title, file_name, depth, width = "C#", "Ballistics.cs", 2, 120
    types: ClassVar = BRACED_TYPES | {"shots": "List<Shot>", "results": "({})"}
    forms: ClassVar = BRACED_FORMS | {
        **{name: f"Math.{name.title()}({{0}})" for name in ("abs", "sqrt", "exp")},
        **{name: f"Math.{name.title()}({{0}}, {{1}})" for name in ("min", "max", "pow")},
        "floor": "(int)Math.Floor({0})",
        "ceil": "(int)Math.Ceiling({0})",
        "length": "{0}.Length",
        "dot": "{0}.Dot({1})",
        "vector": "new Vec({0}, {1}, {2})",
        "zero": "new Vec()",
        "infinity": "double.PositiveInfinity",
        "len": "{0}.Count",
        "append": "{0}.Add({1})",
        "insert": "{0}.Insert({1}, {2})",
        "Shot": "new Shot({0}, {1}, {2}, {3}, {4})",
        "require": "Require({0}, {1})",
        "results": "({0})",
        "number parameter": "double {0}",
        "vector parameter": "Vec {0}",
        **dict.fromkeys(("number assignment", "vector assignment"), "this.{0} = {0}{1};"),
        "argument": "{0}: {1}",
        "is_count": "{0} >= 0",
        "add_point": "points[count++] = convert({0})",
        "add_contact": "contacts?.Add(new Contact {{ Point = {0}.XYZ, Normal = {1}.XYZ, "
        "Speed = (float){2}, Time = (float)({3}) }})",
        "constant": "        const double {0} = {1};",
    }

    def values(self) -> dict[str, object]:
        by_type = defaultdict(list)
        for name, kind in self.settings.items():
            by_type[self.type_of(kind)].append(camel(name))
        fields = (f"readonly {kind} {', '.join(names)};" for kind, names in by_type.items())
        return super().values() | {
            "parameters": self.parameters(),
            "assignments": "\n            ".join(self.assignments()),
            "fields": "\n        ".join(fields),
            "godot": self.program.physics.engine.startswith("godot"),
        }

    def form(self, call: Call) -> str:
        form = super().form(call)
        takes_ball = call.arguments[0].kind == "Ball" and not call.function.startswith(".")
        return form.replace("({0}", "(ref {0}") if takes_ball else form

    def cased(self, name: str) -> str:
        return camel(name)

    def field(self, name: str) -> str:
        return pascal(name)

    def constant_name(self, name: str) -> str:
        return pascal(name)

    def vector_literal(self, parts: list[str]) -> str:
        floats = (part.removesuffix(".0").replace(".0 /", "f /") + "f" for part in parts)
        return f"new Vector{len(parts)}({', '.join(floats)})"

    def record(self, call: Call) -> str:
        fields = enumerate(self.records[call.function])
        parts = ", ".join(f"{pascal(name)} = {{{place}}}" for place, name in fields)
        return f"new {call.function} {{{{ {parts} }}}}"

    def call(self, function: str, arguments: str) -> str:
        return f"{pascal(function)}({arguments})"

    def definition(self, function: Function, body: list[str]) -> list[str]:
        parameters = (
            f"{'ref ' * (it.kind == 'Ball')}{self.type_of(it.kind)} {camel(it.name)}"
            for it in function.parameters
        )
        head = f"{self.type_of(function.kind)} {self.call(function.name, ', '.join(parameters))}"
        head = head if self.uses_settings(function) else f"static {head}"
        if len(body) == 1 and body[0].startswith("return ") and len(body[0]) < self.width - 8:
            result = body[0].removeprefix("return ")
            return [*self.doc(function), f"{head} =>", self.indent + result]
        return [*self.doc(function), *self.braced([(head, body)])]

    def braced(self, parts: list[tuple[str, list[str]]]) -> list[str]:
        return [line for head, body in parts for line in (head, "{", *self.indented(body), "}")]

    def declaration(self, name: Name) -> str:
        return f"{self.type_of(name.kind)} {self.name(name)}"

    def unpacking(self, targets: Targets, value: Expression, new: list[Name]) -> list[str]:
        names = ", ".join(self.name(target) if target else "_" for target in targets)
        line = f"({names}) = {self.text(value)};"
        if targets == new:
            return [f"var {line}"]
        return [*self.declared_ahead(new), line]
