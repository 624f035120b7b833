"""The chapters of challenges, and the ending."""

import math
from functools import lru_cache, partial

import pygame

from sandbox.play.keeping.documents import Document
from sandbox.scenes.scene import Scene, box_corners
from sandbox.window import theme
from sandbox.window.camera import Camera
from sandbox.window.painter import Painter
from sandbox.window.screen import Screen
from sandbox.window.ui.cards.column import Column
from sandbox.window.ui.widgets import Button, Widgets
from sandbox.window.view.backdrop import draw_fixture
from sandbox.window.view.celebration import draw_stars

_TILE, _PICTURE = 62, (76, 50)
_ENDING = (
    "An engine does not solve the equation of flight. It repeats a step. A line that ignores the "
    "drag misses by metres, and one that ignores the step misses by a little, every time. A line "
    "that takes the same steps cannot miss, and your own game can have it."
)


def draw_chapters(ui: Widgets, columns: list[Column], screen: Screen) -> None:
    chapters = screen.bench.shelf.chapters.items()
    for number, (column, (title, documents)) in enumerate(zip(columns, chapters, strict=True), 1):
        column.heading(f"{number}. {title}")
        for document in documents:
            _draw_tile(ui, column, screen, document)


def _draw_tile(ui: Widgets, column: Column, screen: Screen, document: Document) -> None:
    px, scene, bench = ui.px, document.original, screen.bench
    tile = column.row(_TILE).inflate(px(12), 0)
    tip = scene.challenge.lesson if scene.challenge and document.stars else ""
    choose = column.closing(partial(bench.open, document))
    ui.hotspot(scene.title, tile, choose, document is bench.document, tip)
    picture = _picture(scene, (px(_PICTURE[0]), px(_PICTURE[1])))
    left = ui.surface.blit(picture, tile.move(px(6), px(6))).right + px(10)
    ui.text(scene.title, (left, tile.top + px(20)), size=13)
    draw_stars(ui, complex(left + px(8), tile.top + px(42)), 8, document.stars)


@lru_cache(maxsize=32)
def _picture(scene: Scene, size: tuple[int, int]) -> pygame.Surface:
    surface = pygame.Surface(size)
    surface.fill(theme.SKY)
    painter, camera = Painter(surface, 0.5), Camera(surface.get_rect(), scene.units)
    camera.frame_scene(scene)
    camera.update(math.inf)
    surface.fill(theme.TURF, (0, camera.to_screen(1j * scene.ground).imag, size[0], 1))
    for fixture in scene.fixtures[1:]:
        draw_fixture(painter, camera, fixture)
    for crate in scene.crates:
        corners = box_corners(crate.centre, crate.size, crate.angle)
        painter.polygon(list(map(camera.to_screen, corners)), theme.WOOD, theme.WOOD_EDGE)
    for target in scene.targets:
        painter.circle(camera.to_screen(target.start), size[0] / 30, theme.TARGET)
    painter.circle(camera.to_screen(scene.muzzle), size[0] / 30, theme.STEEL)
    return surface


def draw_ending(ui: Widgets, columns: list[Column], screen: Screen) -> None:
    column, bench, shelf = columns[0], screen.bench, screen.bench.shelf
    got, most = shelf.stars
    score = f"All {most} stars!" if got == most else f"{got} of {most} stars"
    ui.text(score, column.row(56).center, "center", theme.GOLD, 30, theme.BOLD)
    for title, documents in shelf.chapters.items():
        row = column.row(26)
        ui.text(title, row.midleft)
        for place, document in enumerate(documents, -len(documents)):
            first = complex(row.right + ui.px(56 * place + 20), row.centery)
            draw_stars(ui, first, 6, document.stars)
    column.remark(_ENDING, theme.TEXT)

    def take_the_code() -> None:
        bench.open(shelf.shipped[0])
        screen.toggle_card("export")

    ui.buttons(
        column.row(30),
        Button("The challenges", partial(screen.toggle_card, "scenes")),
        Button("Build your own", column.closing(screen.builder.start_new)),
        Button("Take the code", take_the_code, is_on=True),
    )
