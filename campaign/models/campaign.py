from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.db import connection, models
from django.urls import reverse
from django.utils import timezone

from campaign.forms.bounds import within
from campaign.lines import Reader
from campaign.models.rulesets import HOUSE_RULES, RULESETS, Ruleset
from campaign.time.calendar import Calendar, default_months
from campaign.time.clock import LAST_DAY, LAST_MOMENT, MORNING, Scene


@lru_cache(2**13)
def _path(name: str, arguments: tuple[int | str, ...]) -> str:
    return reverse(name, args=arguments)


def address(name: str, /, *arguments: int | str, **query: object) -> str:
    """`reverse` is slow, so each path is remembered. A query is not, since it can hold anyone's long text."""
    return f"{_path(name, arguments)}?{urlencode(query, doseq=True)}" if query else _path(name, arguments)


def _in_query(value: object) -> str | list[str]:
    return list(map(str, value)) if isinstance(value, list) else str(getattr(value, "ref", value))


class Campaign(models.Model):
    GAME_STATE = ("clock", "scene", "months", "first_year", "first_day", "house_rules")

    name = models.CharField(max_length=80)
    ruleset_key = models.CharField(max_length=40)
    clock = models.BigIntegerField(default=MORNING, validators=within(0, LAST_MOMENT))
    scene = models.CharField(max_length=10, choices=Scene, default=Scene.SAFE.value)
    months = models.JSONField(default=default_months)
    first_year = models.IntegerField(default=1)
    first_day = models.BigIntegerField(default=0, validators=within(-LAST_DAY, LAST_DAY))
    house_rules = models.JSONField(default=dict)
    # Open pages poll this, and redraw when it has risen.
    revision = models.BigIntegerField(default=0, validators=within(0, 2**53))
    # The revision at which a GM put something on every screen, or 0. It is here to spare each poll a query.
    showing = models.BigIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url("table")

    def url(self, name: str, /, *arguments: int | str, **query: object) -> str:
        """The address of one of its pages, by the name of its route. A row in `query` goes by its `ref`."""
        return address(name, self.pk, *arguments, **{key: _in_query(one) for key, one in query.items()})

    def action_url(self, slug: str, /, **filled: object) -> str:
        return self.url("act", slug, **filled)

    @property
    def ruleset(self) -> Ruleset:
        return RULESETS[self.ruleset_key]

    def rule(self, key: str) -> Any:
        return self.house_rules.get(key, HOUSE_RULES[key].default)

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar.stored(self.months, self.first_year, self.first_day)

    def adopt(self, calendar: Calendar) -> None:
        self.months = [[*month[:3], *month.labels] for month in calendar.months]
        self.first_year, self.first_day = calendar.first_year, calendar.first_day
        self.calendar = calendar

    @property
    def season(self) -> str:
        return self.calendar.season(self.clock)

    def touch(self) -> None:
        """Make open pages redraw. In a transaction, this also takes the campaign's lock."""
        with connection.cursor() as cursor:
            cursor.execute("UPDATE campaign_campaign SET revision = revision + 1 WHERE id = %s", [self.pk])


class Member(models.Model):
    """A seat at the table. It outlives its user, so that what it owns can be handed over."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=150)
    is_gm = models.BooleanField(default=False)
    # What befell their heroes before this is no news to them.
    caught_up = models.DateTimeField(default=timezone.now)

    # Whether a GM is looking through this seat. What its player keeps private is then left out.
    borrowed = False

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def ref(self) -> str:
        return str(self.pk)

    @property
    def reader(self) -> Reader:
        return Reader(self.campaign, self.is_gm)

    @property
    def moves_clock(self) -> bool:
        return self.is_gm or bool(self.campaign.rule("players_move_clock"))
