"""The cards for opening, saving and exporting."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from sandbox.export.code import LANGUAGES, export
from sandbox.files import file_stem, shown
from sandbox.play.commands import files
from sandbox.play.flight_csv import csv_lines
from sandbox.play.keeping.documents import Document
from sandbox.window import theme
from sandbox.window.picture import picture_of
from sandbox.window.screen import Screen
from sandbox.window.ui.cards.column import Column
from sandbox.window.ui.cards.game import draw_chapters
from sandbox.window.ui.entry import copy_text
from sandbox.window.ui.widgets import Button, Widgets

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
        put_away = own.closing(partial(files.put_away, bench, one))
        ui.hotspot(f"put away {one.scene.title}", cross, put_away, tip=tip)
        ui.text("×", cross.center, "center", theme.MUTED)
    if not listed:
        own.remark("Build a scene, or drop a scene file on the window.")
    own.row(8)
    buttons = [Button("New scene", own.closing(screen.builder.start_new))]
    if pages > 1:
        turn = partial(setattr, screen, "page", screen.page + 1)
        buttons.append(Button(f"More ({screen.page % pages + 1} of {pages})", turn, name="More"))
    ui.buttons(own.row(26), *buttons)
    own.heading("Open a file")
    if screen.entry:
        own.entry(screen.entry, "Type or paste its path, then Enter.")
    else:
        ui.buttons(own.row(26), Button("Type its path (Ctrl+O)", screen.ask_to_open))


def _draw_document(column: Column, screen: Screen, document: Document) -> pygame.Rect:
    note = "★" * document.stars
    if not document.is_shipped and (document.is_edited or not document.path):
        note = "in no file" if not document.path else "changed"
    choose, is_current = partial(screen.bench.open, document), document is screen.bench.document
    tip = shown(document.path) if document.path else ""
    return column.choice(document.scene.title, note, choose, is_current, tip)


def draw_save(ui: Widgets, columns: list[Column], screen: Screen) -> None:
    column, folder = columns[0], shown(screen.bench.shelf.folder / "scenes")
    if screen.entry:
        column.entry(screen.entry, f"A name saves it in {folder}. A full path saves it anywhere.")
        save = Button("Save (Enter)", screen.finish_entry, is_on=True)
        ui.buttons(ui.row_of(column.row(28), 4)[-1], save)


def draw_export(ui: Widgets, columns: list[Column], screen: Screen) -> None:
    bench, session, column, px = screen.bench, screen.session, columns[0], ui.px
    physics, stem = session.physics, file_stem(session.scene.title)

    def offer(title: str, name: str, make: Callable[[], str | bytes], is_text: bool = True) -> None:
        def copy() -> None:
            copy_text(str(make()))
            bench.say(f"Copied {name}")

        row = column.row(32)
        after = ui.text(title, row.midleft, size=13.5).right + px(8), row.centery + 1
        ui.text(ui.fitted(name, px(170), 11), after, colour=theme.MUTED, size=11)
        place = pygame.Rect(row.right - px(67), row.top + px(3), px(67), px(26))
        save = column.closing(lambda: files.export_file(bench, name, make()))
        ui.buttons(place, Button("Save", save, name=f"Save {title}"))
        if is_text:
            button = Button("Copy", column.closing(copy), name=f"Copy {title}")
            ui.buttons(place.move(-px(73), 0), button)

    def flight() -> str:
        line = session.lines.of(session.lines.model)
        return "".join(csv_lines(line.times, line.positions, line.velocities))

    column.heading(f"The line and the aim as code, for {physics.preset.title}")
    bounces = screen.exports_bounces
    for language, kind in LANGUAGES.items():
        offer(kind.title, kind.file_name, partial(export, language, physics, bounces=bounces))
    flip = partial(setattr, screen, "exports_bounces", not bounces)
    tip = "Adds a line that stops or bounces at your game's colliders, in about 250 more lines"
    column.check("With bounces", flip, bounces, tip)
    column.heading("This shot")
    offer("Picture", f"{stem}.png", partial(picture_of, screen, ui.scale), is_text=False)
    offer("Flight", f"{stem}.csv", flight)
    column.remark(f"Files go to {shown(bench.shelf.folder / 'exports')}")
