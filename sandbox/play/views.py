"""A document's aim and display, as the state file holds them."""

from dataclasses import replace

from sandbox.arguments import choice, number, vector, whole_number
from sandbox.ballistics.models import MODELS
from sandbox.play.cannon import Cannon
from sandbox.play.display import Display
from sandbox.play.documents import Document
from sandbox.scenes.keys import Table
from sandbox.scenes.units import Dimension, tidy

_AIM: tuple[Dimension, ...] = ("speed", "angle", "spin")


def view_of(document: Document) -> Table:
    """The aim is in metres and seconds, since another window may change the scene's units."""
    scene, display = document.aimed_scene(), document.display
    aim: Table = {name: getattr(scene, name) / scene.terms.factor(name) for name in _AIM}
    lists = {"beside": list(display.beside), "placed": display.placed and list(display.placed)}
    return {"stamp": document.stamp, **aim, **vars(display), **lists}


def restore_view(document: Document, view: Table) -> None:
    """Raises ValueError or TypeError if the view is damaged."""
    view = view_of(document) | view
    document.display = Display(
        choice("model", view["model"], MODELS),
        tuple(choice("model", model, MODELS) for model in view["beside"]),
        whole_number("bounces", view["bounces"], 0, 10),
        bool(view["shows_vectors"]),
        bool(view["shows_edge"]),
        bool(view["magnifies"]),
        None if view["placed"] is None else vector("placed", view["placed"], 2)[:2],
    )
    scene = document.scene
    if view["stamp"] == document.stamp:  # A file that has changed since has its own aim.
        speed, angle, spin = (
            tidy(number(name, view[name], -1000, 1000) * scene.terms.factor(name)) for name in _AIM
        )
        cannon = Cannon(scene)
        cannon.point(speed, angle)
        document.scene = replace(scene, speed=cannon.speed, angle=cannon.angle, spin=spin)
