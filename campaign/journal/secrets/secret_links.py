"""A link must not tell a player a name that they cannot know, and must outlast their edit of the text."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from campaign.journal.editing.merge import stretches
from campaign.journal.markup.wiki import PICTURE, WIKI
from campaign.models.folded import key_of

# How alike its new words must be to the old, for a link to stay on them.
ALIKE = 0.6


class WrittenLink(NamedTuple):
    """[[target|words]], and where it stands."""

    start: int
    end: int
    target: str
    words: str

    @property
    def keys(self) -> list[str]:
        """With and without its heading, since a name may hold a # itself."""
        return [key_of(self.target), key_of(self.target.partition("#")[0])]


class Cover(NamedTuple):
    """What stands at `start` of the veiled text in place of a link."""

    start: int
    shown: str
    link: str

    @property
    def end(self) -> int:
        return self.start + len(self.shown)


def links_in(markdown: str) -> Iterator[WrittenLink]:
    """Even those in code: a player could otherwise put backticks around a link's words to read it."""
    for found in WIKI.finditer(markdown):
        target, _, words = (part.strip() for part in found[2].partition("|"))
        target = target.removesuffix("\\")
        if key_of(target.partition("#")[0]) and not (found[1] and PICTURE.search(target)):
            yield WrittenLink(found.start(), found.end(), target, words)


class Veiled:
    """`markdown`, with what `instead` gives in place of each link for which it gives anything."""

    def __init__(self, markdown: str, instead: Callable[[WrittenLink], str]) -> None:
        self.markdown, self.covers = markdown, []
        parts, done, shift = [], 0, 0
        for link in links_in(markdown):
            if shown := instead(link):
                self.covers.append(Cover(link.start + shift, shown, markdown[link.start : link.end]))
                parts += [markdown[done : link.start], shown]
                done, shift = link.end, shift + len(shown) - (link.end - link.start)
        self.text = "".join([*parts, markdown[done:]])

    def with_links(self, edited: str) -> str:
        """An edit of `text`, with each link back on its words, wherever they have gone."""
        if not self.covers:
            return edited
        edit = _Edit(self.text, edited)
        places = {}
        for find in (edit.kept, edit.moved, edit.reworded):
            for cover in self.covers:
                if cover not in places and (place := next(filter(edit.take, find(cover)), None)):
                    places[cover] = place
        for cover, (start, end) in sorted(places.items(), key=lambda one: one[1], reverse=True):
            link, words = cover.link, edited[start:end]
            if words != cover.shown:
                link = f"{link.partition('|')[0]}|{words}]]"
            edited = edited[:start] + link + edited[end:]
        return edited


Extent = tuple[int, int]


class _Edit:
    """Where the words of a cover may be in the new text."""

    def __init__(self, old: str, new: str) -> None:
        self.new = new
        # For each letter of the old text, the stretch of the new one that it became.
        self.became: list[Extent] = []
        self.is_fresh, self.is_taken = bytearray(), bytearray(len(new))
        for was, now in stretches(old, new):
            at = len(self.is_fresh)
            if was == now:
                self.became += [(place, place + 1) for place in range(at, at + len(now))]
            else:
                self.became += [(at, at + len(now))] * len(was)
            self.is_fresh += bytes([was != now]) * len(now)
        # The words of a link that the player made are that link's.
        for found in WIKI.finditer(new):
            self.is_taken[found.start(2) : found.end(2)] = b"\2" * len(found[2])

    def take(self, place: Extent) -> bool:
        start, end = place
        is_link = WIKI.fullmatch(self.new, start, end)
        if 1 in self.is_taken[start:end] or (2 in self.is_taken[start:end] and not is_link):
            return False
        self.is_taken[start:end] = b"\1" * (end - start)
        return True

    def _stretch(self, cover: Cover) -> Extent:
        return self.became[cover.start][0], self.became[cover.end - 1][1]

    def kept(self, cover: Cover) -> Iterator[Extent]:
        start, end = self._stretch(cover)
        if (at := self.new.find(cover.shown, start, end)) >= 0:
            yield at, at + len(cover.shown)

    def moved(self, cover: Cover) -> Iterator[Extent]:
        for found in re.finditer(rf"(?<!\w){re.escape(cover.shown)}(?!\w)", self.new):
            if any(self.is_fresh[found.start() : found.end()]):
                yield found.span()

    def reworded(self, cover: Cover) -> Iterator[Extent]:
        start, end = self._stretch(cover)
        words = self.new[start:end].rstrip()
        fits = WIKI.fullmatch(f"{cover.link.partition('|')[0]}|{words}]]") and "[[" not in cover.shown
        if fits and SequenceMatcher(None, cover.shown, words).ratio() >= ALIKE:
            yield start, start + len(words)
