from django.db import models

from campaign.forms.bounds import within
from campaign.models.prepared import prepared
from health.darkmaster.fight.tables import STOCK_TABLES, Book, Tables


class Edition(models.Model):
    """A campaign's attack and critical tables from one upload on, as far as they differ from the stock.

    It never changes, and a blow records the `number` that it was read from. So no undo, redo or correction
    can read an old blow from new tables."""

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    number = models.IntegerField(default=1, validators=within(1))
    attacks = models.JSONField(default=dict)
    criticals = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Edition {self.number}"

    @staticmethod
    def of(campaign_id: int, number: int | None = None) -> "Edition":
        """The one in use, or the one that was when that `number` was. Number 0 is the stock."""
        found = _newest(campaign_id, up_to=number)
        return found[0] if found else Edition(campaign_id=campaign_id, number=0)

    @property
    def tables(self) -> Tables:
        return Tables(STOCK_TABLES.attacks | self.attacks, STOCK_TABLES.criticals | self.criticals)

    def revised(self, file: str, book: Book) -> "Edition":
        """The next edition, in which these tables of one `file` replace their namesakes."""
        stock = getattr(STOCK_TABLES, file)
        own = {name: rows for name, rows in (getattr(self, file) | book).items() if rows != stock[name]}
        books = {"attacks": self.attacks, "criticals": self.criticals, file: own}
        return Edition(campaign_id=self.campaign_id, number=self.number + 1, **books)


@prepared(Edition)
def _newest(campaign_id: int, *, up_to: int | None) -> models.QuerySet[Edition]:
    editions = Edition.objects.filter(campaign=campaign_id).order_by("-number")
    return (editions if up_to is None else editions.filter(number__lte=up_to))[:1]
