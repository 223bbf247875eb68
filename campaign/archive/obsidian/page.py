"""A note as the texts of a page: with its links led to their new names, and cut to fit."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from campaign.archive.obsidian.audience import is_secret_file
from campaign.archive.obsidian.links import Mention, rewrite
from campaign.archive.obsidian.note import VaultNote
from campaign.archive.obsidian.paths import NOTE_ENDINGS, PICTURE_ENDINGS, Files
from campaign.archive.obsidian.plugins import plainly
from campaign.archive.obsidian.source import Aside
from campaign.journal.markup.properties import for_yaml, write_properties
from campaign.journal.saving import LONGEST_NOTES, LONGEST_TEXT
from campaign.models.folded import key_of
from campaign.refusal import Refusal

# What else Obsidian links to.
_ATTACHMENT = re.compile(
    r"\.(?:pdf|svg|avif|bmp|tiff?|heic|canvas|base|excalidraw|mp[34]|m4a|og[gv]|opus|wav|flac|mov|mkv|webm|3gp|"
    r"docx?|xlsx?|csv|json|txt|html?|zip)$",
    re.IGNORECASE,
)
SET_ASIDE = {
    Aside.SECRET: "Parts marked as secret are in the GM-only notes.",
    Aside.COMMENT: "Comments are in the GM-only notes.",
    Aside.QUERY: "A plug-in’s query cannot run here, and is kept in the GM-only notes.",
}
TOO_LONG = "A comment or query was too long for the GM-only notes, and is left out."


class Names(NamedTuple):
    """Of a whole vault: the new name of each note and picture by its path, and the paths by other names."""

    files: Files
    titles: Mapping[str, str]
    pictures: Mapping[str, str]
    aliases: Mapping[str, str]
    secret: set[str]
    root: str


class ImportedPage:
    def __init__(self, path: str, note: VaultNote, names: Names) -> None:
        self.path, self.names, self.doubts = path, names, list(note.doubts)
        # The paths of its pictures, and what the report says of it, with the names that each remark is about.
        self.shown: list[str] = []
        self.remarks: dict[str, list[str]] = defaultdict(list)
        properties = {name: list(map(self._value, values)) for name, values in note.properties.items()}
        front = write_properties(for_yaml(properties))
        text = rewrite(note.text, self._mention)
        if any(is_secret_file(picture.removeprefix(names.root)) for picture in self.shown):
            self.doubts.append("It shows a picture that is filed or named as secret.")
        self.gm_notes, overflow = self._fit(note.asides)
        if overflow:
            self.doubts.append("Its secrets are too long for the GM-only notes, and are in its text.")
        self.text = "\n\n".join(filter(None, [front, text, *overflow]))
        if len(self.text) > LONGEST_TEXT:
            raise Refusal(f"It is too long: a page holds {LONGEST_TEXT:,} characters.")

    def _fit(self, asides: list[tuple[Aside, str]]) -> tuple[str, list[str]]:
        """The GM-only notes, and the secrets for which they have no room."""
        kept, overflow, room = [], [], LONGEST_NOTES
        for kind, written in sorted(dict.fromkeys(asides), key=lambda aside: aside[0].value):
            is_hopeless = len(written) > room and kind != Aside.SECRET
            text = written if is_hopeless else rewrite(plainly(written), self._mention)
            if len(text) <= room:
                kept.append(text)
                room -= len(text) + 2
                self.remarks.setdefault(SET_ASIDE[kind], [])
            elif kind == Aside.SECRET:
                overflow.append(text)
            else:
                self.remarks.setdefault(TOO_LONG, [])
        return "\n\n".join(kept), overflow

    def _value(self, value: str) -> str:
        if value.lower().endswith(PICTURE_ENDINGS) and "//" not in value:
            return self._mention(Mention(value, "", shown=True, is_wiki=True)) or value
        return rewrite(value, self._mention)

    def _mention(self, mention: Mention) -> str | None:
        names, (name, mark, heading) = self.names, mention.target.partition("#")
        path = names.files.find(name, self.path) or names.aliases.get(key_of(name), "")
        file = PurePosixPath(name)
        if path in names.pictures:
            self.shown.append(path)
            return mention.to(names.pictures[path], mention.label, shown=True)
        if path in names.titles:
            # The title of a secret page may say more than the link did.
            keeps_words = key_of(name) in names.aliases or path in names.secret
            words = file.stem if name.lower().endswith(NOTE_ENDINGS) else file.name
            is_renamed = key_of(words) != key_of(names.titles[path])
            label = mention.label or (words if keeps_words and is_renamed else "")
            return mention.to(names.titles[path] + mark + heading, label)
        if name.lower().endswith(PICTURE_ENDINGS):
            self.remarks["A picture that it shows is not in the zip."].append(name)
        elif _ATTACHMENT.search(name) or (
            mention.shown and re.fullmatch(r"\.[a-z]\w{1,4}", file.suffix) and file.suffix != ".md"
        ):
            self.remarks["A page cannot hold this kind of file, so only the name is kept."].append(file.name)
            return mention.label if mention.label and not mention.shown else file.name
        elif name.lower().endswith(NOTE_ENDINGS):
            return mention.to(file.stem, mention.label)
        return None
