from campaign.journal.models.alias import Alias
from campaign.journal.models.comment import Comment
from campaign.journal.models.entry import Entry, Tag, Visibility
from campaign.journal.models.quest import Quest
from campaign.journal.models.reveal import Reveal
from campaign.journal.models.revision import Revision
from campaign.journal.models.showing import Showing
from campaign.journal.models.topic import Figure, Link, Meaning, Passage, Topic
from campaign.journal.models.unread import Unread

__all__ = [
    "Alias",
    "Comment",
    "Entry",
    "Figure",
    "Link",
    "Meaning",
    "Passage",
    "Quest",
    "Reveal",
    "Revision",
    "Showing",
    "Tag",
    "Topic",
    "Unread",
    "Visibility",
]
