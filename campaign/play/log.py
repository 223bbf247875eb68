"""What the rules report while an action runs. It becomes the event's lines."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from campaign.lines import LineKind, Phrase
from campaign.lines.kinds import frozen
from campaign.models import Campaign, Line

if TYPE_CHECKING:
    from characters.models import Character

# What a `tell` may say in place of its kind. Of these, only `total` is a value too.
DETAILS = ("rule", "tone", "story", "secret", "total", "outcome")


@dataclass(slots=True)
class LogLine:
    """A `Line` before it is saved."""

    kind: LineKind
    values: dict[str, Any]
    at: int
    character: "Character | None" = None
    actor: "Character | None" = None
    rule: str = ""
    tone: str = ""
    story: str = ""
    secret: bool = False
    total: int | None = None
    outcome: str = ""

    @property
    def phrase(self) -> Phrase:
        return Phrase(self.kind, self.values)

    @property
    def text(self) -> str:
        """For the reader of the party that told it."""
        return str(self.phrase)

    def fill(self, **values: Any) -> None:
        """Add what was not known when the line took its place."""
        self.values = self.values | frozen(values)

    def as_row(self) -> Line:
        details = {name: getattr(self, name) for name in ("at", "character", "actor", *DETAILS)}
        return Line.of(self.phrase, **details)


class Offer(NamedTuple):
    """A choice after the roll. It is the GM's, and also the acting player's unless `gm_only`."""

    choice: str
    label: str
    gm_only: bool = False
    # The member whose character it concerns, who has the choice whoever acted.
    seat: int | None = None
    # What it is one sort of, such as "Complication".
    group: str = ""

    def __str__(self) -> str:
        return f"{self.group}: {self.label}" if self.group else self.label


class Log:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.lines: list[LogLine] = []
        self.offers: list[Offer] = []
        # Offers to roll again, one for each kind of roll.
        self.rerolls: dict[str, Offer] = {}
        self._tallies: dict[Hashable, LogLine] = {}

    def tell(
        self,
        kind: LineKind,
        /,
        character: "Character | None" = None,
        actor: "Character | None" = None,
        **values: Any,
    ) -> LogLine:
        """The line is about `character` and done by `actor`, whom its template calls `who` and `by`.

        A line about a hidden character is the GM's alone. So is one about a foe, unless its kind is `plain`.
        """
        pop = values.pop
        rule, secret = pop("rule", kind.rule), pop("secret", kind.secret)
        tone, story, outcome = pop("tone", kind.tone), pop("story", kind.story), pop("outcome", "")
        for name, one in (("who", character), ("by", actor)):
            if one:
                values[name] = one.name
                secret = secret or one.hidden or (one.foe and not kind.plain)
        rule = self.campaign.ruleset.renumbered.get(rule, rule)
        line = LogLine(kind, frozen(values), self.campaign.clock, character, actor, rule, tone, story, secret)
        line.total, line.outcome = values.get("total"), outcome
        self.lines.append(line)
        return line

    def tally(
        self, kind: LineKind, key: Hashable, more: dict[str, int], at: int | None = None, **latest: Any
    ) -> None:
        """Keep one line for something that recurs. It adds up `more`, and has the `latest` other values.

        It is dated by its last addition, which is now unless `at` says when."""
        if line := self._tallies.get((kind, key)):
            latest.pop("character", None)
            line.fill(**latest, **{name: line.values[name] + added for name, added in more.items()})
        else:
            line = self._tallies[kind, key] = self.tell(kind, **latest, **more)  # type: ignore[arg-type]
        line.at = self.campaign.clock if at is None else at
