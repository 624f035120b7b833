"""A scene as TOML. Only the window imports this, so the library does without tomlkit."""

from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from sandbox.scenes.keys import Table
from sandbox.scenes.scene import Scene
from sandbox.scenes.tables import tables_of


def scene_text(scene: Scene, earlier: str = "") -> str:
    """`earlier` is the text that this will replace, whose comments and layout are kept."""
    tables = tables_of(scene)
    try:
        written = tomlkit.parse(earlier)
        _update(written, tables)
        text = tomlkit.dumps(written)
        if tomlkit.parse(text).unwrap() == tables:
            return text
    except (TOMLKitError, ValueError):
        pass  # Some layouts, such as bodies in inline tables, cannot take every change.
    return tomlkit.dumps(tables)


def _update(written: Any, table: Table) -> None:
    for name in set(written) - set(table):
        del written[name]
    for name, value in table.items():
        old = written.get(name)
        if isinstance(old, dict) and isinstance(value, dict):
            _update(old, value)
        elif isinstance(old, AoT) and len(old) == len(value):
            for old_body, body in zip(old, value, strict=True):
                _update(old_body, body)
        elif isinstance(old, AoT):  # The bodies that are unchanged keep their comments.
            kept = [next((same for same in old if same == body), body) for body in value]
            old.clear()
            old.extend(kept)
        elif old != value:
            written[name] = value
