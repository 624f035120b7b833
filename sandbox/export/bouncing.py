"""Fits an engine's contact rule into an exported program."""

from dataclasses import replace

from sandbox.engines.contacts.box2d import RAPIER
from sandbox.engines.contacts.rule import OUTSIDE, SPHERE
from sandbox.engines.contacts.swept import EXACT
from sandbox.engines.physics import Physics
from sandbox.engines.rules.syntax import (
    Call,
    Expression,
    Name,
    Number,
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
        rule, size = physics.contact_rule, physics.dimensions or 2
        serves_both = rule in (EXACT, RAPIER)  # A disc in 2D, and a sphere in 3D.
        inertia = SPHERE if serves_both and size == 3 else rule.inertia
        is_godot = physics.name == "godot"
        if is_godot and size == 3:
            physics, inertia = replace(physics, engine="godot-3d"), SPHERE
        self._physics = physics
        whole = physics.contact_rule.read(physics.substeps)
        # An export has its own `pull`.
        self._rule = replace(whole, functions=tuple(f for f in whole.functions if f.name != "pull"))
        self.reads = self._rule.mentions
        self.values: dict[str, object] = {
            "bounces": True,
            "sweeps": "sweep()" in self.reads,
            "inertia": inertia,
            "size": size,
            "depends_on_size": serves_both or is_godot,
            "wrong_size": f"for bounces in {5 - size}D, export again with a {5 - size}D --gravity",
        }

    def add_to(self, known: Arithmetic, values: dict[str, object]) -> None:
        """Each function that needs the ball, or calls one that does, gains it as an argument."""
        known.signatures |= _GLUE
        known.read(filled(asset("rules/queries.rule"), values))
        takes_ball = {"nearest", "touched", "sweep"}
        for function in self._rule.functions:
            body = with_parts(function.body, lambda part: self._fitted(part, takes_ball, known))
            function = function._replace(body=body)
            if _BALL in parts_in(body):
                takes_ball.add(function.name)
                function = function._replace(parameters=(_BALL, *function.parameters))
            known.add(function)
        known.read(filled(asset("rules/bounces.rule"), values))

    def _fitted(self, part: Name | Call, takes_ball: set[str], known: Arithmetic) -> Expression:
        """What stands in the export for a part of the rule."""
        match part:
            case Name("g"):
                return _GRAVITY
            case Name("radius" | "inertia" as field):
                return Call(f".{field}", (_BALL,), "number")
            case Name("unit"):  # The export is in the engine's own.
                return Number(1.0)
            case Name(name) if name in self._rule.settings and name not in known.settings:
                return self._constant(name, known)
            case Call("*", (length, Number(1.0))):
                return length
            case Call("pull", (v,)) if self._physics.quadratic_drag:
                return Call("with_air_drag", (_GRAVITY, v), "vector")
            case Call("pull"):
                return _GRAVITY
            case Call("speed_limit", (v,)) if "speed_limit" not in known.signatures:
                return v
            case Call(function, arguments) if function in takes_ball:
                return replace(part, arguments=(_BALL, *arguments))
        return part

    def _constant(self, name: str, known: Arithmetic) -> Expression:
        value, doubled = (self._physics.contact_settings(radius)[name] for radius in (1.0, 2.0))
        meaning = _MEANINGS.get(name, "As in the engine.")
        is_per_radius = doubled != value
        constant = Constant(name.upper(), Number(value), meaning + " In radii." * is_per_radius)
        if constant not in known.constants:
            known.constants.append(constant)
        used = Name(constant.name, "number")
        radius = Call(".radius", (_BALL,), "number")
        return Call("*", (used, radius), "number") if is_per_radius else used
