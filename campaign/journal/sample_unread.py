"""Whoever opens a sample campaign has missed its night, and finds a few comments."""

from typing import Any

from campaign.journal import unread
from campaign.journal.comments import add_comment
from campaign.journal.models import Reveal, Topic
from campaign.journal.story.recaps import RECAP
from campaign.play.script import Script

ON_THE_NIGHT = "Did I leave anything out? Say so here, or press Edit and put it in."
ON_A_HERB = "Worth a detour whenever we pass it. Whoever has room should carry two."


def write(script: Script, **signal: Any) -> None:
    gm = script.member
    topics = Topic.objects.visible_to(gm).order_by("pk")
    for topic in topics.filter(entry__tags__folded=RECAP):
        add_comment(topic, gm, ON_THE_NIGHT)
        unread.mark(topic, [gm.pk], topic.revisions.earliest("pk").created)
    for topic in topics.filter(herb__hidden=False)[:1]:
        unread.mark(topic, [gm.pk], add_comment(topic, gm, ON_A_HERB).created)
    for reveal in Reveal.objects.visible_to(gm):
        revealing = reveal.topic.revisions.filter(created__lte=reveal.created).latest("pk")
        unread.mark(reveal.topic, [gm.pk], revealing.created)
