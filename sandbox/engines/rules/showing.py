"""A step as text for a reader. `read_step` takes that text back."""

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

_BINDING = {"choose": 0, "or": 1, "and": 2, "not": 3, "+": 5, "-": 5, "*": 6, "/": 6, "negate": 7}
_BINDING |= dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), 4)


def one_line(step: Rule) -> str:
    return _block(body_of(step))


def _block(body: tuple[Statement, ...]) -> str:
    return "; ".join(map(_statement, body))


def _statement(statement: Statement) -> str:
    if isinstance(statement, Repeat):
        return f"for _ in range({statement.times}) {{ {_block(statement.body)} }}"
    if isinstance(statement, If):
        otherwise = f" else {{ {_block(statement.otherwise)} }}" if statement.otherwise else ""
        return f"if ({_text(statement.test)}) {{ {_block(statement.then)} }}{otherwise}"
    assert isinstance(statement, Assign)
    target: Expression = statement.targets[0]
    value = statement.value
    if isinstance(value, Call) and value.function.startswith("with_"):
        target, value = Call(value.function[-1], (target,), "number"), value.arguments[1]
    match value:
        case Call("+" | "-" | "*" | "/" as operator, (first, change)) if first == target:
            return f"{_text(target)} {operator}= {_text(change)}"
    return f"{_text(target)} = {_text(value)}"


def _text(expression: Expression, least_binding: int = 0) -> str:
    if isinstance(expression, Number):
        return repr(expression.value).removesuffix(".0")
    if isinstance(expression, Name):
        return expression.name
    function, arguments = expression.function, expression.arguments
    if function in AXES:
        return f"{_text(arguments[0], 8)}.{function}"
    if function not in _BINDING:
        return f"{function}({', '.join(map(_text, arguments))})"
    binding = _BINDING[function]
    first, *others = (
        _text(arguments[0], binding or 1),
        *(_text(argument, binding + 1) for argument in arguments[1:]),
    )
    if function == "choose":
        text = f"{others[0]} if {first} else {others[1]}"
    elif not others:
        text = f"-{first}" if function == "negate" else f"not {first}"
    else:
        text = (function if function in "*/" else f" {function} ").join([first, *others])
    return text if binding >= least_binding else f"({text})"
