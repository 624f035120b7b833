"""Typing a value into one of the panel's fields."""

import pygame

from sandbox.arguments import typed_number
from sandbox.play.settings import Setting
from sandbox.window.screen import Screen

_LONGEST = 24


class Entry:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.setting: Setting | None = None
        self.text = ""
        self.is_untouched = True  # The old value is shown selected, and the first key replaces it.

    def begin(self, setting: Setting) -> None:
        self.setting, self.is_untouched = setting, True
        self.text = f"{self._screen.bench.session.value(setting):.6g}"

    def finish(self) -> bool:
        """Takes the value. If it is refused, the text stays for mending."""
        setting, screen = self.setting, self._screen
        if (
            setting
            and not self.is_untouched
            and not screen.bench.do(
                lambda: screen.bench.set_value(setting, typed_number(self.text))
            )
        ):
            return False
        self.setting = None
        return True

    def press(self, event: pygame.Event) -> None:
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_TAB):
            self.finish()
        elif event.key == pygame.K_ESCAPE:
            self.setting = None
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self.text, self.is_untouched = "" if self.is_untouched else self.text[:-1], False
        elif event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            if event.key == pygame.K_v:
                self._type(pygame.scrap.get_text().strip())
            self.is_untouched |= event.key == pygame.K_a
        else:
            self._type(event.unicode)

    def _type(self, more: str) -> None:
        if more and more.isprintable():
            self.text = (more if self.is_untouched else self.text + more)[:_LONGEST]
            self.is_untouched = False
