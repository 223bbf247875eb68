from collections.abc import Callable


class Refusal(Exception):
    """An action cannot happen. The message is a sentence for the player, shown beside `field`."""

    def __init__(self, reason: str, field: str | None = None) -> None:
        super().__init__(reason)
        self.field = field


class Doubt(Refusal):
    """The action can happen, but only once the player has confirmed it."""


def objection(*requirements: Callable[[], object]) -> str:
    """Why the first of these that refuses does so, or nothing if none does."""
    try:
        for require in requirements:
            require()
    except Refusal as refusal:
        return str(refusal)
    return ""
