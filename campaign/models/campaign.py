from functools import cached_property, lru_cache
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaign.models.rulesets import HOUSE_RULES, RULESETS, Ruleset
from campaign.time.calendar import Calendar, default_months
from campaign.time.clock import MORNING, Scene


@lru_cache(1024)
def _table_url(campaign_id: int) -> str:
    return reverse("table", args=[campaign_id])


class Campaign(models.Model):
    GAME_STATE = ("clock", "scene", "months", "first_year", "first_day", "house_rules")

    name = models.CharField(max_length=80)
    ruleset_key = models.CharField(max_length=40)
    clock = models.BigIntegerField(default=MORNING)
    scene = models.CharField(max_length=10, choices=Scene, default=Scene.SAFE.value)
    months = models.JSONField(default=default_months)
    first_year = models.IntegerField(default=1)
    first_day = models.BigIntegerField(default=0)
    house_rules = models.JSONField(default=dict)
    # Open pages poll this, and redraw when it has risen.
    revision = models.BigIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return _table_url(self.pk)

    def action_url(self, slug: str, query: str = "") -> str:
        """Written out, since `reverse` is slow and a Table has many buttons."""
        return f"{self.get_absolute_url()}do/{slug}/{'?' if query else ''}{query}"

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
        """Make open pages redraw, after a change that is not an action."""
        Campaign.objects.filter(pk=self.pk).update(revision=models.F("revision") + 1)


class Member(models.Model):
    """A seat at the table. It outlives its user, so that what it owns can be handed over."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=150)
    is_gm = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def ref(self) -> str:
        return str(self.pk)

    @property
    def moves_clock(self) -> bool:
        return self.is_gm or bool(self.campaign.rule("players_move_clock"))
