"""A line is a kind and its values. It is worded when it is shown, for one reader, and never read back."""

from campaign.lines.kinds import Keyed, LineKind, Phrase, Secret
from campaign.lines.reader import Reader, reveals

__all__ = ["Keyed", "LineKind", "Phrase", "Reader", "Secret", "reveals"]
