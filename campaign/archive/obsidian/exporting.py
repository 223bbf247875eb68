"""The journal and all that it links to, as files that open in Obsidian. Made from the exported rows alone."""

import re
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from campaign.archive.formats import picture_file
from campaign.archive.obsidian.links import Mention, rewrite
from campaign.archive.obsidian.source import split_properties
from campaign.archive.rows import Row, Rows
from campaign.journal.markup.properties import for_yaml, write_properties
from campaign.journal.topic_types import NOTES, TOPIC_TYPES, TopicType
from campaign.models import Campaign
from campaign.models.folded import key_of

GM_CALLOUT = "> [!warning] GM-only notes"
LONGEST_STEM_BYTES = 200
# What Windows or Obsidian does not take in a file's name, and the names that Windows keeps for itself.
_UNFIT = re.compile(r'[\x00-\x1f\\/:*?"<>|#^\[\]]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


class ExportedNote(NamedTuple):
    topic_type: TopicType
    row: Row
    topic: int | None
    stem: str


def file_stem(name: str) -> str:
    stem = " ".join(_UNFIT.sub(" ", unicodedata.normalize("NFC", name)).split())
    stem = stem.encode()[:LONGEST_STEM_BYTES].decode(errors="ignore").strip(". ") or "Untitled"
    return f"_{stem}" if _RESERVED.match(stem) else stem


def _visibility(row: Row) -> str | None:
    return "gm" if row.get("hidden") else row.get("visibility")


def markdown_files(rows: Rows, campaign: Campaign) -> Iterator[tuple[str, str]]:
    vault = VaultExport(rows, campaign)
    for note in vault.notes:
        yield f"{note.topic_type.folder}/{note.stem}.md", vault.text_of(note)


class VaultExport:
    def __init__(self, rows: Rows, campaign: Campaign) -> None:
        self.rows, self.campaign = rows, campaign
        self.notes = list(self._notes())
        # Of several with one name, the oldest topic has the links, as on the pages.
        self.named = {key_of(n.row["name"]): n for n in sorted(self.notes, key=lambda n: -(n.topic or 0))}
        by_topic = {note.topic: note for note in self.notes}
        self.aliases = defaultdict(list)
        for alias in rows["journal.alias"]:
            if note := by_topic.get(alias["topic"]):
                self.named.setdefault(key_of(alias["name"]), note)
                # Front matter is for all who read the note, and an old name may be for fewer.
                if alias["visibility"] in ("everyone", _visibility(note.row)):
                    self.aliases[note.topic].append(alias["name"])
        self.meant: dict[tuple[int | None, bool, str], ExportedNote] = {}
        for meaning in rows["journal.meaning"]:
            link = rows["journal.link"][meaning["link"] - 1]
            if meaning["topic"] in by_topic:
                self.meant.setdefault(
                    (link["source"], link["secret"], link["folded"]), by_topic[meaning["topic"]]
                )
        self.figures = {(one["topic"], key_of(one["name"])): one["picture"] for one in rows["journal.figure"]}
        self.tags = defaultdict(list)
        for tag in rows["journal.tag"]:
            # An Obsidian tag holds no space.
            self.tags[tag["entry"]].append("-".join(tag["name"].split()))

    def _notes(self) -> Iterator[ExportedNote]:
        # Obsidian finds a note by its name alone, whatever its folder or letter case.
        taken: set[str] = set()
        repeats: dict[str, int] = defaultdict(lambda: 1)
        for key, topic_type in TOPIC_TYPES.items():
            topics = {topic[key]: topic["id"] for topic in self.rows["journal.topic"]}
            for row in self.rows[topic_type.model._meta.label_lower]:
                if not (row["binned"] or row.get("foe")):
                    stem = first = file_stem(row["name"])
                    while stem.casefold() in taken:
                        repeats[first] += 1
                        stem = f"{first} ({repeats[first]})"
                    taken.add(stem.casefold())
                    # The texts are read again one by one, since together they may not fit in memory.
                    yield ExportedNote(
                        topic_type, {**row, topic_type.text: "", NOTES: ""}, topics.get(row["id"]), stem
                    )

    def text_of(self, note: ExportedNote) -> str:
        row = self.rows[note.topic_type.model._meta.label_lower][note.row["id"] - 1]
        picture, facts = row.get("picture") or row.get("portrait"), self._properties(note)
        notes = rewrite(row.get(NOTES, ""), partial(self._mention, note, True))
        own, text = split_properties(row.get(note.topic_type.text, ""))
        mention = partial(self._mention, note, False)
        linked = {name: [rewrite(value, mention) for value in values] for name, values in own.items()}
        # A file has one front matter, in which a name stands once.
        kept = {f"own {name}" if name in facts else name: values for name, values in linked.items()}
        parts: list[Any] = [
            write_properties(facts | for_yaml(kept)),
            picture and f"![[{picture_file(picture)}]]",
            rewrite(text, mention),
            notes and f"{GM_CALLOUT}\n{textwrap.indent(notes, '> ', lambda line: True)}",
        ]
        return "\n\n".join(filter(None, parts)) + "\n"

    def _properties(self, note: ExportedNote) -> dict[str, Any]:
        row = note.row
        place = row.get("environment") and self.rows["herbarium.environment"][row["environment"] - 1]
        names = dict.fromkeys([row["name"], *self.aliases[note.topic]])
        properties = {
            "aliases": [name for name in names if name != note.stem],
            "tags": self.tags[row["id"]] if note.topic_type.key == "entry" else [],
            "kind": row.get("kind"),
            "game date": self.campaign.calendar.reword(row.get("game_date", "")),
            "played": row.get("played_on"),
            "environment": place and place["name"],
            "season": row.get("season"),
            "visibility": _visibility(row),
        }
        return {name: value for name, value in properties.items() if value}

    def _mention(self, note: ExportedNote, secret: bool, mention: Mention) -> str | None:
        picture = self.figures.get((note.topic, key_of(mention.target.rpartition("/")[2])))
        if mention.shown and picture:
            return mention.to(picture_file(picture), mention.label, shown=True)
        short, mark, heading = mention.target.partition("#")
        for name, place in ((mention.target, ""), (short, mark + heading)) if mention.is_wiki else ():
            if found := self.meant.get((note.topic, secret, key_of(name))) or self.named.get(key_of(name)):
                shown_as = name if key_of(name) == key_of(found.row["name"]) else found.row["name"]
                return mention.to(found.stem + place, mention.label or shown_as * (shown_as != found.stem))
        return None
