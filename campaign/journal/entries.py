"""The journal's own shelf."""

from datetime import date
from typing import Any

from django.db.models import QuerySet

from campaign.journal.models import Entry, Tag
from campaign.journal.shelves import NOTES, Shelf, Values
from campaign.models import Campaign, Member
from campaign.models.folded import key_of


def read_tags(text: str) -> list[str]:
    """Tags parted by commas, each once however it is spelt."""
    tags: dict[str, str] = {}
    for tag in text.translate(str.maketrans("，、;", ",,,")).split(","):
        name = " ".join(tag.split()).lstrip("# ")
        tags.setdefault(key_of(name), name)
    return [name for key, name in tags.items() if key]


class Entries(Shelf):
    key, label, model, path, text = "entry", "Journal", Entry, "journal", "text"
    home, has_bin = "The wiki", True
    fields = {
        "name": "Title",
        "kind": "Kind",
        "at": "Game date",
        "played_on": "Real date",
        "tags": "Tags",
        "text": "Text",
        NOTES: "GM-only notes",
    }

    def visible_to(self, member: Member) -> QuerySet[Entry]:
        return Entry.objects.visible_to(member)

    def in_bin(self, member: Member) -> QuerySet[Entry]:
        return Entry.objects.visible_to(member, binned=True)

    def audience(self, row: Entry) -> tuple[str, list[int]]:
        return row.visibility, sorted(one.pk for one in row.chosen.all())

    def read(self, row: Entry) -> Values:
        played_on = row.played_on and row.played_on.isoformat()
        return super().read(row) | {"tags": self.keywords(row), "played_on": played_on}

    def write(self, row: Entry, values: Values) -> None:
        own = {name: value for name, value in values.items() if name not in ("tags", "chosen")}
        if isinstance(own.get("played_on"), str):
            own["played_on"] = date.fromisoformat(own["played_on"])
        super().write(row, own)
        if "chosen" in values:
            row.chosen.set(values["chosen"])
        if "tags" in values:
            row.tags.all().delete()
            Tag.objects.bulk_create(Tag(entry=row, name=name) for name in read_tags(values["tags"]))

    def namesakes(self, row: Entry, member: Member, values: Values | None = None) -> QuerySet[Entry]:
        pages = super().namesakes(row, member, values).filter(at=None)
        # Dated entries may share a title.
        return pages if (values["at"] if values else row.at) is None else pages.none()

    def in_words(self, name: str, value: Any, campaign: Campaign) -> str:
        if name == "at" and value is not None:
            return campaign.calendar.day_name(value)
        if name == "kind" and value:
            return Entry.Kind(value).label
        return super().in_words(name, value, campaign)

    def keywords(self, row: Entry) -> str:
        return ", ".join(tag.name for tag in row.tags.all())
