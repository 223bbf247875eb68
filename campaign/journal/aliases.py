"""Giving a topic other names."""

from collections.abc import Iterable

from campaign.journal.models import Topic, Visibility
from campaign.journal.topic_types import Audience
from campaign.models.folded import key_of

LONGEST = 120


def add(topic: Topic, names: Iterable[str], audience: Audience | None = None) -> None:
    """Let `names` find and link `topic`, for `audience`, or else for those who read it now."""
    visibility, chosen = audience or topic.topic_type.audience(topic.row)
    for name in (" ".join(name.split())[:LONGEST] for name in names):
        if key := key_of(name):
            alias = topic.aliases.filter(folded=key, visibility=visibility).first()
            alias = alias or topic.aliases.create(name=name, visibility=visibility)
            alias.chosen.add(*chosen)


def inherit(duplicate: Topic, kept: Topic) -> None:
    """Each of a duplicate's names stays as secret as it was."""
    audience = duplicate.topic_type.audience(duplicate.row)
    for alias in duplicate.aliases.order_by("pk"):
        add(kept, [alias.name], audience if alias.visibility == Visibility.EVERYONE else (Visibility.GM, []))
    add(kept, [duplicate.name], audience)
