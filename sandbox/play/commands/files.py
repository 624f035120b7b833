"""Opening, saving and watching scene files, and putting exports in the data folder."""

from dataclasses import replace
from pathlib import Path

from sandbox.files import file_stem, shown, stamp_of, unused, write_whole
from sandbox.play.keeping.documents import Document
from sandbox.play.keeping.shelf import key_of, load_for_window
from sandbox.play.workbench import Offer, Workbench
from sandbox.scenes.keys import LONGEST_TITLE
from sandbox.scenes.writing import scene_text
from sandbox.world.loading import check_in_place
from sandbox.world.obstacles import Obstacles

_WATCH_SECONDS = 0.4


def typed_path(bench: Workbench, text: str) -> Path:
    """A bare name is a scene in the data folder."""
    text = text.strip().strip("\"'")
    if not text:
        raise ValueError("Type a name first")
    try:
        path = Path(text).expanduser()
    except RuntimeError:
        raise ValueError(f"{text} names no home folder") from None
    if len(path.parts) == 1 and path.suffix.lower() != ".toml":
        path = Path(f"{file_stem(text)}.toml")
    return bench.shelf.folder / "scenes" / path if len(path.parts) == 1 else path.absolute()


def open_scene(bench: Workbench, path: Path) -> None:
    bench.open(bench.shelf.open_file(path))
    if bench.document.is_edited:
        bench.say("Your unsaved changes are back", Offer("Use the file instead", bench.revert))


def save(bench: Workbench) -> None:
    """To the document's own file."""
    document = bench.document
    assert document.path
    if stamp_of(document.path) not in ("", document.stamp):
        raise ValueError(f"{shown(document.path)} has been changed outside. Save under a new name")
    _write(bench, document, document.path)


def save_as(bench: Workbench, name: str) -> None:
    """The scene goes on as a file of its own. A shipped one stays on the shelf as well."""
    shelf, old, path = bench.shelf, bench.document, typed_path(bench, name)
    path = path if path.suffix.lower() == ".toml" else Path(f"{path}.toml")
    if (path := path.resolve()) == old.path:
        save(bench)
        return
    if stamp_of(path) or shelf.find(key_of(path)):
        raise ValueError(f"There is already a {shown(path)}. Choose another name")
    is_bare = len(Path(name).parts) == 1 and not name.lower().endswith(".toml")
    title = (name.strip() if is_bare else path.stem)[:LONGEST_TITLE].strip()
    old.session.cannon.hold()
    new = Document(key_of(path), replace(old.aimed_scene(), title=title), path)
    new.display = replace(old.display)
    new.earlier.extend(replace(scene, title=title) for scene in old.earlier)
    _write(bench, new, path)
    new.restart(old.session.is_building)
    shelf.own.append(new)
    shelf.current = new
    if not (old.is_shipped or old.path):
        shelf.remove(old)


def put_away(bench: Workbench, document: Document) -> None:
    """Takes a scene off the list. What is in no file goes to the trash folder."""
    shelf, said = bench.shelf, f"{document.scene.title} is off the list"
    if document in shelf.unsaved():
        said += f", and kept as {shown(document.write_copy(shelf.folder / 'trash'))}"
    if document is bench.document:
        bench.open(shelf.shipped[0])
    shelf.remove(document)
    bench.say(said)


def export_file(bench: Workbench, name: str, content: str | bytes) -> None:
    path = unused(bench.shelf.folder / "exports" / name)
    write_whole(path, content.encode() if isinstance(content, str) else content)
    bench.say(f"Saved {shown(path)}")


class Watcher:
    """Reloads the scene in play when its file is edited outside."""

    def __init__(self, bench: Workbench) -> None:
        self._bench, self._wait = bench, 0.0
        self._refused = ""  # The stamp of a file that did not load.

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        bench, document = self._bench, self._bench.document
        if self._wait > 0 or not document.path:
            return
        self._wait, stamp = _WATCH_SECONDS, stamp_of(document.path)
        if stamp in ("", document.stamp, self._refused):
            return
        self._refused = stamp
        scene, said = load_for_window(document.path), f"Reloaded {document.path.name}"
        if document in bench.shelf.unsaved():
            kept = bench.shelf.add(document.aimed_scene(), " (unsaved)")
            said += f". Your own changes are in the scene list, as {kept.scene.title}"
        bench.change(lambda _: scene)
        document.original, document.stamp = scene, stamp
        bench.say(said)


def _write(bench: Workbench, document: Document, path: Path) -> None:
    document.session.cannon.hold()
    scene = document.aimed_scene()
    try:
        check_in_place(scene, Obstacles(scene))
    except ValueError as error:
        raise ValueError(f"Not saved, since it would not open again: {error}") from None
    try:
        earlier = path.read_text(encoding="utf-8-sig")
    except (OSError, ValueError):
        earlier = ""
    write_whole(path, scene_text(scene, earlier).encode())
    document.original, document.stamp = scene, stamp_of(path)
    bench.say(f"Saved {shown(path)}")
