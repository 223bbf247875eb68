from django.db import models

from campaign.journal.models.entry import Entry, Visibility
from campaign.lines import LineKind
from campaign.models import Campaign, State
from campaign.play.party import Party

QUEST_DONE = LineKind(
    "quest_done",
    "A quest is done: {quest}.",
    tone="good",
    story="quest",
    recap="the party sees its quest through: {quest}",
)
QUEST_FAILED = LineKind(
    "quest_failed",
    "A quest has failed: {quest}.",
    tone="bad",
    story="quest",
    recap="a quest ends in failure: {quest}",
)
QUEST_OPEN = LineKind(
    "quest_open",
    "A quest is open again: {quest}.",
    story="quest",
    recap="the party takes up a quest again: {quest}",
)
QUEST_DUE = LineKind("quest_due", "{quest} is due by {due:moment}.")
QUEST_NOT_DUE = LineKind("quest_not_due", "{quest} has no deadline any more.")


class Quest(State):
    """How the quest of `page` stands, for whoever sees that. With no row it is open, and never due."""

    class Status(models.TextChoices):
        OPEN = "open"
        DONE = "done"
        FAILED = "failed"

    on_demand = True

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    page = models.ForeignKey(Entry, models.CASCADE, related_name="quests")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN.value)
    due = models.BigIntegerField(null=True)

    @staticmethod
    def of(party: Party, page: Entry) -> "Quest":
        """A new one is not yet the party's."""
        quest = next((one for one in party.all(Quest) if one.page_id == page.pk), None) or Quest()
        quest.page = page
        return quest

    @property
    def title(self) -> str:
        """A correction can play a quest again after its author has kept the page to themselves."""
        return "An Only me page" if self.page.visibility == Visibility.PRIVATE else self.page.name

    def settle(self, status: str) -> None:
        self.status = status
        self._tell({"open": QUEST_OPEN, "done": QUEST_DONE, "failed": QUEST_FAILED}[status])

    def set_deadline(self, due: int | None) -> None:
        self.due = due
        if due is None:
            self._tell(QUEST_NOT_DUE)
        else:
            self._tell(QUEST_DUE, due=due)

    def _tell(self, kind: LineKind, **values: int) -> None:
        secret = self.page.visibility != Visibility.EVERYONE
        self.party.log.tell(kind, None, None, quest=self.title, secret=secret, **values)
