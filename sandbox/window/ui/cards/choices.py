"""The cards for help, the engine and the units."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from sandbox.engines.presets import ENGINES
from sandbox.play.commands import tuning
from sandbox.scenes.units import LENGTHS, usual_units
from sandbox.window import theme
from sandbox.window.keys import GROUPS
from sandbox.window.screen import Screen
from sandbox.window.ui.cards.column import Column
from sandbox.window.ui.widgets import Button, Widgets

_HELP_COLUMNS = (0, 0, 0, 1, 1, 2, 2)  # Of each group.


def draw_help(ui: Widgets, columns: list[Column], _screen: Screen) -> None:
    for place, (name, bindings) in zip(_HELP_COLUMNS, GROUPS.items(), strict=True):
        columns[place].heading(name)
        for binding in bindings:
            row = columns[place].row(24)
            ui.text(binding.caption, row.midleft, face=theme.BOLD, size=12.5)
            ui.text(binding.meaning, row.move(ui.px(84), 0).midleft, colour=theme.MUTED, size=12.5)


def draw_engines(_ui: Widgets, columns: list[Column], screen: Screen) -> None:
    physics = screen.session.physics
    groups = groupby(ENGINES.items(), lambda item: item[1].group)
    for place, (group, presets) in enumerate(groups):
        column = columns[min(place, len(columns) - 1)]
        column.heading(group)
        for name, preset in presets:
            tip = f"Mind: {preset.caution}. " if preset.caution else ""
            tip += f"{preset.versions}. Usually in {usual_units(preset)}. "
            tip += f"Evidence: {preset.evidence}"
            choose = partial(tuning.set_engine, screen.bench, name)
            is_current = (name, None) == (physics.engine, physics.step)
            note = "not run" if preset.not_run else ""
            column.choice(preset.title, note, choose, is_current, tip)
    columns[0].heading("No engine")
    tip = "Type or paste the lines that move your projectile"
    columns[0].choice("Your own step", "", screen.edit_step, physics.step is not None, tip)
    columns[1].remark(
        "“Not run” presets rest on an engine's docs or source. The others were recorded "
        "from the engine itself."
    )


def draw_units(ui: Widgets, columns: list[Column], screen: Screen) -> None:
    column, scene = columns[0], screen.session.scene
    units, usual = scene.units, usual_units(scene.physics.preset)
    choose = partial(tuning.set_units, screen.bench)
    for length, (metres, _) in LENGTHS.items():
        note = "" if length == "metre" else f"{1 / metres:.3g} to the metre"
        wanted = replace(units, length=length)
        column.choice(f"{length.capitalize()}s", note, partial(choose, wanted), wanted == units)
    column.row(10)
    flip = partial(choose, replace(units, y_down=not units.y_down))
    column.check("y points down", flip, units.y_down, "As on a screen")
    column.remark(
        "The scene and the physics are converted, so the flight stays the same. This "
        f"engine is usually in {usual}."
    )
    if usual != units:
        use = Button(f"Use {usual}", column.closing(partial(choose, usual)), is_on=True)
        ui.buttons(column.row(28), use)
