"""What only the window knows: the camera, the open tab and card, the tape, and what is typed."""

from functools import partial
from pathlib import Path
from typing import Literal

import pygame

from sandbox.play.commands import files, logs, tuning
from sandbox.play.commands.builder import Builder
from sandbox.play.keeping.shelf import UI_SCALES
from sandbox.play.session import Session
from sandbox.play.workbench import Workbench
from sandbox.window.camera import Camera
from sandbox.window.feedback import Feedback
from sandbox.window.ui.entry import Entry
from sandbox.window.view.effects import Effects

Card = Literal["help", "scenes", "engines", "units", "export", "save", "ending"]
Tab = Literal["Aim", "Physics", "Compare", "Build"]
TABS: tuple[Tab, ...] = ("Aim", "Physics", "Compare", "Build")

_ENDING_AFTER = 4.0  # Seconds of celebration.


class Screen:
    def __init__(self, bench: Workbench) -> None:
        self.bench, self.builder = bench, Builder(bench)
        self.camera = Camera(pygame.Rect(0, 0, 1, 1), bench.session.scene.units)
        self.effects = Effects(bench.session)
        self.feedback = Feedback(bench.session)
        self.card: Card | None = None
        self.page = 0  # Of a list too long for its card.
        self.listed_files: list[Path] = []
        self.entry: Entry | None = None
        self.is_taping = self.exports_bounces = False
        self.tape: tuple[complex, complex] | None = None
        self._tab: Tab = "Aim"
        self._watcher = files.Watcher(bench)
        self._session = bench.session
        self._follow_bench()

    @property
    def session(self) -> Session:
        return self.bench.session

    @property
    def tab(self) -> Tab:
        if self.session.is_building:
            return "Build"
        return "Aim" if self._tab == "Build" and not self.builder.is_locked else self._tab

    def update(self, seconds: float) -> None:
        self.bench.do(lambda: self._watcher.update(seconds))
        self.bench.do(lambda: logs.update(self.bench))
        self._follow_bench()
        if self.card and self.session.duel:  # It is no time to be shot at.
            seconds = 0.0
        impacts, before = self.bench.update(seconds), self.feedback.since_end
        self.effects.add(impacts)
        for sound in self.feedback.update(seconds, impacts):
            if not self.bench.shelf.is_muted:
                sound.play()
        if before < _ENDING_AFTER <= self.feedback.since_end and self._has_won_the_last():
            self.toggle_card("ending")
        self.camera.update(seconds)

    def go_on(self) -> None:
        if self._has_won_the_last():
            self.toggle_card("ending")
        else:
            self.bench.next_scene()

    def toggle_sound(self) -> None:
        shelf = self.bench.shelf
        shelf.is_muted ^= True
        self.bench.say("Sound is off" if shelf.is_muted else "Sound is on")

    def set_tab(self, tab: Tab) -> None:
        builds = tab == "Build" and not self.builder.is_locked
        if builds != self.session.is_building:
            self.bench.document.restart(builds)
            self.bench.steady_aim()
        self._tab, self.builder.adding = tab, None
        self.is_taping = False

    def close_card(self) -> None:
        self.card = self.entry = None

    def toggle_card(self, card: Card) -> None:
        self.card, self.page, self.entry = None if self.card == card else card, 0, None
        if self.card == "scenes":
            self.listed_files = self.bench.shelf.other_files()

    def escape(self) -> None:
        """Backs out of one thing at a time."""
        if self.card:
            self.close_card()
        elif self.is_taping or self.tape:
            self.is_taping, self.tape = False, None
        else:
            self.builder.select(None)
            self.bench.notice = self.bench.dropped = self.bench.logged = None

    def finish_entry(self) -> bool:
        """Takes what was typed. If that is refused, the text stays for mending."""
        entry = self.entry
        if entry and (self.card or not entry.is_untouched) and not entry.submit():
            if not (self.card or entry.cancel):  # Those two show it themselves.
                self.bench.say(entry.error, is_refusal=True)
            return False
        self.entry = None
        return True

    def edit_step(self) -> None:
        """The line follows each change that reads as a step."""
        self.session.check_physics_is_free()
        bench, physics, gesture = self.bench, self.session.physics, object()
        accept = partial(tuning.set_step, bench, gesture=gesture)
        cancel = partial(bench.document.cancel, gesture)
        self.entry = Entry("step", physics.step or physics.step_text, accept, cancel)

    def toggle_tape(self) -> None:
        self.is_taping, self.tape = not self.is_taping, None
        self.session.cannon.hold()

    def list_engines(self) -> None:
        self.session.check_physics_is_free()
        self.toggle_card("engines")

    def save(self, asks_name: bool = False) -> None:
        if self.bench.document.path and not asks_name:
            files.save(self.bench)
            return

        def accept(name: str) -> None:
            files.save_as(self.bench, name)
            self.card = None

        self.session.cannon.hold()
        self.card, self.entry = "save", Entry("name", self.session.scene.title, accept)

    def ask_to_open(self) -> None:
        def accept(name: str) -> None:
            files.open_scene(self.bench, files.typed_path(self.bench, name))
            self.card = None

        if self.card != "scenes":
            self.toggle_card("scenes")
        self.entry = Entry("path", "", accept)

    def frame_scene(self) -> None:
        self.camera.frame_scene(self.session.scene)

    def frame_shot(self) -> None:
        """The shot in the air, or else the one being aimed."""
        session = self.session
        lines = [session.lines.of(model) for model in session.lines.shown]
        if shot := session.shot_in_play:
            lines = list(shot.drawn.values())
        lines += session.lines.pinned(session.scene.pins)
        self.camera.frame([point for line in lines for point in line.path.tolist()])

    def change_ui_scale(self, by: float) -> None:
        shelf = self.bench.shelf
        shelf.ui_scale = min(max(shelf.ui_scale + by, UI_SCALES[0]), UI_SCALES[1])
        self.bench.say(f"UI scale {shelf.ui_scale:.0%}, or as near as fits the window")

    def _has_won_the_last(self) -> bool:
        run = self.session.challenge_run
        return bool(run and run.is_won) and self.bench.document is self.bench.shelf.shipped[-1]

    def _follow_bench(self) -> None:
        bench, session, camera = self.bench, self.session, self.camera
        if session is not self._session:
            self._session, self.effects = session, Effects(session)
            self.feedback = Feedback(session)
            self.card = None if self.card == "ending" else self.card
        if camera.units != session.scene.units or bench.wants_framed == "scene":
            camera.units, self.tape = session.scene.units, None
        if bench.wants_framed == "scene":
            self.frame_scene()
            line = session.lines.of(session.lines.model)
            camera.include(line.points[: line.free_steps + 1].tolist() if bench.opening else [])
        elif bench.wants_framed == "shot":
            self.frame_shot()
        elif bench.wants_framed:
            camera.include(bench.wants_framed)
        bench.wants_framed = None
