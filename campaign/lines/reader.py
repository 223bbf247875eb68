from collections.abc import Callable, Iterable
from typing import Any

from campaign.lines.kinds import Phrase, Secret
from campaign.lines.templates import fill

Revealer = Callable[[int], Iterable[object]]
_REVEALERS: dict[str, Revealer] = {}


def reveals(topic: str) -> Callable[[Revealer], Revealer]:
    """Register what gives, for a campaign's id, the keys of this topic that its players now know."""
    return lambda revealer: _REVEALERS.setdefault(topic, revealer)


class Reader:
    """Words lines for a GM or a player. With no campaign it leaves dates out, and nothing is revealed."""

    def __init__(self, campaign: Any = None, is_gm: bool = False) -> None:
        self.campaign, self.is_gm = campaign, is_gm
        self._revealed: dict[str, set[str]] = {}
        self.was_denied = False

    @property
    def calendar(self) -> Any:
        return self.campaign and self.campaign.calendar

    @property
    def fingerprint(self) -> tuple[bool, list[tuple[str, list[str]]]]:
        """What it can tell without a query."""
        return self.is_gm, [(topic, sorted(keys)) for topic, keys in self._revealed.items()]

    def knows(self, secret: Secret) -> bool:
        is_known = self._knows(secret)
        self.was_denied |= not is_known
        return is_known

    def _knows(self, secret: Secret) -> bool:
        topic, _, key = secret.until.partition(":")
        if self.is_gm or not (self.campaign and topic in _REVEALERS):
            return self.is_gm
        if topic not in self._revealed:
            self._revealed[topic] = set(map(str, _REVEALERS[topic](self.campaign.pk)))
        return key in self._revealed[topic]

    def open(self, value: Any) -> Any:
        while type(value) is Secret:
            value = value.value if self.knows(value) else value.cover
        return value

    def say(self, value: Any) -> str:
        value = self.open(value)
        if type(value) is not Phrase:
            return str(value)
        if isinstance(text := value.kind.text, str):
            return fill(text, value.values, self)
        return text(**self.share(value).values)

    def sums(self, phrase: Phrase) -> str:
        return fill(phrase.kind.sums, phrase.values, self)

    def share(self, value: Any) -> Any:
        """The same with every secret settled, so that it holds only what this reader may have."""
        value = self.open(value)
        if type(value) is Phrase:
            return Phrase(value.kind, {name: self.share(part) for name, part in value.values.items()})
        return tuple(map(self.share, value)) if type(value) is tuple else value
