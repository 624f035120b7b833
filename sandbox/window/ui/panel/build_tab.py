"""What the Build tab holds."""

from functools import partial

from sandbox.arguments import typed_number
from sandbox.play import words
from sandbox.play.settings import body_settings
from sandbox.scenes.editing import CANNON, GROUND, keys_at, kind_at
from sandbox.window.screen import Screen
from sandbox.window.ui.panel.rows import Row, buttons, caption, check, numbers, slider, text
from sandbox.window.ui.widgets import Button

_KINDS = {
    "wall": "A box that never moves",
    "ramp": "A slope",
    "bumper": "Round, and very bouncy",
    "crate": "A box that falls and topples",
    "target": "Something to hit. Balls pass through it",
}
_SLIDERS = ("restitution", "friction")


def build_rows(screen: Screen) -> list[Row]:
    bench, builder = screen.bench, screen.builder
    new = Button("New scene", builder.start_new, "Bare ground, with this physics (Ctrl+N)")
    if builder.is_locked:
        copy = Button("Edit a copy", builder.start_copy, "A scene of your own, from this one")
        return [caption("The challenges stay as they are."), buttons(copy, new)]
    adders = []
    for kind, what in _KINDS.items():
        add, tip = partial(builder.choose, kind), f"{what}. Click here, then on the field"
        adders.append(Button(kind.capitalize(), add, tip, builder.adding == kind))
    return [
        buttons(*adders[:3]),
        buttons(*adders[3:]),
        *_selected_rows(screen),
        *_challenge_rows(screen),
        buttons(Button("Undo", bench.undo, "Ctrl+Z"), Button("Redo", bench.redo, "Ctrl+Y")),
        buttons(new, Button("Revert", bench.revert, "The whole scene as it was shipped or saved")),
    ]


def _selected_rows(screen: Screen) -> list[Row]:
    builder, scene, place = screen.builder, screen.session.scene, screen.builder.selected
    if place is None:
        return [caption("Add something, or click on a body, the cannon or the ground.", 2)]
    kind, keys = kind_at(scene, place), keys_at(scene, place)
    settings = body_settings(kind, tuple(keys), scene.terms)
    typed = [one for one in settings if one.name not in _SLIDERS]
    typed.sort(key=lambda one: " " not in one.name)  # Pairs first, so that each has its own row.
    rows = [caption(f"The {kind}, in {scene.units}")]
    rows += [numbers(screen, *typed[first : first + 2]) for first in range(0, len(typed), 2)]
    rows += [slider(screen, one) for one in settings if one.name in _SLIDERS]
    if kind == "target":
        rows.append(check("Patrols", builder.toggle_patrol, "Moves there and back", "to" in keys))
    if place not in (CANNON, GROUND):
        delete = Button("Delete", builder.delete, "Delete")
        rows.append(buttons(Button("Duplicate", builder.duplicate, "Ctrl+D"), delete))
    return rows


def _challenge_rows(screen: Screen) -> list[Row]:
    builder, challenge = screen.builder, screen.session.scene.challenge
    tip = "Won by hitting every target in a number of shots. It locks the physics"
    rows = [check("A challenge", builder.toggle_challenge, tip, bool(challenge))]

    def number(name: str, if_none: str = "") -> Row:
        def accept(typed: str) -> None:
            value = None if typed.strip().lower() in ("", if_none) else typed_number(typed)
            builder.set_challenge(name, int(value) if value and value.is_integer() else value)

        value = getattr(challenge, name)
        return text(screen, name, if_none if value is None else f"{value:g}", accept)

    def switch(name: str, label: str, tip: str) -> Row:
        is_on = getattr(challenge, name)
        return check(label, partial(builder.set_challenge, name, not is_on), tip, is_on)

    if challenge:
        rows.append(text(screen, "goal", challenge.goal, partial(builder.set_challenge, "goal")))
        rows.append(number("shots"))
    if challenge and builder.selected is None:  # There is no room beside a body's numbers.
        unit = words.time_unit(screen.session.scene.terms)
        rows += [
            number("par", "every shot"),
            number("line", "whole"),
            caption(f"Line: the time drawn, in {unit}. 0 hides it"),
            switch("solver", "Allow the solver", "A and I aim for the player, for one star"),
            switch("one_ball", "With one ball", "One ball must hit every target"),
        ]
    return rows
