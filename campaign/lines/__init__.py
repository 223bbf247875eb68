"""A line is a kind and its values. It is worded when it is shown, for one reader, and never read back."""

from campaign.lines.kinds import LineKind, Name, Phrase, Secret
from campaign.lines.reader import Reader, reveals

__all__ = ["LineKind", "Name", "Phrase", "Reader", "Secret", "reveals"]
