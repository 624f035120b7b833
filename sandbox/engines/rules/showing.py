"""A rule as text for a reader: a step on one line, which `read_step` takes back, and the
expressions of exported code."""

from sandbox.engines.rules.step import body_of
from sandbox.engines.rules.syntax import (
    AXES,
    Assign,
    Call,
    Expression,
    If,
    Name,
    Number,
    Repeat,
    Rule,
    Statement,
)

_BINDING = {"choose": 0, "or": 1, "and": 2, "not": 3, ">>": 5, "+": 6, "-": 6, "negate": 8}
_BINDING |= dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), 4) | dict.fromkeys("*/%", 7)
_TIGHTEST = 9


class Notation:
    """Writes expressions, with only the brackets that they need."""

    def text(self, expression: Expression, least_binding: int = 0) -> str:
        if isinstance(expression, Name):
            return self.name(expression)
        if isinstance(expression, Number):
            text = self.number(expression)
            binding = _BINDING["negate"] if text.startswith("-") else _TIGHTEST
        else:
            form, binding = self.form(expression), _BINDING.get(expression.function, _TIGHTEST)
            text = form.format(
                *(
                    self.text(argument, _least_binding(expression, place, form))
                    for place, argument in enumerate(expression.arguments)
                )
            )
        return text if binding >= least_binding else f"({text})"

    def name(self, name: Name) -> str:
        return name.name

    def number(self, number: Number) -> str:
        return repr(number.value).removesuffix(".0")

    def form(self, call: Call) -> str:
        """A format string, in which {0} is the first argument."""
        match call.function:
            case "choose":
                return "{1} if {0} else {2}"
            case "negate":
                return "-{0}"
            case "not":
                return "not {0}"
            case "*" | "/" as operator:
                return f"{{0}}{operator}{{1}}"
            case operator if operator in _BINDING:
                return f"{{0}} {operator} {{1}}"
            case axis if axis in AXES:
                return f"{{0}}.{axis}"
        return f"{call.function}({slots(call)})"

    def assignment(self, target: Expression, value: Expression) -> str:
        """`v.y += …` where that is what it comes to."""
        match value:
            case Call("with_x" | "with_y" | "with_z" as setter, (first, part)) if first == target:
                target, value = Call(setter[-1], (target,), "number"), part
        match value:
            case Call("+" | "-" | "*" | "/" | ">>" as operator, (first, change)) if first == target:
                return f"{self.text(target)} {operator}= {self.text(change)}"
        return f"{self.text(target)} = {self.text(value)}"


def slots(call: Call) -> str:
    return ", ".join(f"{{{place}}}" for place in range(len(call.arguments)))


def _least_binding(call: Call, place: int, form: str) -> int:
    """How tightly an argument must bind, to go without brackets in every language."""
    function, operand = call.function, call.arguments[place]
    if function in ("not", "negate") or f"{{{place}}}." in form:
        return _TIGHTEST
    if function not in _BINDING:
        return 0
    if function == "or" and isinstance(operand, Call) and operand.function == "and":
        return _TIGHTEST  # Compilers warn otherwise.
    return _BINDING[function] + (place > 0 or function == "choose" or _BINDING[function] == 4)


def one_line(step: Rule) -> str:
    return _block(body_of(step))


def _block(body: tuple[Statement, ...]) -> str:
    return "; ".join(map(_statement, body))


def _statement(statement: Statement) -> str:
    if isinstance(statement, Repeat):
        return f"for _ in range({statement.times}) {{ {_block(statement.body)} }}"
    if isinstance(statement, If):
        otherwise = f" else {{ {_block(statement.otherwise)} }}" if statement.otherwise else ""
        return f"if ({Notation().text(statement.test)}) {{ {_block(statement.then)} }}{otherwise}"
    assert isinstance(statement, Assign)
    return Notation().assignment(statement.targets[0], statement.value)
