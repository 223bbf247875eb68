"""A zip of Markdown files, such as an Obsidian vault, as pages of the journal."""

from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO

from campaign.archive.formats import CONTENTS
from campaign.archive.links import Mention, rewrite
from campaign.archive.notes import Note
from campaign.archive.pacing import giving_way
from campaign.archive.paths import Files, is_clutter, unique_names
from campaign.archive.text import as_text
from campaign.archive.zips import MEGABYTE, Zip
from campaign.journal import index
from campaign.journal.entries import read_tags
from campaign.journal.forms import LONGEST_TAG, MOST_TAGS
from campaign.journal.models import Entry, Figure, Topic, Visibility
from campaign.journal.shelves import SHELVES
from campaign.journal.writing import LONGEST_NOTES, LONGEST_TEXT, create_entry
from campaign.models import Member
from campaign.models.folded import key_of
from campaign.pictures import scaling
from campaign.play.pipeline import locked
from campaign.refusal import Refusal
from campaign.words import fold

MOST_NOTES, MOST_TEXT_MEGABYTES = 5000, 50
NOTE_ENDINGS = (".md", ".markdown")
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif")
# What else Obsidian embeds.
ATTACHMENT_ENDINGS = (
    ".pdf",
    ".svg",
    ".avif",
    ".bmp",
    ".canvas",
    ".mp3",
    ".m4a",
    ".ogg",
    ".wav",
    ".mp4",
    ".mov",
)
# A note's `kind` or `type`, or one of its folders.
KINDS = {
    **dict.fromkeys(("person", "people", "npc", "npcs", "character", "characters"), Entry.Kind.PERSON.value),
    **dict.fromkeys(("place", "places", "location", "locations", "areas"), Entry.Kind.PLACE.value),
}
# A note that was a secret where it was exported stays one. Its chosen players are not here.
SECRETS = {
    Visibility.GM.value: Visibility.GM,
    Visibility.CHOSEN.value: Visibility.GM,
    Visibility.PRIVATE.value: Visibility.PRIVATE,
}


@dataclass
class Report:
    pages: list[Entry] = field(default_factory=list)
    pictures: int = 0
    is_of_an_export: bool = False
    # A file, and why.
    left_out: list[tuple[str, str]] = field(default_factory=list)
    remarks: list[tuple[Entry, str]] = field(default_factory=list)


def bring_notes(member: Member, file: IO[bytes], visibility: str) -> Report:
    return Vault(member, Zip(file)).bring(visibility)


