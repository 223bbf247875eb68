"""Who reads a text, in a form that may have been open for a while."""

from campaign.journal.models import Visibility
from campaign.journal.topic_types import Values

# The fields that say who reads a text. They are never merged: what is saved is what was on screen.
AUDIENCE = ("visibility", "chosen", "hidden")


def would_uncover(shown: Values, base: Values, theirs: Values) -> bool:
    """Whether the audience on screen has readers who were shut out since the form was drawn."""
    if all(base.get(name) == theirs[name] for name in shown) or shown.items() <= theirs.items():
        return False
    if "hidden" in shown:
        return not shown["hidden"]
    mine, their = shown["visibility"], theirs["visibility"]
    if mine == their:
        return not set(shown["chosen"]) <= set(theirs["chosen"])
    widening = [Visibility.PRIVATE, Visibility.GM, Visibility.CHOSEN, Visibility.EVERYONE]
    return widening.index(mine) > widening.index(their)
