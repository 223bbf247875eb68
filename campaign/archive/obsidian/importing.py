"""A zip of Markdown files, such as an Obsidian vault, as pages of the journal."""

import posixpath
from io import BytesIO
from typing import IO

from campaign.archive.formats import CONTENTS
from campaign.archive.obsidian.note import VaultNote
from campaign.archive.obsidian.page import ImportedPage, Names
from campaign.archive.obsidian.paths import NOTE_ENDINGS, PICTURE_ENDINGS, Files, is_clutter, unique_names
from campaign.archive.obsidian.report import Report
from campaign.archive.zips import MEGABYTE, Zip
from campaign.forms.text import as_text
from campaign.journal import aliases, index
from campaign.journal.entry_topics import read_tags
from campaign.journal.forms import LONGEST_TAG, MOST_TAGS
from campaign.journal.models import Entry, Figure, Topic, Visibility
from campaign.journal.saving import create_entry
from campaign.journal.topic_types import TOPIC_TYPES
from campaign.models import Member
from campaign.models.folded import key_of
from campaign.models.pacing import giving_way
from campaign.pictures import scaling
from campaign.play.pipeline import locked
from campaign.refusal import Refusal
from campaign.words import fold

MOST_NOTES, MOST_TEXT_MEGABYTES, MOST_NOTE_MEGABYTES, MOST_ALIASES = 5000, 50, 5, 50
# A note's `kind` or `type`, or one of its folders.
KINDS = {
    **dict.fromkeys(("person", "people", "npc", "npcs", "character", "characters"), Entry.Kind.PERSON.value),
    **dict.fromkeys(("place", "places", "location", "locations", "areas"), Entry.Kind.PLACE.value),
    **dict.fromkeys(("quest", "quests"), Entry.Kind.QUEST.value),
}
# Sharing in bulk passes over a page with this tag.
SECRET_TAG = "secret"


class _NameTaken(Refusal):
    pass


def bring_notes(member: Member, file: IO[bytes], visibility: str) -> Report:
    return Vault(member, Zip(file)).bring(visibility)


