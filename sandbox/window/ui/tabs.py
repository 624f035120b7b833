"""What the Aim, Physics and Compare tabs hold."""

from functools import partial

import numpy as np
import pygame

from sandbox.play.commands import pins, tuning
from sandbox.play.physics_settings import settings_of
from sandbox.play.settings import aim_settings
from sandbox.scenes.scene import Pin
from sandbox.window import theme
from sandbox.window.screen import Screen
from sandbox.window.ui.rows import Button, Row, buttons, caption, check, chooser, slider
from sandbox.window.ui.widgets import Widgets


def aim_rows(screen: Screen) -> list[Row]:
    bench, display = screen.bench, screen.session.display
    run = screen.session.challenge_run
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
        check(
            "Velocity and forces",
            partial(display.toggle, "shows_vectors"),
            "Arrows on the ball (V)",
            display.shows_vectors,
        ),
        check(
            "Edge of reach",
            partial(display.toggle, "shows_edge"),
            "Beyond it, no angle gets there at this speed (E)",
            display.shows_edge,
        ),
        check("Sound", screen.toggle_sound, "M mutes it", not bench.shelf.is_muted),
    ]


def physics_rows(screen: Screen) -> list[Row]:
    bench, session = screen.bench, screen.session
    physics, units, is_free = session.physics, session.scene.units, not session.challenge_run
    engine = "Whose step moves the ball" if is_free else "The challenge sets the physics"
    is_exact = physics.contacts == "exact"
    return [
        chooser("engine", physics.preset.title, screen.list_engines, engine, is_free),
        chooser(
            "units",
            str(units).capitalize(),
            partial(screen.toggle_card, "units"),
            "The units of every number here",
        ),
        *(slider(screen, setting, is_free) for setting in settings_of(physics, units).values()),
        buttons(
            Button(
                "Engine bounces",
                partial(tuning.set_contacts, bench, "engine"),
                "As this engine bounces, with its sinking and tunnelling",
                not is_exact,
            ),
            Button(
                "Exact bounces",
                partial(tuning.set_contacts, bench, "exact"),
                "The ideal: the ball turns at the very surface",
                is_exact,
            ),
        ),
        *[caption("Not known, so exact ones stand in")] * bool(physics.stand_in),
        buttons(
            Button(
                "Use the engine's defaults",
                partial(tuning.use_defaults, bench),
                "Its own gravity, timestep and drag",
            )
        ),
    ]


def compare_rows(screen: Screen) -> list[Row]:
    bench, session, display = screen.bench, screen.session, screen.session.display
    pinned = session.scene.pins
    rows = [
        buttons(
            Button(
                "Pin this line",
                partial(pins.pin_line, bench),
                "It stays while you change the physics (K)",
            ),
            Button(
                "Main engines",
                partial(pins.pin_main_engines, bench),
                "This shot in Unity, Unreal, Godot, Box2D, Rapier and Matter.js (G)",
            ),
        ),
    ]
    if pinned:
        rows.append(caption("How each differs, and lands how far away"))
        shown = zip(pinned, pins.captions(session), theme.PIN_COLOURS, strict=False)
        rows += [_pin_row(screen, pin, *said, colour) for pin, said, colour in shown]
        rows.append(
            buttons(
                Button("Remove all", partial(pins.unpin, bench, *pinned), "Ctrl+Z brings them back")
            )
        )
    else:
        rows.append(
            caption("Pin a line, then change the engine, the timestep or the drag to see both.", 2)
        )
    return [
        *rows,
        check(
            "Magnifier",
            partial(display.toggle, "magnifies"),
            "A close look at the target, the landing or a paused ball (Z)",
            display.magnifies,
        ),
        check(
            "Measuring tape", screen.toggle_tape, "Drag between two points (D)", screen.is_taping
        ),
        buttons(
            Button(
                "The reference shot",
                bench.toggle_reference,
                "The shot that was recorded in each real engine (T)",
                bench.document is bench.shelf.reference,
            )
        ),
    ]


def _pin_row(screen: Screen, pin: Pin, differs: str, gap: str, colour: theme.Colour) -> Row:
    def draw(ui: Widgets, rect: pygame.Rect) -> None:
        px = ui.px
        ui.explain(rect, differs)
        ui.path(
            np.array([rect.left, rect.left + px(14)]) + 1j * rect.centery, theme.LineStyle(colour)
        )
        cross = pygame.Rect(rect.right - px(20), rect.top, px(20), rect.height)
        far = ui.text(
            gap, (cross.left - px(6), rect.centery), "midright", size=11.5, face=theme.MONO
        )
        words = ui.fitted(differs, far.left - rect.left - px(26), 12)
        ui.text(words, (rect.left + px(20), rect.centery), colour=colour, size=12)
        ui.button("×", cross, partial(pins.unpin, screen.bench, pin), tip="Remove this pin")

    return Row(20, (pin, differs, gap, colour), draw)
