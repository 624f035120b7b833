"""Fits an engine's contact rule into an exported program."""

from dataclasses import replace

from sandbox.engines.contacts.rule import DISC, OUTSIDE, SPHERE
from sandbox.engines.physics import Physics
from sandbox.engines.rules.syntax import (
    Assign,
    Call,
    Expression,
    Function,
    Name,
    Number,
    Rule,
    Signatures,
    parts_in,
    with_parts,
)
from sandbox.export.reading import Arithmetic, Constant
from sandbox.export.templates import asset, filled

_BALL, _GRAVITY = Name("ball", "Ball"), Name("gravity", "vector")
# What the templates write.
_GLUE: Signatures = {
    **{
        name: {f"Ball {kinds}": result for kinds, result in OUTSIDE[name].items()}
        for name in ("nearest", "touched")
    },
    "add_point": {"vector": "nothing"},
    "add_contact": {"vector vector number number": "nothing"},
}
_MEANINGS = {
    "bounce_threshold": "A ball that arrives slower than this does not bounce.",
    "slop": "The overlap that the engine leaves alone.",
    "angular_drag": "The body's angular damping.",
    "max_spin": "Radians a second.",
    "margin": "The engine makes a contact from this far away.",
    "mass": "The ball's.",
}


class Bouncing:
    def __init__(self, physics: Physics) -> None:
        if physics.engine == "godot" and physics.dimensions == 3:
            physics = replace(physics, engine="godot-3d")
        self.physics = physics
        self.rule: Rule = physics.contact_rule.read(physics.substeps)
        self.functions = [it for it in self.rule.functions if it.name != "pull"]
        self.reads = Rule({}, tuple(self.functions)).mentions

    def values(self, given: Physics) -> dict[str, object]:
        inertia, size = self.physics.contact_rule.inertia, given.dimensions
        # These rules serve a disc and a sphere alike.
        suits_both = inertia == DISC and (
            given.engine == "rapier" or not given.preset.contact or given.contacts == "exact"
        )
        inertia = SPHERE if suits_both and size == 3 else inertia
        other = 5 - (size or 2)
        return {
            "bounces": True,
            "sweeps": "sweep()" in self.reads,
            "inertia": inertia,
            "shape": "disc" if inertia == DISC else "ball, as the engine takes it",
            "depends_on_size": suits_both or given.engine == "godot",
            "size": size,
            "wrong_size": f"for bounces in {other}D, export again with a {other}D --gravity",
        }

    def add_to(self, known: Arithmetic, values: dict[str, object]) -> None:
        known.signatures |= _GLUE
        known.read(filled(asset("rules/queries.rule"), values))
        takes_ball = {"nearest", "touched", "sweep"}
        for function in self.functions:
            body = with_parts(function.body, lambda part: self._fitted(part, takes_ball, known))
            body = tuple(
                line
                for line in body
                if not (isinstance(line, Assign) and line.targets == (line.value,))
            )
            function = function._replace(body=body)
            if _BALL in parts_in(body):
                takes_ball.add(function.name)
                function = function._replace(parameters=(_BALL, *function.parameters))
            known.add(_without_spins(function))
        known.read(filled(asset("rules/bounces.rule"), values))

    def _fitted(self, part: Name | Call, takes_ball: set[str], known: Arithmetic) -> Expression:
        """What stands in the export for a part of the rule."""
        match part:
            case Name("g"):
                return _GRAVITY
            case Name("radius" | "inertia" as field):
                return Call(f".{field}", (_BALL,), "number")
            case Name(name) if name in self.rule.settings and name not in (*known.settings, "unit"):
                return self._constant(name, known)
            case Call("*", (length, Name("unit"))):  # The export is in the engine's own unit.
                return length
            case Call("pull", (v,)) if self.physics.quadratic_drag:
                return Call("with_air_drag", (_GRAVITY, v), "vector")
            case Call("pull"):
                return _GRAVITY
            case Call("speed_limit", (v,)) if "speed_limit" not in known.signatures:
                return v
            case Call(function, arguments) if function in takes_ball:
                return replace(part, arguments=(_BALL, *arguments))
        return part

    def _constant(self, name: str, known: Arithmetic) -> Expression:
        value, doubled = (self.physics.contact_settings(radius)[name] for radius in (1.0, 2.0))
        meaning = _MEANINGS.get(name, "As in the engine.")
        is_per_radius = doubled != value
        constant = Constant(name.upper(), Number(value), meaning + " In radii." * is_per_radius)
        if constant not in known.constants:
            known.constants.append(constant)
        used = Name(constant.name, "number")
        return (
            Call("*", (used, Call(".radius", (_BALL,), "number")), "number")
            if is_per_radius
            else used
        )


def _without_spins(function: Function) -> Function:
    """Everything is 3D in an export, where a spin is a vector."""

    def solid(part: Name | Call) -> Name | Call:
        return replace(part, kind=part.kind.replace("spin", "vector"))

    return function._replace(
        parameters=tuple(Name(it.name, solid(it).kind) for it in function.parameters),
        body=with_parts(function.body, solid),
        kind=function.kind.replace("spin", "vector"),
    )
