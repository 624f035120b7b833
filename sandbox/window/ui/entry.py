"""Text that is being typed: a number, a name, or a step of several lines."""

from collections.abc import Callable

import pygame

from sandbox.window import theme
from sandbox.window.ui.widgets import Spot, Widgets

_LONGEST = 4096
_SIZE = 11.5


class Entry:
    """`accept` raises ValueError to refuse the text, which then stays for mending.

    With `cancel`, the text has several lines and is tried at each change, and `cancel` undoes that.
    """

    def __init__(
        self,
        name: str,
        text: str,
        accept: Callable[[str], object],
        cancel: Callable[[], object] | None = None,
    ) -> None:
        self.name, self.text, self.accept, self.cancel = name, text, accept, cancel
        self.error, self.is_untouched = "", True
        self._anchor, self._cursor = 0, len(text)  # All is selected, so the first key replaces it.

    @property
    def look(self) -> object:
        return self.text, self._anchor, self._cursor

    def press(self, event: pygame.Event) -> None:
        """Keys that edit. Letters arrive through `type`."""
        key, text, cursor = event.key, self.text, self._cursor
        start, end = self._selection
        line_start = text.rfind("\n", 0, cursor) + 1
        line_end = (text + "\n").index("\n", cursor)
        moves = {
            pygame.K_LEFT: cursor - 1 if start == end or event.mod & pygame.KMOD_SHIFT else start,
            pygame.K_RIGHT: cursor + 1 if start == end or event.mod & pygame.KMOD_SHIFT else end,
            pygame.K_HOME: line_start,
            pygame.K_END: line_end,
            pygame.K_UP: self._in_line_of(line_start - 1, cursor - line_start),
            pygame.K_DOWN: self._in_line_of(line_end + 1, cursor - line_start),
        }
        if key in moves:
            self._move(moves[key], bool(event.mod & pygame.KMOD_SHIFT))
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self._move(cursor + (1 if key == pygame.K_DELETE else -1), selects=True)
            self.type("")
        elif event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not event.mod & pygame.KMOD_ALT:
            if key == pygame.K_a:
                self._anchor, self._cursor = 0, len(text)
            elif key == pygame.K_v:
                self.type(pygame.scrap.get_text().rstrip())
            elif key in (pygame.K_c, pygame.K_x) and start < end:
                copy_text(text[start:end])
                if key == pygame.K_x:
                    self.type("")

    def type(self, more: str) -> None:
        more = more.replace("\r\n", "\n").expandtabs(4).replace("\xa0", " ")
        more = "".join(one for one in more if one.isprintable() or (one == "\n" and self.cancel))
        start, end = self._selection
        self.text = (self.text[:start] + more + self.text[end:])[:_LONGEST]
        self.is_untouched, self.error = False, ""
        self._move(start + len(more))
        if self.cancel:
            self.submit()

    def submit(self) -> bool:
        self.error = ""
        try:
            self.accept(self.text)
        except ValueError as refusal:
            self.error = str(refusal)
        return not self.error

    def draw(self, ui: Widgets, rect: pygame.Rect) -> None:
        font = theme.font(theme.MONO, max(ui.px(_SIZE), 1))
        letter, height = font.size("m" * 100)[0] / 100, font.get_linesize()
        inner = rect.inflate(-ui.px(10), -ui.px(8) if self.cancel else height - rect.height)
        rows = self._rows(max(int(inner.width / letter), 1), max(inner.height // height, 1))
        (start, end), cursor = self._selection, self._cursor
        ui.box(rect, theme.RAISED, 4, theme.WARNING if self.error else theme.ACCENT)
        for number, (first, last) in enumerate(rows):
            top = inner.top + number * height
            left, right = (
                inner.left + letter * (min(max(at, first), last) - first) for at in (start, end)
            )
            ui.surface.fill(theme.FAINT, (left, top, right - left, height))
            line = ui.render(self.text[first:last], size=_SIZE, face=theme.MONO)
            ui.surface.blit(line, (inner.left, top))
            if first <= cursor <= last:
                left = inner.left + letter * (cursor - first)
                ui.surface.fill(theme.ACCENT, (left, top, 2, height))

        def place_cursor() -> None:
            x, y = ui.pointer
            first, last = rows[min(max((y - inner.top) // height, 0), len(rows) - 1)]
            self._move(min(first + max(round((x - inner.left) / letter), 0), last))

        ui.spots.append(Spot("entry", rect, place_cursor))

    @property
    def _selection(self) -> tuple[int, int]:
        return min(self._anchor, self._cursor), max(self._anchor, self._cursor)

    def _move(self, to: int, selects: bool = False) -> None:
        self._cursor = min(max(to, 0), len(self.text))
        if not selects:
            self._anchor = self._cursor

    def _in_line_of(self, index: int, column: int) -> int:
        if not 0 <= index <= len(self.text):
            return index
        return min(
            self.text.rfind("\n", 0, index) + 1 + column, (self.text + "\n").index("\n", index)
        )

    def _rows(self, columns: int, count: int) -> list[tuple[int, int]]:
        """Where each row that is shown starts and ends. The cursor is always among them."""
        if not self.cancel:
            first = max(self._cursor - columns, 0)
            return [(first, min(first + columns, len(self.text)))]
        rows, start = [], 0
        for line in self.text.split("\n"):
            end = start + len(line)
            rows += [
                (at, min(at + columns, end)) for at in range(start, max(end, start + 1), columns)
            ]
            start = end + 1
        here = next(number for number, (_, last) in enumerate(rows) if self._cursor <= last)
        first = max(here - count + 1, 0)
        return rows[first : first + count]


def copy_text(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        raise ValueError(f"There is no clipboard here ({error})") from None
