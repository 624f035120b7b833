"""A JavaScript module, typed by JSDoc. It has no operators for vectors, so those become calls."""

import math
from typing import ClassVar

from sandbox.engines.rules.syntax import Call, Expression, Function, Name, Number
from sandbox.export.languages.families import BRACED_FORMS, Braced, camel
from sandbox.export.printing import Targets
from sandbox.export.settings import Setting


class JavaScript(Braced):
    title, file_name, depth, indent, real = "JavaScript", "ballistics.js", 0, "  ", ""
    can_set_components = False  # The caller may still hold the vector.
    types: ClassVar = {
        "whole": "number",
        "counter": "let",
        "truth": "boolean",
        "vector": "Vec",
        "shots": "Shot<Vec>[]",
        "Shot": "Shot<Vec>",
        "nothing": "void",
        "results": "[{}]",
    }
    forms: ClassVar = BRACED_FORMS | {
        **{name: f"Math.{name}({{0}})" for name in ("abs", "sqrt", "exp", "floor", "ceil")},
        **{name: f"Math.{name}({{0}}, {{1}})" for name in ("min", "max", "pow")},
        "==": "{0} === {1}",
        "!=": "{0} !== {1}",
        "vector": "vec({0}, {1}, {2})",
        "zero": "ZERO",
        "infinity": "Infinity",
        "len": "{0}.length",
        "append": "{0}.push({1})",
        "insert": "{0}.splice({1}, 0, {2})",
        "require": "check({0}, {1})",
        "results": "[{0}]",
        "is_count": "{0} >= 0 && {0} === ({0} | 0)",
        "add_point": "points.push(out({0}))",
        "add_contact": "contacts.push({{ point: out({0}), normal: out({1}), "
        "speed: {2}, time: {3} }})",
        "constant": "const {0} = {1};",
    }

    def values(self) -> dict[str, object]:
        given = {setting.name: setting for setting in self.program.settings}
        # For each key of `settings`: its type, and how `prepare` takes it.
        keys = {"dt": ("number", "dt")}
        if "drag_y" in given:
            keys["drag"] = "number | Vector", "drag: drags"
        else:
            keys["drag" if "drag" in given else "drag?"] = "number", "drag"
        keys |= {"gravity": ("Vector", "gravity"), "quadraticDrag?": ("number", "quadraticDrag")}
        if self.program.values["scales_gravity"]:
            keys["gravity"] = "Vector & { scale?: number }", "gravity"
        for name in ("quadratic_drag", "wind", "max_speed"):
            if setting := given.get(name):
                kind = "Vector" if name == "wind" else "number"
                keys[f"{camel(name)}?"] = kind, f"{camel(name)} = {self.literal(setting)}"
        stored = {"gravity": "read(gravity)", "wind": "read(wind)", "one_step": "{ a, b, p, q }"}
        return super().values() | {
            "public_fields": ", ".join(f"{key}: {kind}" for key, (kind, _) in keys.items()),
            "given": ", ".join(pattern for _, pattern in keys.values()),
            "lacks_drag": "drag" not in given,
            "lacks_quadratic_drag": "quadratic_drag" not in given,
            "fields": ", ".join(
                f"{camel(name)}: {self.type_of(kind)}" for name, kind in self.settings.items()
            ),
            "stored": ", ".join(
                camel(name) + (f": {stored[name]}" if name in stored else "")
                for name in self.settings
            ),
        }

    def arguments(self) -> str:
        """Phaser's two drags are one vector, as its body has them."""
        given = {setting.name: setting for setting in self.program.settings}
        if given.pop("drag_y", None):
            given["drag"] = Setting("drag", self.program.physics.drags)
        return ", ".join(f"{camel(name)}: {self.literal(it)}" for name, it in given.items())

    def simplified(self, part: Name | Call) -> Expression:
        match super().simplified(part):
            case Call("<", (value, Number(math.inf))):  # This refuses a string too.
                return Call("Number.isFinite", (value,), "truth")
            case Call("*", arguments, "vector" as kind):
                return Call("scale", arguments, kind)
            case Call("/", (vector, divisor), "vector" as kind):
                return Call("scale", (vector, Call("/", (Number(1.0), divisor), "number")), kind)
            case Call("negate", (vector,), "vector" as kind):
                return Call("scale", (vector, Number(-1.0)), kind)
            case Call("+", (first, Call("scale", scaled)), kind):
                return Call("addScaled", (first, *scaled), kind)
            case Call("+" | "-" as operator, arguments, "vector" as kind):
                return Call("add" if operator == "+" else "sub", arguments, kind)
            case other:
                return other

    def cased(self, name: str) -> str:
        return camel(name)

    def vector_literal(self, parts: list[str]) -> str:
        return f"{{ {', '.join(map('{}: {}'.format, 'xyz', parts))} }}"

    def record(self, call: Call) -> str:
        fields = enumerate(zip(self.records[call.function], call.arguments, strict=True))
        parts = (
            camel(name) + f": {{{place}}}" * (self.text(value) != camel(name))
            for place, (name, value) in fields
        )
        return f"{{{{ {', '.join(parts)} }}}}"

    def call(self, function: str, arguments: str) -> str:
        uses_settings = function in self.functions and self.uses_settings(self.functions[function])
        return f"{camel(function)}({'physics, ' * uses_settings}{arguments})"

    def lines(self, function: Function) -> list[str]:
        parts, lines = self._parts(function), super().lines(function)
        is_named = parts and not self._takes_parts(function)
        return [f"const {parts} = physics;", *lines] if is_named else lines

    def _parts(self, function: Function) -> str:
        names = ", ".join(map(camel, self.settings_in(function)))
        return names and f"{{ {names} }}"

    def _takes_parts(self, function: Function) -> bool:
        """Whether it can take the settings apart in its parameters, as it passes none on."""
        return function.name not in self.passages and not self.passes_settings_on(function)

    def definition(self, function: Function, body: list[str]) -> list[str]:
        names = [camel(it.name) for it in function.parameters]
        kinds = [f"{camel(it.name)}: {self.type_of(it.kind)}" for it in function.parameters]
        if self.uses_settings(function):
            names.insert(0, self._parts(function) if self._takes_parts(function) else "physics")
            kinds.insert(0, "physics: Physics")
        return [
            *self.doc(function),
            f"/** @type {{({', '.join(kinds)}) => {self.type_of(function.kind)}}} */",
            *self.braced([(f"function {camel(function.name)}({', '.join(names)})", body)]),
        ]

    def declarer(self, _kind: str) -> str:
        return "let"

    def declaration(self, name: Name) -> str:
        return f"{'const' if self.is_constant(name) else 'let'} {self.name(name)}"

    def unpacking(self, targets: Targets, value: Expression, new: list[Name]) -> list[str]:
        names = ", ".join(self.name(target) if target else "" for target in targets).rstrip(", ")
        line = f"[{names}] = {self.text(value)};"
        if [target for target in targets if target] == new:
            return [f"{'const' if all(map(self.is_constant, new)) else 'let'} {line}"]
        return [*self.declared_ahead(new), line]
