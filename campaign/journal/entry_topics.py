"""Entries and wiki pages as topics."""

from datetime import date
from typing import Any

from django.db.models import QuerySet

from campaign.journal.models import Entry, Tag
from campaign.journal.topic_types import NOTES, TopicType, Values
from campaign.models import Campaign, Event, Member
from campaign.models.event import CORRECTION
from campaign.models.folded import key_of
from campaign.time.clock import DAY


def read_tags(text: str) -> list[str]:
    """Tags parted by commas, each once however it is spelt."""
    tags: dict[str, str] = {}
    for tag in text.translate(str.maketrans("，、;", ",,,")).split(","):
        name = " ".join(tag.split()).lstrip("# ")
        tags.setdefault(key_of(name), name)
    return [name for key, name in tags.items() if key]


class EntryTopics(TopicType):
    key, label, model, text = "entry", "Journal", Entry, "text"
    route, list_route, folder = "entry", "journal", "Journal"
    home, has_bin = "The wiki", True
    fields = {
        "name": "Title",
        "kind": "Kind",
        "game_date": "Game date",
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
        if own.get("at") is not None:
            calendar = row.campaign.calendar
            own["game_date"] = calendar.write(calendar.date(own["at"]))
        elif (written := own.get("game_date", row.game_date)) != row.game_date:
            near = row.campaign.clock if row.at is None else row.at
            own["at"] = row.campaign.calendar.place(written, near) if written else None
        super().write(row, own)
        if "chosen" in values:
            row.chosen.set(values["chosen"])
        if "tags" in values:
            row.tags.all().delete()
            Tag.objects.bulk_create(Tag(entry=row, name=name) for name in read_tags(values["tags"]))

    def namesakes(self, row: Entry, member: Member, values: Values | None = None) -> QuerySet[Entry]:
        pages = super().namesakes(row, member, values).filter(at=None)
        # Dated entries may share a title.
        return pages.none() if (values.get("game_date") if values else row.game_date) else pages

    def in_words(self, name: str, value: Any, campaign: Campaign) -> str:
        if name == "game_date" and value:
            return campaign.calendar.reword(value)
        if name == "kind" and value:
            return Entry.Kind(value).label
        return super().in_words(name, value, campaign)

    def keywords(self, row: Entry) -> str:
        return ", ".join(tag.name for tag in row.tags.all())


def follow_calendar(instance: Event, **signal: Any) -> None:
    """Put entries back on their dates after an action, an undo or a redo has changed the calendar."""
    changed = {
        name for label, _, _, after, _ in instance.changes if label == Campaign._meta.label for name in after
    }
    if instance.action != CORRECTION and not changed & {"months", "first_year", "first_day"}:
        return
    calendar, moved = Campaign.objects.get(pk=instance.campaign_id).calendar, []
    dated = Entry.objects.filter(campaign=instance.campaign_id).exclude(game_date="")
    for pk, written, was in dated.values_list("pk", "game_date", "at"):
        if was is not None and (at := calendar.place(written, was) + was % DAY) != was:
            moved.append(Entry(pk=pk, at=at))
    Entry.objects.bulk_update(moved, ["at"], batch_size=300)
