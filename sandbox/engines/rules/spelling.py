"""From the names in a game's own code to the rule's: `self.vel.magnitude` is `length(v)`."""

import ast

from sandbox.engines.rules.syntax import AXES


def _spelled(**spellings: str) -> dict[str, str]:
    return {word: name for name, words in spellings.items() for word in words.split()}


# Without letter case or underscores.
_NAMES = _spelled(
    x="x pos position globalposition location",
    v="v vel velocity linearvelocity",
    g="g grav gravity",
    dt="dt delta deltatime fixeddeltatime timestep",
    drag="drag",
    wind="wind",
    max_speed="maxspeed",
)
_FUNCTIONS = _spelled(
    length="length magnitude mag norm",
    length_squared="lengthsquared magnitudesquared sqrmagnitude lengthsq",
    normalized="normalized normalize",
    limit="limit limitlength clampmagnitude",
    move_toward="movetoward movetowards",
    vector="vector vector2 vector3 vec2 vec3",
    **{name: f"{name} {name}f" for name in ("min", "max", "abs", "clamp", "lerp", "sign")},
    **{name: name for name in ("pow", "exp", "sqrt", "hypot", "dot")},
)
# Methods that change their vector, in pygame, three.js and p5.js.
_IN_PLACE = {
    "add": "a + b",
    "addscaledvector": "a + b*c",
    "multiplyscalar": "a*b",
    "mult": "a*b",
    "limit": "limit(a, b)",
    "clampmagnitudeip": "limit(a, b)",
    "scaletolength": "normalized(a)*b",
}
# By their y. Godot, which writes capitals, has y down in 2D.
_CONSTANTS = {"Vector2.DOWN": 1, "Vector2.UP": -1, "Vector3.DOWN": -1, "Vector3.UP": 1}
_CONSTANTS |= {"Vector2.down": -1, "Vector2.up": 1, "Vector3.down": -1, "Vector3.up": 1}
_CONSTANTS |= {f"Vector{size}.{zero}": 0 for size in (2, 3) for zero in ("zero", "Zero", "ZERO")}
_LIBRARIES = {"self", "this", "transform", "time", "physics", "physics2d"}
_LIBRARIES |= {"math", "mathf", "np", "numpy", "pygame", "vector2", "vector3"}


def respelled(body: list[ast.stmt]) -> list[ast.stmt]:
    nodes = [node for statement in body for node in ast.walk(statement)]
    targets = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    words = {_key(getattr(node, "id", getattr(node, "attr", ""))) for node in nodes}
    # Beside gravity, an acceleration is something else.
    has_gravity = any(_NAMES.get(word.removeprefix("get")) == "g" for word in words)
    names = _NAMES if has_gravity else _NAMES | _spelled(g="acc accel acceleration")
    # `y += vy*dt` and `ball.y += …` move by components, and then x is a component too.
    speller = _Speller(names, any(_is_plain_y(target) for target in targets))
    return [speller.visit(statement) for statement in body]


def _key(word: str) -> str:
    return word.lower().replace("_", "")


def _is_plain_y(node: ast.AST) -> bool:
    match node:
        case ast.Name("y"):
            return True
        case ast.Attribute(ast.Name(owner) | ast.Attribute(_, owner), "y"):
            return _key(owner) not in _NAMES
    return False