class Vault:
    def __init__(self, member: Member, packed: Zip) -> None:
        self.member, self.zip, self.report = member, packed, Report(is_of_an_export=CONTENTS in packed)
        self.paths = sorted((p for p in packed.names if not is_clutter(p)), key=lambda p: (p.count("/"), p))
        written = [path for path in self.paths if path.lower().endswith(NOTE_ENDINGS)]
        if not written:
            raise Refusal("That zip holds no Markdown files: none of its names ends in .md.")
        if len(written) > MOST_NOTES or sum(map(packed.size, written)) > MOST_TEXT_MEGABYTES * MEGABYTE:
            raise Refusal(
                f"That is too much: bring up to {MOST_NOTES:,} notes and {MOST_TEXT_MEGABYTES} MB of text."
            )
        pictures = [path for path in self.paths if path.lower().endswith(PICTURE_ENDINGS)]
        self.root = "".join(posixpath.commonprefix(self.paths).partition("/")[:2])
        self.root *= self.root.endswith("/")
        self.notes = {path: note for path in written if (note := self._read(path))}
        if any(note.is_published for note in self.notes.values()):
            for note in self.notes.values():
                if not (note.is_published or note.visibility == Visibility.EVERYONE):
                    note.doubts.append("Other notes are marked to be published, and this one is not.")
        # Of two with one name, the one that players may read keeps it.
        open_first = sorted(self.notes, key=lambda path: bool(self.notes[path].doubts))
        self.names = Names(
            Files([*written, *pictures]),
            unique_names({path: self.notes[path].name for path in open_first}),
            unique_names(
                {path: posixpath.basename(path).rpartition(".")[0] for path in pictures}, endings=True
            ),
            {key_of(alias): path for path in reversed(open_first) for alias in self.notes[path].aliases},
            {path for path, note in self.notes.items() if note.doubts},
            self.root,
        )
        # Each picture's id once it is kept, or None if it was refused.
        self.kept: dict[str, int | None] = {}

    def bring(self, visibility: str) -> Report:
        """A page at a time, so that play goes on. If it is cut short, sending it again finishes it."""
        left_out = self.report.left_out
        for path, note in giving_way(self.notes.items()):
            try:
                self._add(path, note, visibility)
            except _NameTaken as refusal:
                left_out.add(str(refusal), path)
            except Refusal as refusal:
                left_out.add("The note does not fit a page.", path, str(refusal))
        for path in self.paths:
            if path in self.names.pictures and path not in self.kept:
                left_out.add("No new page shows the picture.", path)
            elif not path.lower().endswith(NOTE_ENDINGS + PICTURE_ENDINGS):
                left_out.add("The file is neither Markdown nor a JPEG, PNG, WebP or GIF picture.", path)
        return self.report

    def _read(self, path: str) -> VaultNote | None:
        try:
            data = self.zip.read(path, MOST_NOTE_MEGABYTES)
            return VaultNote(path, as_text(data, "Save it as UTF-8 in your editor."), self.root)
        except Refusal as refusal:
            self.report.left_out.add("The note could not be read.", path, str(refusal))
            return None

    def _add(self, path: str, note: VaultNote, visibility: str) -> None:
        title, page = self.names.titles[path], ImportedPage(path, note, self.names)
        self._require_free(title)
        pictures = {self.names.pictures[one]: kept for one in page.shown if (kept := self._keep(one))}
        tags = read_tags(",".join([SECRET_TAG] * bool(page.doubts) + note.tags))
        fitting = [tag for tag in tags if len(tag) <= LONGEST_TAG][:MOST_TAGS]
        if fitting != tags:
            why = f"Some tags were left out: a page takes {MOST_TAGS}, of {LONGEST_TAG} characters."
            page.remarks[why] = [tag for tag in tags if tag not in fitting]
        if page.doubts:
            # As an export from here writes "only me".
            visibility = Visibility.PRIVATE if note.visibility == Visibility.PRIVATE else Visibility.GM
        hints = (fold(hint) for hint in (note.kind, *reversed(path.split("/")[:-1])))
        kind = next((KINDS[hint] for hint in hints if hint in KINDS), Entry.Kind.LORE.value)
        values = {"kind": kind, "visibility": str(visibility), "gm_notes": page.gm_notes}
        index.read_ahead(Entry(), values | {"text": page.text})
        with locked(self.member):
            self._require_free(title)
            entry = create_entry(self.member, title, page.text, fitting, **values)
            # Those of an ordinary page are for all who will come to read it.
            readers = None if page.doubts else (Visibility.EVERYONE.value, list[int]())
            others = [alias for alias in note.aliases if key_of(alias) != key_of(title)]
            aliases.add(entry.topic, others[:MOST_ALIASES], readers)
            if page.shown:
                self._show(entry, pictures)
        self._tell(entry, page)

    def _show(self, entry: Entry, pictures: dict[str, int]) -> None:
        # Saving took any picture of the same name that the campaign had already.
        entry.topic.figures.all().delete()
        own = {"campaign_id": entry.campaign_id, "topic": entry.topic, "uploader": self.member}
        Figure.objects.bulk_create(Figure(name=name, picture_id=pk, **own) for name, pk in pictures.items())
        index.refresh(entry)

    def _tell(self, entry: Entry, page: ImportedPage) -> None:
        self.report.pages.append(entry)
        if page.doubts:
            self.report.kept_secret.add(page.doubts[0], entry)
        namesakes = Topic.objects.visible_to(self.member).filter(folded=key_of(entry.name), entry=None)
        if other := namesakes.first():
            page.remarks["Something else has the same name, and links lead there."] = [
                f"the {other.topic_type.key}"
            ]
        for why, names in page.remarks.items():
            self.report.remarks.add(why, entry, ", ".join(dict.fromkeys(names)))

    def _require_free(self, title: str) -> None:
        if TOPIC_TYPES["entry"].name_in_use(Entry(), {"name": title}, self.member):
            raise _NameTaken("The wiki already has a page of that name, which stays as it is.")

    def _keep(self, path: str) -> int | None:
        if path not in self.kept:
            try:
                data = self.zip.read(path, scaling.MOST_MEGABYTES)
                self.kept[path] = scaling.read_picture(BytesIO(data), len(data)).keep(self.member).pk
                self.report.pictures += 1
            except Refusal as refusal:
                self.kept[path] = None
                self.report.left_out.add("The picture could not be read.", path, str(refusal))
        return self.kept[path]
