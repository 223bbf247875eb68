from campaign.journal.models.alias import Alias
from campaign.journal.models.entry import Entry, Tag, Visibility
from campaign.journal.models.revision import Revision
from campaign.journal.models.topic import Figure, Link, Meaning, Passage, Topic

__all__ = ["Alias", "Entry", "Figure", "Link", "Meaning", "Passage", "Revision", "Tag", "Topic", "Visibility"]