class _Speller(ast.NodeTransformer):
    def __init__(self, names: dict[str, str], has_plain_components: bool) -> None:
        self._names = names
        self._has_plain_components = has_plain_components
        self._locals: dict[str, str] = {}
        self._sets_gravity = False
        self._spellings: dict[str, str] = {}
        self._owners: dict[str, str] = {}

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        node.value = self.visit(node.value)
        node.targets = [
            self._variable("", target.id, target, is_set=True)
            if isinstance(target, ast.Name)
            else self.visit(target)
            for target in node.targets
        ]
        return node

    def visit_If(self, node: ast.If) -> ast.AST:
        match node.test:  # As in Godot's own template. A shot in flight is on no floor.
            case ast.UnaryOp(ast.Not(), ast.Call(ast.Name("is_on_floor"), [])):
                node.test = ast.parse("1 > 0", mode="eval").body
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        match node.value:
            case ast.Call(ast.Name("move_and_slide"), []):
                changed = ast.parse("x += v*dt").body[0]
            case ast.Call(ast.Attribute(_, "Translate") | ast.Name("move_and_collide"), [move]):
                changed = ast.AugAssign(ast.Name("x"), ast.Add(), self.visit(move))
            case ast.Call(ast.Attribute(vector, method), arguments) if _key(method) in _IN_PLACE:
                changed = ast.parse(f"a = {_IN_PLACE[_key(method)]}").body[0]
                parts = dict(zip("abc", map(self.visit, [vector, *arguments]), strict=False))
                used = {name.id for name in ast.walk(changed) if isinstance(name, ast.Name)}
                if len(used & set("abc")) != 1 + len(arguments):
                    return node
                changed = _Substitute(parts).visit(changed)
            case _:
                return node
        vars(changed)["source"] = vars(node)["source"]
        return changed

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        match node:  # In `Vector3.down * gravity` it is a number, and the two together are g.
            case ast.BinOp(way, ast.Mult(), ast.Name(word)) if (
                _CONSTANTS.get(ast.unparse(way)) and self._names.get(_key(word)) == "g"
            ) and not self._sets_gravity:
                return ast.Name("g")
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._variable("", node.id, node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        owner, key = self._owner(node.value), _key(node.attr)
        if owner is not None:
            if (written := ast.unparse(node)) in _CONSTANTS:
                return _call("vector", list(map(ast.Constant, (0, _CONSTANTS[written], 0))))
            return self._variable(owner, node.attr, node)
        if key in _FUNCTIONS:  # A property, as in C#.
            return _call(_FUNCTIONS[key], [self.visit(node.value)])
        return ast.Attribute(self.visit(node.value), key if key in AXES else node.attr)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        match node:
            case ast.Call(ast.Name("get_gravity"), [], []):
                return ast.Name("g")
            case ast.Call(ast.Name(function), arguments, []):
                pass
            case ast.Call(ast.Attribute(first, function), arguments, []):
                if self._owner(first) is None:
                    arguments = [first, *arguments]
            case _:
                return node
        arguments = [self.visit(argument) for argument in arguments]
        if function in ("Clamp01", "Lerp") and arguments:  # Unity's Lerp stops at its ends.
            arguments[-1] = _call("clamp", [arguments[-1], ast.Constant(0), ast.Constant(1)])
        if function == "Clamp01" and len(arguments) == 1:
            return arguments[0]
        return _call(_FUNCTIONS.get(_key(function), function), arguments)

    def _owner(self, node: ast.expr) -> str | None:
        """The object that a variable hangs on, such as `ball`. None if `node` is a value itself."""
        match node:
            case ast.Name(word):
                before: str | None = ""
            case ast.Attribute(inner, word):
                before = self._owner(inner)
            case _:
                return None
        if before is None or _key(word) in self._names or word in self._locals:
            return None
        return before if _key(word) in _LIBRARIES or word == "linalg" else before + word

    def _variable(self, owner: str, word: str, node: ast.expr, is_set: bool = False) -> ast.expr:
        key, axis = _key(word), ""
        name = self._names.get(key, word)
        if word in self._locals:
            return ast.Name(self._locals[word])
        if self._has_plain_components and key in AXES:
            name, axis = "x", key
        elif key[-1:] in AXES and self._names.get(key[:-1]) in (
            "x",
            "v",
            "g",
            "wind",
        ):  # vx, vel_y.
            name, axis, key = self._names[key[:-1]], key[-1], key[:-1]
        self._sets_gravity |= is_set and name == "g"
        is_second_spelling = self._spellings.setdefault(name, key) != key and not axis
        # In `v = velocity/2`, the left side is a new variable.
        if is_set and not axis and (key not in self._names or is_second_spelling):
            self._locals[word] = f"other_{word}" if word == name and key in self._names else word
            return ast.Name(self._locals[word])
        if self._owners.setdefault(name, owner) != owner:  # Another object's: it has no value.
            return ast.Name(ast.unparse(node))
        return ast.Attribute(ast.Name(name), axis) if axis else ast.Name(name)


class _Substitute(ast.NodeTransformer):
    def __init__(self, parts: dict[str, ast.expr]) -> None:
        self._parts = parts

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._parts.get(node.id, node)


def _call(function: str, arguments: list[ast.expr]) -> ast.Call:
    return ast.Call(ast.Name(function), arguments, [])
