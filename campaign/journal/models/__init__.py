from campaign.journal.models.entry import Entry, Tag, Visibility
from campaign.journal.models.revision import Revision
from campaign.journal.models.topic import Figure, Link, Meaning, Passage, Topic

__all__ = ["Entry", "Figure", "Link", "Meaning", "Passage", "Revision", "Tag", "Topic", "Visibility"]
