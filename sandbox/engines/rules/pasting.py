"""Statements as people paste them from Python, GDScript, C# or JavaScript, as Python's `ast`.

The four differ in how they mark blocks and declare names, and hardly at all in their arithmetic.
So this finds the blocks, and `ast` parses each statement.
"""

import ast
import re
from collections import deque
from typing import NamedTuple

from sandbox.engines.rules.reading import RuleError

_TYPES = r"var|let|const|readonly|auto|float|double|F?Vector[23]?D?"
_REWRITES = [
    (r"(?s)/\*.*?\*/", " "),
    (r"(?<=[\w)])( *)//(?==| *[\d(])", r"\1÷"),  # Floor division, which is no comment.
    (r"(//|#).*", ""),
    (r"\\\n", " "),
    # The line that opens the update function.
    (r"\A\s*(?:\w+ +)*(?:def|func|function|void) +\w+ *\([^()]*\)(?: *-> *\w+)? *:?", ""),
    (r"\A\s*(?!(?:if|for|while)\b)\w+ *\([^()]*\)\s*(?=\{)", ""),
    (r"(?<=[\d.])(?<![^\W\d]\.)[fF]\b", ""),
    (r"\((?:float|double)\)|\bnew +", ""),
    (rf"\b(?:(?:{_TYPES}) +)+(\w+) *(?:: *\w*)? *=", r"\1 ="),
    (r"(?<=\()(?:int +)?(\w+) *= *0 *; *\1 *< *(\d+) *; *(?:\1\+\+|\+\+\1)", r"_ in range(\2)"),
    (rf"\b(?:{_TYPES}) +\w+ *(?=;|\n)", ""),
    (r"\?([^?:;\n]*):", r" if _then(\1) else "),
    (r"([=!]=)=", r"\1"),
    (r"!(?!=)", " not "),
    (r"&&", " and "),
    (r"\|\|", " or "),
    (r"\belse +if\b", "elif"),
]
_SLIPS = {
    r"\^": "write a power as pow(a, b)",
    r"^[^(\[]*\d,\d": "write decimals with a point",
    "÷": "floor division is not allowed; if this starts a comment, put a ; before it",
}
_KEYBOARD = str.maketrans({"−": "-", "×": "*", "·": "*", "\xa0": " ", "\ufeff": ""})
_KEYWORD = re.compile(r"(?:if|elif|else|for|while)\b")


class _Piece(NamedTuple):
    """A brace, a plain statement, or the head of a block."""

    text: str
    keyword: str
    has_colon: bool
    indent: int  # Of its line.
    starts_line: bool


def parse_pasted(text: str) -> list[ast.stmt]:
    text = "\n".join(text.translate(_KEYBOARD).expandtabs(4).splitlines())
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    pieces, body = deque(_pieces(text)), []
    while pieces:
        body += _statement(pieces)
    return body


def _pieces(text: str) -> list[_Piece]:
    pieces, at = [], 0
    while found := re.compile(r"[^\s;]").search(text, at):
        start = found.start()
        before = text[text.rfind("\n", 0, start) + 1 : start]
        head = _KEYWORD.match(text, start)
        keyword = head[0] if head else ""
        at = start + 1 if found[0] in "{}" else _end(text, start, ";{}\n" + ":" * bool(keyword))
        if keyword == "else":
            at = start + len(re.split(r"(?<=else)(?! *:)|:", text[start:at])[0])
        has_colon = bool(keyword) and text[at : at + 1] == ":"
        if head and not has_colon and text[head.end() : at].lstrip().startswith("("):
            at = _end(text, text.index("(", start) + 1, ")") + 1
        indent = len(before) - len(before.lstrip())
        pieces.append(
            _Piece(text[start:at].strip(), keyword, has_colon, indent, not before.strip())
        )
        at += has_colon
    return pieces


def _end(text: str, start: int, stops: str) -> int:
    """Where one of `stops` first stands outside brackets."""
    depth = 0
    for at in range(start, len(text)):
        if depth <= 0 and text[at] in stops:
            return at
        depth += (text[at] in "([") - (text[at] in ")]")
    return len(text)


def _statement(pieces: deque[_Piece]) -> list[ast.stmt]:
    piece = pieces.popleft()
    if piece.text == "{":
        body = []
        while pieces and pieces[0].text != "}":
            body += _statement(pieces)
        if not pieces:
            raise RuleError("a { is never closed")
        pieces.popleft()
        return body
    if piece.text == "}" or piece.keyword in ("elif", "else"):
        raise RuleError(f"{piece.text!r} belongs to no block")
    return [_block(piece, pieces)] if piece.keyword else [_parsed(piece.text, piece)]


def _block(head: _Piece, pieces: deque[_Piece]) -> ast.stmt:
    text = re.sub(r"^for *\((.*)\)$", r"for \1", head.text.removeprefix("el"))
    node = _parsed(f"{text}: pass", head)
    assert isinstance(node, ast.If | ast.For | ast.While)
    node.body = _body(head, pieces)
    if pieces and pieces[0].keyword in ("elif", "else"):
        other = pieces[0]
        if not (head.has_colon and other.indent != head.indent):
            pieces.popleft()
            is_last = other.keyword == "else"
            node.orelse = _body(other, pieces) if is_last else [_block(other, pieces)]
    return node


def _body(head: _Piece, pieces: deque[_Piece]) -> list[ast.stmt]:
    if not pieces:
        raise RuleError(f"nothing follows {head.text!r}")
    if not head.has_colon:
        return _statement(pieces)
    if pieces[0].starts_line:
        body = []
        while pieces and pieces[0].indent > head.indent:
            body += _statement(pieces)
        if not body:
            raise RuleError(f"the lines under {head.text!r} must be indented")
        return body
    # On one line, a colon takes the rest of the line in Python, and the next statement to the eye.
    body, rest = _statement(pieces), 0
    while rest < len(pieces) and not (pieces[rest].starts_line or pieces[rest].keyword):
        rest += 1
    if head.starts_line and head.indent + len(pieces) > rest:  # One line of several: as Python.
        return body + [node for _ in range(rest) for node in _statement(pieces)]
    if rest > 1:
        raise RuleError(f"it is unclear where {head.text!r} ends: put its statements in {{ }}")
    return body


def _parsed(text: str, piece: _Piece) -> ast.stmt:
    source = " ".join(piece.text.split())
    for slip, hint in _SLIPS.items():
        if re.search(slip, text):
            raise RuleError(f"{source[:60].replace('÷', '//')!r}: {hint}")
    try:
        [node] = ast.parse(text).body
    except (SyntaxError, ValueError, MemoryError) as error:
        cause = getattr(error, "msg", "invalid syntax").partition(". ")[0]
        raise RuleError(f"{source[:60]!r}: {cause}") from None
    for part in ast.walk(node):
        match part:
            case ast.IfExp(ast.Call(ast.Name("_then"), [then]), test):  # From a ? b : c.
                part.test, part.body = test, then
    vars(node)["source"] = source
    return node
