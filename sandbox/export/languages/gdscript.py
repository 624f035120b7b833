"""GDScript that both Godot 3 and Godot 4 run."""

from typing import ClassVar

from sandbox.engines.rules.syntax import Call, Expression, Function, Name
from sandbox.export.languages.families import Indented
from sandbox.export.printing import Targets


class GDScript(Indented):
    title, file_name, depth, indent, gap = "GDScript", "ballistics.gd", 0, "\t", 2
    has_single_precision = True
    types: ClassVar = {
        "number": "float",
        "whole": "int",
        "truth": "bool",
        "vector": "Vector3",
        "shots": "Array",
        "nothing": "void",
        "results": "Array",
    }
    forms: ClassVar = {
        **{name: f"int({name}({{0}}))" for name in ("floor", "ceil")},
        "max": "_max({0}, {1})",
        "length": "{0}.length()",
        "normalized": "{0}.normalized()",
        "dot": "{0}.dot({1})",
        "cross": "{0}.cross({1})",
        "vector": "Vector3({0}, {1}, {2})",
        "zero": "Vector3.ZERO",
        "infinity": "INF",
        "true": "true",
        "false": "false",
        "elif": "elif",
        "len": "{0}.size()",
        "item": "{0}[{1}]",
        "append": "{0}.append({1})",
        "insert": "{0}.insert({1}, {2})",
        "require": "assert({0}, {1})",
        "results": "[{0}]",
        "number parameter": "{0}: float",
        "vector parameter": "{0}",
        "number assignment": "_{0} = {0}",
        "vector assignment": "_{0} = _in_3d({0}){1}",
        "argument": "{1}",
        "is_count": "{0} >= 0",
        "add_point": "points.append(_like(origin, {0}))",
        "add_contact": "contacts.append({{point = _like(origin, {0}), normal = _like(origin, {1}), "
        "speed = {2}, time = {3}}})",
        "constant": "const {0} = {1}",
    }

    def values(self) -> dict[str, object]:
        fields = (
            f"var {self.typed(f'_{name}', kind)}"
            for name, kind in self.settings.items()
            if name != "one_step"
        )
        return super().values() | {
            "as_given": self._is_as_given,
            "parameters": self.parameters(),
            "assignments": "\n\t".join(self.assignments()),
            "fields": "\n".join(fields),
        }

    @property
    def _is_as_given(self) -> bool:
        """The closed form works on a Vector2 as it is. Anything else needs 3D."""
        return bool(self.program.values["closed"]) and not self.program.bouncing

    def assignments(self) -> list[str]:
        reader = "_finite" if self._is_as_given else "_in_3d"
        return [line.replace("_in_3d", reader) for line in super().assignments()]

    def typed(self, name: str, kind: str) -> str:
        return name if kind == "vector" and self._is_as_given else f"{name}: {self.type_of(kind)}"

    def type_of(self, kind: str) -> str:
        return "Dictionary" if kind in self.records else super().type_of(kind)

    def setting(self, name: str) -> str:
        return f"_{name}"

    def vector_literal(self, parts: list[str]) -> str:
        return f"Vector{len(parts)}({', '.join(parts)})"

    def record(self, call: Call) -> str:
        fields = enumerate(self.records[call.function])
        return "{{" + ", ".join(f"{name} = {{{place}}}" for place, name in fields) + "}}"

    def call(self, function: str, arguments: str) -> str:
        return f"_{function}({arguments})"

    def definition(self, function: Function, body: list[str]) -> list[str]:
        parameters = ", ".join(self.typed(it.name, it.kind) for it in function.parameters)
        head = f"func {self.call(function.name, parameters)} -> {self.type_of(function.kind)}"
        return [*self.doc(function), *self.compound([(head, body)])]

    def declaration(self, name: Name) -> str:
        return f"var {name.name}"

    def declared_ahead(self, names: list[Name]) -> list[str]:
        return [f"var {name.name}: {self.type_of(name.kind)}" for name in names]

    def unpacking(self, targets: Targets, value: Expression, new: list[Name]) -> list[str]:
        unpacked = [
            f"{'var ' * (target in new)}{target.name} = results[{place}]"
            for place, target in enumerate(targets)
            if target
        ]
        return [f"results = {self.text(value)}", *unpacked]

    def lines(self, function: Function) -> list[str]:
        """One `results` serves all the calls that give several, as there is no unpacking."""
        lines = super().lines(function)
        uses = [place for place, line in enumerate(lines) if line.lstrip().startswith("results = ")]
        if uses and lines[uses[0]].startswith("results"):
            lines[uses[0]] = f"var {lines[uses[0]]}"
        elif uses:
            lines.insert(0, "var results: Array")
        return lines