class Vault:
    def __init__(self, member: Member, packed: Zip) -> None:
        self.member, self.zip, self.report = member, packed, Report()
        self.paths = sorted((p for p in packed.names if not is_clutter(p)), key=lambda p: (p.count("/"), p))
        written = [path for path in self.paths if path.lower().endswith(NOTE_ENDINGS)]
        if not written:
            raise Refusal("That zip holds no Markdown files: none of its names ends in .md.")
        if len(written) > MOST_NOTES or sum(map(packed.size, written)) > MOST_TEXT_MEGABYTES * MEGABYTE:
            raise Refusal(
                f"That is too much: bring up to {MOST_NOTES:,} notes and {MOST_TEXT_MEGABYTES} MB of text."
            )
        pictures = [path for path in self.paths if path.lower().endswith(PICTURE_ENDINGS)]
        self.report.is_of_an_export = CONTENTS in packed
        self.titles, self.picture_names = unique_names(written), unique_names(pictures, endings=True)
        self.notes = {path: note for path in written if (note := self._read(path))}
        self.aliases = {key_of(a): path for path, note in reversed(self.notes.items()) for a in note.aliases}
        self.files = Files([*written, *pictures])
        # Each picture's id once it is kept, or None if it was refused.
        self.kept: dict[str, int | None] = {}

    def bring(self, visibility: str) -> Report:
        """A page at a time, so that play goes on. If it is cut short, sending it again finishes it."""
        for path, note in giving_way(self.notes.items()):
            try:
                self._add(path, note, visibility)
            except Refusal as refusal:
                self._leave_out(path, str(refusal))
        for path in self.paths:
            if path in self.picture_names and path not in self.kept:
                self._leave_out(path, "No new page shows this picture.")
            elif path not in self.titles and path not in self.picture_names:
                self._leave_out(path, "It is neither Markdown nor a JPEG, PNG, WebP or GIF picture.")
        return self.report

    def _leave_out(self, path: str, why: str) -> None:
        self.report.left_out.append((path, why))

    def _read(self, path: str) -> Note | None:
        try:
            return Note(as_text(self.zip.read(path, 1), "Save it as UTF-8 in your editor."))
        except Refusal as refusal:
            self._leave_out(path, str(refusal))
            return None

    def _add(self, path: str, note: Note, visibility: str) -> None:
        title, shown = self.titles[path], list[str]()
        mention = partial(self._mention, path, shown)
        text, notes = rewrite(note.text_under(title), mention), rewrite(note.gm_notes, mention)
        if len(text) > LONGEST_TEXT or len(notes) > LONGEST_NOTES:
            raise Refusal(
                f"It is too long: a page holds {LONGEST_TEXT:,} characters, its notes {LONGEST_NOTES:,}."
            )
        self._require_free(title)
        pictures = {self.picture_names[one]: kept for one in shown if (kept := self._keep(one))}
        tags = read_tags(",".join(note.tags))
        fitting = [tag for tag in tags if len(tag) <= LONGEST_TAG][:MOST_TAGS]
        if fitting != tags:
            note.remarks.append(
                f"Some tags were left out: a page takes {MOST_TAGS}, of {LONGEST_TAG} characters."
            )
        hints = (fold(hint) for hint in (note.kind, *reversed(path.split("/")[:-1])))
        kind = next((KINDS[hint] for hint in hints if hint in KINDS), Entry.Kind.LORE.value)
        if (secret := SECRETS.get(note.visibility)) and secret != visibility:
            visibility = secret.value
            note.remarks.append(f"Its front matter marks it as a secret, so it is “{secret.label}”.")
        index.read_ahead(Entry(), {"text": text, "gm_notes": notes})
        with locked(self.member) as campaign:
            self._require_free(title)
            entry = create_entry(
                self.member, title, text, fitting, kind=kind, visibility=visibility, gm_notes=notes
            )
            if shown:
                # Saving took any picture of the same name that the campaign had already.
                entry.topic.figures.all().delete()
                Figure.objects.bulk_create(
                    Figure(
                        campaign=campaign, topic=entry.topic, uploader=self.member, name=name, picture_id=kept
                    )
                    for name, kept in pictures.items()
                )
                index.refresh(entry)
        self.report.pages.append(entry)
        namesakes = Topic.objects.visible_to(self.member).filter(folded=key_of(title), entry=None)
        if other := namesakes.first():
            note.remarks.append(f"The {other.shelf.key} {other} has the same name, and links lead there.")
        self.report.remarks += [(entry, remark) for remark in dict.fromkeys(note.remarks)]

    def _require_free(self, title: str) -> None:
        if SHELVES["entry"].name_in_use(Entry(), {"name": title, "at": None}, self.member):
            raise Refusal(f"The wiki already has a page called {title}, which stays as it is.")

    def _keep(self, path: str) -> int | None:
        if path not in self.kept:
            try:
                data = self.zip.read(path, scaling.MOST_MEGABYTES)
                self.kept[path] = scaling.read_picture(BytesIO(data), len(data)).keep(self.member).pk
                self.report.pictures += 1
            except Refusal as refusal:
                self.kept[path] = None
                self._leave_out(path, str(refusal))
        return self.kept[path]

    def _mention(self, source: str, shown: list[str], mention: Mention) -> str | None:
        name, mark, heading = mention.target.partition("#")
        path = self.files.find(name, source) or self.aliases.get(key_of(name))
        if path in self.picture_names:
            shown.append(path)
            return mention.to(self.picture_names[path], mention.label, shown=True)
        if path in self.titles:
            label = mention.label or (name if key_of(name) in self.aliases else "")
            return mention.to(self.titles[path] + mark + heading, label)
        if name.lower().endswith(PICTURE_ENDINGS):
            self.notes[source].remarks.append(f"It shows {name}, which is not in the zip.")
        elif name.lower().endswith(ATTACHMENT_ENDINGS):
            self.notes[source].remarks.append(f"A page cannot hold {name}, so only the name is kept.")
            return mention.label if mention.label and not mention.shown else name
        elif name.lower().endswith(NOTE_ENDINGS):
            return mention.to(PurePosixPath(name).stem, mention.label)
        return None
