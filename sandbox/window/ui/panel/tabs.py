"""What the Aim, Physics and Compare tabs hold."""

from functools import partial

import pygame

from sandbox.play.commands import pins, tuning
from sandbox.play.physics_settings import settings_of
from sandbox.play.session.display import Switch
from sandbox.play.settings import aim_settings
from sandbox.scenes.scene import Pin
from sandbox.window import theme
from sandbox.window.screen import Screen
from sandbox.window.ui.panel.rows import Row, buttons, caption, check, chooser, slider
from sandbox.window.ui.widgets import Button, Widgets

_SWITCHES: dict[Switch, tuple[str, str]] = {
    "shows_vectors": ("Velocity and forces", "Arrows on the ball (V)"),
    "shows_edge": ("Edge of reach", "Beyond it, no angle gets there at this speed (E)"),
    "magnifies": ("Magnifier", "A close look at the target, the landing or a paused ball (Z)"),
}
_CONTACTS = {
    "engine": "As this engine bounces, with its sinking and tunnelling",
    "exact": "The ideal: the ball turns at the very surface",
}


def aim_rows(screen: Screen) -> list[Row]:
    bench, run = screen.bench, screen.session.challenge_run
    tip = "At the target; again for another way in (A). "
    tip += "It leaves one star" if run else "A right-click places a target"
    solver = [] if run and not run.challenge.solver else [Button("Aim for me", bench.next_way, tip)]
    return [
        *(slider(screen, setting) for setting in aim_settings(screen.session.scene.terms)),
        buttons(
            Button("Fire", bench.fire, "Or click on the field (Space)", is_on=True),
            *solver,
            Button("Retry" if run else "Reset", bench.reset, "The scene as it began (R)"),
        ),
        _switch(screen, "shows_vectors"),
        _switch(screen, "shows_edge"),
        check("Sound", screen.toggle_sound, "M mutes it", not bench.shelf.is_muted),
    ]


def physics_rows(screen: Screen) -> list[Row]:
    bench, session = screen.bench, screen.session
    physics, units, is_free = session.physics, session.scene.units, not session.challenge_run
    engine = "Whose step moves the ball" if is_free else "The challenge sets the physics"
    list_units = partial(screen.toggle_card, "units")
    contacts = []
    for kind, tip in _CONTACTS.items():
        choose = partial(tuning.set_contacts, bench, kind)
        contacts.append(Button(f"{kind.title()} bounces", choose, tip, kind == physics.contacts))
    reset, tip = partial(tuning.use_defaults, bench), "Its own gravity, timestep and drag"
    return [
        chooser("engine", physics.preset.title, screen.list_engines, engine, is_free),
        chooser("units", str(units).capitalize(), list_units, "The units of every number here"),
        *(slider(screen, setting, is_free) for setting in settings_of(physics, units).values()),
        buttons(*contacts),
        *([caption("Not known, so exact ones stand in")] if physics.stand_in else []),
        buttons(Button("Use the engine's defaults", reset, tip)),
    ]


def compare_rows(screen: Screen) -> list[Row]:
    bench, is_reference = screen.bench, screen.bench.document is screen.bench.shelf.reference
    stays = "It stays while you change the physics (K)"
    engines = "This shot in Unity, Unreal, Godot, Box2D, Rapier and Matter.js (G)"
    recorded = "The shot that was recorded in each real engine (T)"
    return [
        buttons(
            Button("Pin this line", partial(pins.pin_line, bench), stays),
            Button("Main engines", partial(pins.pin_main_engines, bench), engines),
        ),
        *_pin_rows(screen),
        _switch(screen, "magnifies"),
        check(
            "Measuring tape", screen.toggle_tape, "Drag between two points (D)", screen.is_taping
        ),
        buttons(Button("The reference shot", bench.toggle_reference, recorded, is_reference)),
    ]


def _switch(screen: Screen, switch: Switch) -> Row:
    display, (words, tip) = screen.session.display, _SWITCHES[switch]
    return check(words, partial(display.toggle, switch), tip, getattr(display, switch))


def _pin_rows(screen: Screen) -> list[Row]:
    if not (pinned := screen.session.scene.pins):
        return [caption("Pin a line, then change the engine, the timestep or the drag.", 2)]
    shown = zip(pinned, pins.captions(screen.session), theme.PIN_COLOURS, strict=False)
    remove = partial(pins.unpin, screen.bench, *pinned)
    return [
        caption("How each differs, and lands how far away"),
        *(_pin_row(screen, pin, *said, colour) for pin, said, colour in shown),
        buttons(Button("Remove all", remove, "Ctrl+Z brings them back")),
    ]


def _pin_row(screen: Screen, pin: Pin, differs: str, gap: str, colour: theme.Colour) -> Row:
    def draw(ui: Widgets, rect: pygame.Rect) -> None:
        px, y = ui.px, rect.centery
        ui.explain(rect, differs)
        ui.line(complex(rect.left, y), complex(rect.left + px(14), y), colour, 2)
        cross = pygame.Rect(rect.right - px(20), rect.top, px(20), rect.height)
        far = ui.text(gap, (cross.left - px(6), y), "midright", size=11.5, face=theme.MONO)
        words = ui.fitted(differs, far.left - rect.left - px(26), 12)
        ui.text(words, (rect.left + px(20), y), colour=colour, size=12)
        ui.buttons(cross, Button("×", partial(pins.unpin, screen.bench, pin), "Remove this pin"))

    return Row(20, (pin, differs, gap, colour), draw)
