"""What a list's rows say, which of them are bad, and which are new to a campaign."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from campaign.archive.pacing import giving_way
from campaign.archive.text import one_line
from campaign.calendar import Season
from campaign.journal import index
from campaign.journal.writing import LONGEST_NOTES, LONGEST_TEXT
from campaign.models import Member
from campaign.models.folded import key_of
from campaign.play.pipeline import locked
from campaign.refusal import Refusal
from campaign.words import count, fold, listing
from herbarium.lists.cells import HEADINGS, Record, read_sheet
from herbarium.models import Herb, Kind
from herbarium.shelves import poisons_for, save_herb

LONGEST = {
    "name": 80,
    "environment": 60,
    "poison": 80,
    "description": LONGEST_TEXT,
    "gm_notes": LONGEST_NOTES,
}
KINDS = {word: kind for kind in Kind.values for word in (kind, f"{kind} herb", f"{kind} herbs")}
SEASONS = {season: season for season in Season.values} | {"fall": Season.AUTUMN.value}
YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}
ALREADY_HERE = "Already here: this row is not used"
# How people fill a cell that does not apply.
NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null", "#n/a"}


@dataclass
class Line:
    row: int
    values: dict[str, Any]
    faults: list[str] = field(default_factory=list)
    # Why a sound row adds nothing.
    passed_over: str = ""
    poison_key: str = ""

    @classmethod
    def read(cls, record: Record) -> "Line":
        line = cls(record.row, {name: _tidied(name, record.cells.get(name, "")) for name in HEADINGS})
        line._check(record.surplus)
        return line

    @property
    def title(self) -> str:
        return f"Row {self.row}" + (f", {self.values['name'][:80]}" if self.values["name"] else "")

    @property
    def facts(self) -> str:
        values = self.values
        use = f"{values['kind']} for {values['poison']}" if values["poison"] else values["kind"]
        return ", ".join(
            filter(None, [use, values["environment"], values["season"], "hidden" * values["hidden"]])
        )

    @property
    def likeness(self) -> list[str]:
        return [fold(str(value)) for value in self.values.values()]

    def _check(self, surplus: str) -> None:
        values = self.values
        if surplus:
            self.faults.append(
                "It has more cells than headings. Put quotation marks round a cell that holds a comma."
            )
        self.faults += [f"It has no {HEADINGS[name][0]}." for name in ("name", "kind") if not values[name]]
        for name, most in LONGEST.items():
            if len(values[name]) > most:
                self.faults.append(f"{HEADINGS[name][0]} may have at most {most:,} characters.")
        self._choose("kind", KINDS, Kind.labels)
        self._choose("season", SEASONS, Season.labels)
        self._choose("hidden", YES_OR_NO, ["Yes", "No"])
        values["hidden"] = bool(values["hidden"])
        if values["kind"] == Kind.ANTITOXIN and not values["poison"]:
            self.faults.append("An antitoxin needs its Poison.")
        elif values["kind"] and values["kind"] != Kind.ANTITOXIN and values["poison"]:
            self.faults.append("Only an antitoxin has a Poison.")

    def _choose(self, name: str, meanings: Mapping[str, Any], offered: Iterable[Any]) -> None:
        typed = self.values[name]
        word = fold(typed).removesuffix(".")
        self.values[name] = meanings.get(word, "")
        if typed and word not in meanings:
            self.faults.append(
                f"{HEADINGS[name][0]} “{typed[:40]}” is not {listing(map(str, offered), 'or')}."
            )

    def suit(self, member: Member, poisons: dict[str, str]) -> None:
        """Check it against the campaign's ruleset, and the member's rank."""
        values, kinds = self.values, member.campaign.ruleset.herb_kinds
        if values["kind"] not in kinds:
            self.faults.append(f"Under this ruleset a herb is {listing(kinds, 'or')}.")
        if not member.is_gm and (values["hidden"] or values["gm_notes"]):
            self.faults.append("Only a GM can add a hidden herb or GM notes.")
        self.poison_key = values["poison"]
        if poisons and values["poison"]:
            self.poison_key = next(
                (k for k, name in poisons.items() if fold(name) == fold(values["poison"])), ""
            )
            if not self.poison_key:
                self.faults.append(
                    f"No poison is called “{values['poison']}”. There are {listing(poisons.values())}."
                )
            values["poison"] = poisons.get(self.poison_key, values["poison"])


def _tidied(name: str, cell: str) -> str:
    if name in ("description", "gm_notes"):
        return cell
    line = one_line(cell)
    return "" if name != "name" and line.casefold() in NOTHING else line


class Preview:
    """With no member, only the file itself is checked."""

    def __init__(self, text: str, member: Member | None) -> None:
        records, self.unread = read_sheet(text)
        if not records:
            raise Refusal("There are no herbs under the headings.")
        self.lines = [Line.read(record) for record in records]
        if member:
            self._compare_with_campaign(member)
        firsts: dict[str, Line] = {}
        for line in self.sound:
            first = firsts.setdefault(key_of(line.values["name"]), line)
            if first is not line and not line.passed_over:
                line.passed_over = f"Repeats row {first.row}"
                if line.likeness != first.likeness:
                    line.faults.append(f"Row {first.row} has the same name but different details.")

    def _compare_with_campaign(self, member: Member) -> None:
        poisons = poisons_for(member)
        known = set(Herb.objects.visible_to(member).values_list("folded", flat=True))
        for line in self.lines:
            if key_of(line.values["name"]) in known:
                line.passed_over = ALREADY_HERE
            elif not line.faults:
                line.suit(member, poisons)

    @property
    def faulty(self) -> list[Line]:
        return [line for line in self.lines if line.faults]

    @property
    def sound(self) -> list[Line]:
        return [line for line in self.lines if not line.faults]

    @property
    def new(self) -> list[Line]:
        return [line for line in self.sound if not line.passed_over]

    @property
    def summary(self) -> str:
        old = len(self.sound) - len(self.new)
        parts = [count(len(self.new), "new herb"), f"{old} already listed" * bool(old)]
        return f"{listing(filter(None, [*parts, count(len(self.faulty), 'bad row') * bool(self.faulty)]))}."


def add_herbs(text: str, member: Member) -> Preview:
    """The new herbs among the sound rows, one at a time so that play goes on."""
    preview = Preview(text, member)
    for line in giving_way(preview.new):
        index.read_ahead(Herb(), line.values)
        with locked(member):
            # The same list may have been sent twice at once.
            if Herb.objects.visible_to(member).filter(folded=key_of(line.values["name"])).exists():
                line.passed_over = ALREADY_HERE
            else:
                save_herb(member, None, **line.values | {"poison": line.poison_key})
    return preview
