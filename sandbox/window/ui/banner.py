"""Above the field: the scene, what to do or how it ended, the time controls, and notices."""

from functools import partial

import pygame

from sandbox.play.notes import Note, standing_notes
from sandbox.play.workbench import Offer
from sandbox.window import theme
from sandbox.window.painter import inked_width
from sandbox.window.screen import Screen
from sandbox.window.ui.widgets import Button, Widgets
from sandbox.window.view.magnifier import WIDTH as MAGNIFIER_WIDTH

_FREE_PLAY = (
    "Point to aim: the farther from the cannon, the faster. Click to fire. H lists every key."
)
_BUILDING = "Drag things to move them, and their handles to turn or resize them. Space plays."
_TAPING = "Drag between two points to measure. The ends keep to a line's steps. Esc ends it."


def draw_banner(ui: Widgets, field: pygame.Rect, screen: Screen) -> pygame.Rect:
    px, bench, session = ui.px, screen.bench, screen.session
    run, clock = session.challenge_run, session.world.clock
    is_over = bool(run and run.is_over)
    sentence = ui.render(*_sentence(screen), wrap=field.width - px(210 if is_over else 28))
    area = pygame.Rect(0, 0, field.width, px(47) + max(sentence.height, px(28) * is_over))
    title = session.scene.title + (" •" if bench.document.path and bench.document.is_edited else "")
    (status, colour), choose = _status(screen), partial(screen.toggle_card, "scenes")

    def draw() -> None:
        ui.sheet(area)
        ui.surface.fill(theme.RAISED, (0, area.bottom - 1, area.width, 1))
        chooser = pygame.Rect(px(12), px(8), px(210), px(26))
        tip = "Challenges, and your own scenes (C). A dot means that the file is not up to date"
        ui.chooser("scene", title, chooser, choose, tip, is_free=True)
        ui.text(status, (chooser.right + px(12), chooser.centery), colour=colour, face=theme.BOLD)
        ui.surface.blit(sentence, (px(14), px(40)))
        ui.buttons(
            pygame.Rect(area.right - px(240), px(8), px(228), px(26)),
            Button(f"{clock.speed:g}×", bench.next_time_scale, "Slow motion (S)", clock.speed != 1),
            Button("Pause", bench.toggle_pause, "Stops time and the mouse's aim (P)", clock.paused),
            Button("Step", bench.single_step, "One step of the engine (.)"),
            Button("Frame", screen.frame_shot, "Fits the whole shot in view (F)"),
        )
        if not (run or session.is_building or bench.opening):
            got, most = bench.shelf.stars
            entrance = Button(f"Challenges  ★ {got} of {most}", choose, "Or press C", not got)
            ui.buttons(pygame.Rect(chooser.right + px(8), px(8), px(160), px(26)), entrance)
        if run and is_over:
            ui.buttons(
                pygame.Rect(area.right - px(184), px(40), px(172), px(28)),
                Button("Retry (R)", bench.reset, is_on=run.is_lost),
                Button("Next (N)", screen.go_on, is_on=run.is_won),
            )

    inputs = title, status, sentence, bench.shelf.stars, clock.speed, clock.paused
    ui.keep("banner", area, inputs, draw)
    return area


def _sentence(screen: Screen) -> tuple[str, theme.Colour, float]:
    run = screen.session.challenge_run
    if screen.is_taping:
        return _TAPING, theme.MUTED, 12.5
    if screen.session.is_building:
        kind = screen.builder.adding
        return f"Click on the field to place the {kind}." if kind else _BUILDING, theme.MUTED, 12.5
    if screen.bench.opening:
        return screen.bench.opening.sentence, theme.TEXT, 14
    if not run:
        return _FREE_PLAY, theme.MUTED, 12.5
    if run.is_lost and run.duel:
        return "It aims at where you will be. Turn round once it has fired.", theme.TEXT, 13
    if run.is_lost:
        return "The white marks show where the ball really went.", theme.TEXT, 13
    return (run.is_won and run.challenge.lesson) or run.challenge.goal, theme.TEXT, 13


def _status(screen: Screen) -> tuple[str, theme.Colour]:
    run = screen.session.challenge_run
    if screen.bench.opening:
        return "Point to aim, click to fire", theme.ACCENT
    if not run:
        return "Building" * screen.session.is_building, theme.ACCENT
    if run.is_won:
        return "Won!", theme.GOLD
    if run.is_lost:
        return "Beaten" if run.shots_left else "Out of shots", theme.WARNING
    left = f"{run.shots_left} of {run.challenge.shots} shots left  ·  par {run.par}"
    return left, theme.ACCENT if run.shots_left else theme.WARNING


def draw_notices(ui: Widgets, free: pygame.Rect, screen: Screen) -> list[pygame.Rect]:
    """Down the top left, where a shot seldom goes. Returns what they cover."""
    px, bench, notice = ui.px, screen.bench, screen.bench.notice
    said: list[tuple[Note, tuple[Offer, ...]]] = [(note, ()) for note in standing_notes(bench)]
    if notice:
        said.insert(0, (Note(notice.words, notice.is_refusal), notice.offers))
    wrap = max(min(px(440), free.width - px(MAGNIFIER_WIDTH + 76)), 1)
    pills, top = [], free.top + px(8)
    for note, offers in said:
        colour = theme.WARNING if note.is_warning else theme.TEXT
        image = ui.render(note.words, colour, 12.5, wrap=wrap)
        widths = [ui.render(one.label, size=12, face=theme.BOLD).width + px(26) for one in offers]
        width = max(inked_width(image) + px(20) * bool(note.topic), sum(widths) - px(6))
        pill = pygame.Rect(px(10), top, width + px(22), image.height + px(42 if offers else 10))
        ui.box(pill, theme.PANEL, 8, theme.HOVER)
        ui.surface.blit(image, (pill.left + px(11), pill.top + px(5)))
        if offers or note.topic:  # A near miss of a button must not fire.
            ui.explain(pill, "")
        if note.topic:
            cross = pygame.Rect(pill.right - px(24), pill.top + px(3), px(20), px(20))
            ui.hotspot("dismiss", cross, partial(bench.dismissed.add, note.topic), tip="Hide this")
            ui.text("×", cross.center, "center", theme.MUTED)
        left = pill.left + px(11)
        for offer, width in zip(offers, widths, strict=True):
            place = pygame.Rect(left, pill.bottom - px(33), width - px(6), px(25))
            ui.buttons(place, Button(offer.label, partial(bench.take, offer), is_on=True))
            left += width
        pills.append(pill)
        top = pill.bottom + px(4)
    return pills
