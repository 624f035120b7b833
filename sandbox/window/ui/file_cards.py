"""The cards for opening, saving and exporting."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from sandbox.export.code import LANGUAGES, export
from sandbox.play.commands import files
from sandbox.play.flight_csv import csv_lines
from sandbox.play.folders import file_stem, shown
from sandbox.play.keeping.documents import Document
from sandbox.window import theme
from sandbox.window.picture import picture_of
from sandbox.window.screen import Screen
from sandbox.window.ui.column import Column
from sandbox.window.ui.entry import copy_text
from sandbox.window.ui.game_cards import draw_chapters
from sandbox.window.ui.widgets import Widgets

_PAGE = 10


def draw_scenes(ui: Widgets, columns: list[Column], screen: Screen) -> None:
    bench, shelf = screen.bench, screen.bench.shelf
    *chapters, own = columns
    draw_chapters(ui, chapters, screen)

    own.heading("Yours")
    _draw_document(own, screen, shelf.shipped[0])
    listed: list[Document | Path] = [*shelf.own, *screen.listed_files]
    pages = max(math.ceil(len(listed) / _PAGE), 1)
    first = screen.page % pages * _PAGE
    for one in listed[first : first + _PAGE]:
        if isinstance(one, Path):
            own.choice(one.stem, "file", partial(files.open_scene, bench, one), False, shown(one))
            continue
        row = _draw_document(own, screen, one)
        cross = pygame.Rect(row.right, row.top, ui.px(16), row.height)
        tip = "Take it off this list. Its file stays, and unsaved work goes to the trash folder"
        ui.hotspot(
            f"put away {one.scene.title}",
            cross,
            own.closing(partial(files.put_away, bench, one)),
            tip=tip,
        )
        ui.text("×", cross.center, "center", theme.MUTED)
    if not listed:
        own.remark("Build a scene, or drop a scene file on the window.")
    own.row(8)
    buttons = ui.row_of(own.row(26), min(pages, 2))
    ui.button("New scene", buttons[0], own.closing(screen.builder.start_new))
    if pages > 1:
        turn = partial(setattr, screen, "page", screen.page + 1)
        ui.button(f"More ({screen.page % pages + 1} of {pages})", buttons[1], turn, name="More")
    own.heading("Open a file")
    if screen.entry:
        screen.entry.draw(ui, own.row(24))
        own.remark(
            screen.entry.error or "Type or paste its path, then Enter.",
            theme.WARNING if screen.entry.error else theme.MUTED,
        )
    else:
        ui.button("Type its path (Ctrl+O)", own.row(24), screen.ask_to_open)


def _draw_document(column: Column, screen: Screen, document: Document) -> pygame.Rect:
    note = "★" * document.stars
    if not document.is_shipped and (document.is_edited or not document.path):
        note = "in no file" if not document.path else "changed"
    choose, is_current = partial(screen.bench.open, document), document is screen.bench.document
    return column.choice(
        document.scene.title,
        note,
        choose,
        is_current,
        shown(document.path) if document.path else "",
    )


def draw_save(ui: Widgets, columns: list[Column], screen: Screen) -> None:
    column, entry = columns[0], screen.entry
    if not entry:
        return
    entry.draw(ui, column.row(28))
    where = (
        f"A name saves it in {shown(screen.bench.shelf.folder / 'scenes')}. A full path saves "
        "it anywhere."
    )
    column.remark(entry.error or where, theme.WARNING if entry.error else theme.MUTED)
    button = ui.row_of(column.row(28), 4)[-1]
    ui.button("Save (Enter)", button, screen.finish_entry, is_on=True)


def draw_export(ui: Widgets, columns: list[Column], screen: Screen) -> None:
    bench, session, column = screen.bench, screen.session, columns[0]
    physics, stem = session.physics, file_stem(session.scene.title)

    def copy(name: str, make: Callable[[], str]) -> None:
        copy_text(make())
        bench.say(f"Copied {name}")

    def offer(
        title: str, name: str, make: Callable[[], bytes], text: Callable[[], str] | None = None
    ) -> None:
        row = column.row(32)
        label = ui.text(title, row.midleft, size=13.5)
        ui.text(
            ui.fitted(name, ui.px(170), 11),
            (label.right + ui.px(8), row.centery + 1),
            colour=theme.MUTED,
            size=11,
        )
        left, right = ui.row_of(
            pygame.Rect(row.right - ui.px(140), row.top + ui.px(3), ui.px(140), ui.px(26)), 2
        )
        if text:
            ui.button("Copy", left, column.closing(partial(copy, name, text)), name=f"Copy {title}")
        ui.button(
            "Save",
            right,
            column.closing(lambda: files.export_file(bench, name, make())),
            name=f"Save {title}",
        )

    def offer_text(title: str, name: str, text: Callable[[], str]) -> None:
        offer(title, name, lambda: text().encode(), text)

    column.heading(f"The line and the aim as code, for {physics.preset.title}")
    for language, kind in LANGUAGES.items():
        offer_text(
            kind.title,
            kind.file_name,
            partial(export, language, physics, bounces=screen.exports_bounces),
        )
    ui.check(
        "With bounces",
        column.row(26).move(-ui.px(5), 0),
        partial(setattr, screen, "exports_bounces", not screen.exports_bounces),
        screen.exports_bounces,
        "Adds a line that stops or bounces at your game's colliders, in about 250 more lines",
    )
    column.heading("This shot")
    line = session.lines.of(session.lines.model)
    offer("Picture", f"{stem}.png", partial(picture_of, screen, ui.scale))
    offer_text(
        "Flight",
        f"{stem}.csv",
        lambda: "".join(csv_lines(line.times, line.positions, line.velocities)),
    )
    column.remark(f"Files go to {shown(bench.shelf.folder / 'exports')}")
