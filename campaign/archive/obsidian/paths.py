"""A vault has folders and the wiki has none: finding files as Obsidian does, and naming them apart."""

import posixpath
import unicodedata
from collections import Counter
from pathlib import PurePosixPath

from campaign.forms.text import one_line
from campaign.models.folded import key_of

# With a folder's name and a number after it, this still fits a page's title.
LONGEST_STEM, LONGEST_FOLDER = 90, 20
DEEPEST = 20
NOTE_ENDINGS = (".md", ".markdown")
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif")


def is_clutter(path: str) -> bool:
    """What editors and operating systems keep beside a person's own files."""
    parts = [part for part in path.split("/") if part.strip(".")]
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db", "desktop.ini") for part in parts)


def unique_names(wanted: dict[str, str], endings: bool = False) -> dict[str, str]:
    """By path. The first file of a name keeps it. Later ones add their folder's, and then a number."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    repeats: Counter[str] = Counter()
    for path, wish in wanted.items():
        file = PurePosixPath(path)
        stem, ending = _tidied(wish, LONGEST_STEM) or "Untitled", file.suffix * endings
        folder = _tidied(file.parent.name, LONGEST_FOLDER)
        name = f"{stem} ({folder})" if folder and key_of(stem + ending) in taken else stem
        while key_of(name + ending) in taken:
            repeats[key_of(stem)] += 1
            name = f"{stem} ({repeats[key_of(stem)] + 1})"
        names[path] = name + ending
        taken.add(key_of(name + ending))
    return names


def _tidied(name: str, longest: int) -> str:
    return one_line(name)[:longest].strip()


def _plain(path: str) -> str:
    # A Mac writes a file's accents apart from their letters, and a note's links do not.
    return unicodedata.normalize("NFC", posixpath.normpath(path)).casefold().lstrip("/")


class Files:
    """`paths` has those nearest the top first, since a link that fits several means the first."""

    def __init__(self, paths: list[str]) -> None:
        self._whole = {_plain(path): path for path in reversed(paths)}
        self._by_tail: dict[str, str] = {}
        self._names = Counter(posixpath.basename(_plain(path)) for path in paths)
        for path in paths:
            parts = _plain(path).split("/")[-DEEPEST:]
            for start in range(len(parts)):
                self._by_tail.setdefault("/".join(parts[start:]), path)

    def find(self, name: str, source: str) -> str | None:
        """The file that `name` means in the note at `source`: one beside it, or any whose path ends so.

        Failing those, the file has moved since, and is the only one of its name.
        """
        spellings = (f"{name}.md", f"{name}.markdown", name) if name else ()
        beside = (self._whole.get(_plain(posixpath.join(posixpath.dirname(source), s))) for s in spellings)
        anywhere = (self._by_tail.get(_plain(spelling)) for spelling in spellings)
        bare = (posixpath.basename(_plain(spelling)) for spelling in spellings)
        moved = (self._by_tail[one] for one in bare if self._names[one] == 1)
        return next(filter(None, (*beside, *anywhere, *moved)), None)
