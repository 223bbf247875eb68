"""Quests as one member may see them."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.accounts.access import prepared_by_seat
from campaign.journal.models import Entry, Quest, Visibility
from campaign.models import Member
from campaign.models.folded import in_order
from campaign.models.prepared import prepared
from campaign.time.clock import spell


class Standing(NamedTuple):
    page: Entry
    status: str
    due: int | None
    now: int

    @property
    def name(self) -> str:
        return self.page.name

    def get_absolute_url(self) -> str:
        return self.page.get_absolute_url()

    @property
    def is_open(self) -> bool:
        return self.status == Quest.Status.OPEN

    @property
    def is_secret(self) -> bool:
        return self.page.visibility != Visibility.EVERYONE

    @property
    def is_overdue(self) -> bool:
        return self.is_open and self.due is not None and self.due < self.now

    @property
    def time_left(self) -> str:
        if self.due is None or not self.is_open or self.is_overdue:
            return ""
        return f"{spell(self.due - self.now, units=2)} left" if self.due > self.now else "Due now"


@prepared_by_seat(Entry, without=("text", "gm_notes"))
def _pages(member: Member) -> QuerySet[Entry]:
    return Entry.objects.visible_to(member).filter(kind=Entry.Kind.QUEST.value)


@prepared(Quest)
def _states(campaign_id: int) -> QuerySet[Any]:
    return Quest.objects.filter(campaign=campaign_id).order_by("-pk")


def standings(member: Member, pages: list[Entry] | None = None) -> list[Standing]:
    """Of these pages, or else of all the quests that the member sees. The soonest deadline comes first."""
    pages = _pages(member) if pages is None else pages
    states = {one.page_id: (one.status, one.due) for one in (_states(member.campaign_id) if pages else [])}
    found = []
    for page in pages:
        status, due = states.get(page.pk, (Quest.Status.OPEN.value, None))
        found.append(Standing(page, status, due, member.campaign.clock))
    return sorted(found, key=lambda one: (one.due is None, one.due or 0, in_order(one.page.folded)))


def open_quests(member: Member) -> list[Standing]:
    return [one for one in standings(member) if one.is_open]


def deadlines(member: Member, until: int) -> list[Standing]:
    """The open quests that fall due from now on, and before the moment `until`."""
    return [one for one in open_quests(member) if one.due is not None and one.now <= one.due < until]
