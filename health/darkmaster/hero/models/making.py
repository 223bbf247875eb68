"""What is kept of a hero who is still being made."""

import copy
from typing import Any

from django.db import models

from campaign.models import Campaign, Event, Member, State


class StatRoll(State):
    """H1: the faces that a member rolled, which stand until a hero has them or the GM undoes the roll."""

    on_demand = True

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    faces = models.JSONField(default=list)


class HeroDraft(models.Model):
    """A member's answers so far. It outlasts the making, so that undoing that brings the answers back."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    answers = models.JSONField(default=dict)
    # The furthest step that has been opened, from 0.
    reached = models.IntegerField(default=0)
    made = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")

    _as_loaded: dict[str, Any]

    @classmethod
    def of(cls, member: Member) -> "HeroDraft":
        draft = cls.objects.select_related("made").filter(member=member).first() or cls(member=member)
        draft._as_loaded = copy.deepcopy(draft._values)
        return draft

    @property
    def _values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("answers", "reached", "made_id")}

    def clear(self) -> None:
        self.answers, self.reached, self.made = {}, 0, None

    def keep(self) -> None:
        """Only what has changed, since a tap's request may be overtaken by that of Next."""
        changed = {name: value for name, value in self._values.items() if value != self._as_loaded[name]}
        type(self).objects.update_or_create(member=self.member, defaults=changed)
