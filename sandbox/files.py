"""Naming a user's files, and writing one so that it is never left half written."""

import errno
import os
import re
import shutil
from contextlib import suppress
from itertools import chain, count
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    path = path.resolve()  # A link stays a link.
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise OSError(errno.EACCES, "it is not a file that can be changed")
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise ValueError(f"Could not write {shown(path)}: {error.strerror}") from None


def file_stem(title: str) -> str:
    """One that every system takes."""
    return re.sub(r"\W+", "-", title.lower()).strip("-") or "scene"


def unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(one for one in chain([path], numbered) if not os.path.lexists(one))


def stamp_of(path: Path) -> str:
    """Changes whenever the file does, and is empty if there is none."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_mtime_ns} {status.st_size}"


def shown(path: Path) -> str:
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)
