"""Python 3.9 or later, with no imports but the standard library's."""

from typing import ClassVar

from sandbox.engines.rules.showing import slots
from sandbox.engines.rules.syntax import Assign, Call, Expression, Function, Name, Number
from sandbox.export.languages.families import Indented
from sandbox.export.printing import Targets


class Python(Indented):
    title, file_name, depth, real = "Python", "ballistics.py", 1, ""
    has_launch_force = can_set_components = False
    passages = Indented.passages - {"solve"}  # Its arguments would change type.
    types: ClassVar = {
        "number": "float",
        "whole": "int",
        "truth": "bool",
        "vector": "_Vec",
        "shots": "list[Shot]",
        **{name: f"_{name}" for name in ("Body", "Problem", "Weights", "Ball", "Touch")},
        "nothing": "None",
        "results": "tuple[{}]",
    }
    forms: ClassVar = {
        **{name: f"math.{name}({{0}})" for name in ("sqrt", "exp", "floor", "ceil")},
        "pow": "math.pow({0}, {1})",
        "length": "abs({0})",
        "dot": "{0}.dot({1})",
        "vector": "_Vec({0}, {1}, {2})",
        "zero": "_ZERO",
        "infinity": "math.inf",
        "true": "True",
        "false": "False",
        "elif": "elif",
        "item": "{0}[{1}]",
        "append": "{0}.append({1})",
        "insert": "{0}.insert({1}, {2})",
        "Shot": "Shot(tuple({0}), tuple({1}), tuple({2}), {3}, {4})",
        "require": "_require({0}, {1})",
        "results": "{0}",
        "number parameter": "{0}: float",
        "vector parameter": "{0}: Vector",
        "number assignment": "self._{0} = {0}",
        "vector assignment": "self._{0} = _read({0}){1}",
        "argument": "{0}={1}",
        "is_count": "isinstance({0}, int) and {0} >= 0",
        "add_point": "points.append(_like(origin, {0}))",
        "add_contact": "contacts.append(Contact(_like(origin, {0}), _like(origin, {1}), {2}, {3}))",
        "constant": "{0} = {1}",
    }

    def values(self) -> dict[str, object]:
        return super().values() | {
            "parameters": self.parameters(),
            "assignments": "\n        ".join(self.assignments()),
        }

    def text(self, expression: Expression, least_binding: int = 0) -> str:
        match expression:
            case Call("and", (Call(">" | ">=" as over, (value, least)), Call("<" | "<=") as under)):
                if under.arguments[0] == value and not least_binding:
                    return f"{self.text(least)} {over.replace('>', '<')} {self.text(under)}"
        return super().text(expression, least_binding)

    def assign(self, statement: Assign, new: list[Name]) -> list[str]:
        if new and isinstance(statement.value, Number) and statement.value.kind == "number":
            # With its point, so that a type checker takes the variable for a float.
            text = self.text(statement.value)
            return [f"{new[0].name} = {text}{'.0' * text.lstrip('-').isdigit()}"]
        return super().assign(statement, new)

    def setting(self, name: str) -> str:
        return f"self._{name}"

    def vector_literal(self, parts: list[str]) -> str:
        return f"({', '.join(parts)})"

    def record(self, call: Call) -> str:
        return f"{self.type_of(call.function)}({slots(call)})"

    def call(self, function: str, arguments: str) -> str:
        return f"self._{function}({arguments})"

    def definition(self, function: Function, body: list[str]) -> list[str]:
        parameters = "".join(f", {it.name}: {self.type_of(it.kind)}" for it in function.parameters)
        head = f"def _{function.name}(self{parameters}) -> {self.type_of(function.kind)}"
        if (function.name, function.kind) == ("step", "Body") and self.program.values["typed"]:
            # As in the other languages, a trial shot that fails is a miss, not an error.
            failed = ["return _Body(_ZERO * math.nan, _ZERO * math.nan)"]
            body = self.compound([("try", body), ("except (ArithmeticError, ValueError)", failed)])
        doc = f'"""{self.prose(function.doc)}"""'.splitlines() if function.doc else []
        return self.compound([(head, doc + body)])

    def declaration(self, name: Name) -> str:
        return name.name

    def declared_ahead(self, _names: list[Name]) -> list[str]:
        return []

    def unpacking(self, targets: Targets, value: Expression, _new: list[Name]) -> list[str]:
        names = ", ".join(target.name if target else "_" for target in targets)
        return [f"{names} = {self.text(value)}"]
