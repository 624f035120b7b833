"""C++17, with no shadowed name, which Unreal's builds refuse."""

from typing import ClassVar

from sandbox.engines.rules.showing import slots
from sandbox.engines.rules.syntax import Call, Expression, Function, Name
from sandbox.export.languages.families import BRACED_FORMS, BRACED_TYPES, Braced
from sandbox.export.printing import Targets

_BY_REFERENCE = {"Problem": "const Problem&", "Ball": "Ball&", "shots": "Shots&"}


class Cpp(Braced):
    title, file_name, depth, indent = "C++", "ballistics.hpp", 1, "  "
    has_launch_force, width = False, 110
    types: ClassVar = BRACED_TYPES | {"shots": "Shots", "results": "std::tuple<{}>"}
    forms: ClassVar = BRACED_FORMS | {
        **{name: f"std::{name}({{0}})" for name in ("abs", "sqrt", "exp")},
        **{name: f"std::{name}({{0}}, {{1}})" for name in ("min", "max", "pow")},
        **{name: f"int(std::{name}({{0}}))" for name in ("floor", "ceil")},
        "length": "length({0})",
        "dot": "dot({0}, {1})",
        "vector": "Vec({0}, {1}, {2})",
        "zero": "Vec()",
        "infinity": "DBL_MAX",  # Fast-math builds drop any test for infinity.
        "len": "{0}.size()",
        "append": "{0}.insert({0}.size(), {1})",
        "insert": "{0}.insert({1}, {2})",
        "Shot": "Shot{{out({0}), out({1}), out({2}), {3}, {4}}}",
        "require": "BALLISTICS_ASSERT({0}, {1})",
        "results": "{{{0}}}",
        "number parameter": "double {0}",
        "vector parameter": "Vec {0}",
        "number assignment": "{0}_({0})",
        "vector assignment": "{0}_({0}{1})",
        "argument": "/*{0}=*/{1}",
        "is_count": "{0} >= 0",
        "add_point": "points[counts.points++] = out({0})",
        "constant": "  static constexpr double {0} = {1};",
    }

    def values(self) -> dict[str, object]:
        fields = (f"{self.type_of(kind)} {name}_;" for name, kind in self.settings.items())
        return super().values() | {
            "parameters": self.parameters(),
            "assignments": ", ".join(self.assignments()),
            "fields": "\n  ".join(fields),
        }

    def setting(self, name: str) -> str:
        return f"{name}_"

    def constant_name(self, name: str) -> str:
        return f"k{name.title().replace('_', '')}"  # Capitals are for macros.

    def vector_literal(self, parts: list[str]) -> str:
        return f"{{{', '.join(parts)}}}"

    def record(self, call: Call) -> str:
        return f"{call.function}{{{{{slots(call)}}}}}"

    def call(self, function: str, arguments: str) -> str:
        return f"{function}({arguments})"

    def definition(self, function: Function, body: list[str]) -> list[str]:
        parameters = (
            "[[maybe_unused]] " * (it not in self._read and it.name in ("g", "dt"))
            + f"{_BY_REFERENCE.get(it.kind) or self.type_of(it.kind)} {it.name}"
            for it in function.parameters
        )
        head = f"{self.type_of(function.kind)} {self.call(function.name, ', '.join(parameters))}"
        head = f"{head} const" if self.uses_settings(function) else f"static {head}"
        return [*self.doc(function), *self.braced([(head, body)])]

    def declaration(self, name: Name) -> str:
        is_constant = self.is_constant(name) and name.kind != "Ball"
        return f"{'const ' * is_constant}{self.type_of(name.kind)} {name.name}"

    def unpacking(self, targets: Targets, value: Expression, new: list[Name]) -> list[str]:
        names = ", ".join(target.name if target else "std::ignore" for target in targets)
        if targets == new:
            return [f"auto [{names}] = {self.text(value)};"]
        return [*self.declared_ahead(new), f"std::tie({names}) = {self.text(value)};"]
