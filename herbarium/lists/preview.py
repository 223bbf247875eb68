"""What a list's rows say, which of them are bad, and which are new to a campaign."""

from collections import Counter
from collections.abc import Mapping
from hashlib import sha256

from campaign.forms.text import one_line
from campaign.journal import index
from campaign.models import Member
from campaign.models.folded import key_of
from campaign.models.pacing import giving_way
from campaign.play.pipeline import locked
from campaign.words import count, listing
from herbarium.lists.cells import read_sheet
from herbarium.lists.guesses import KEPT, KINDS, LEFT_OUT, fields_meant, kind_meant, word
from herbarium.lists.listed_herb import NOTHING, ListedHerb, cells_of
from herbarium.models import Herb, Kind
from herbarium.topics import poisons_for, save_herb

ALREADY_HERE = "Already here: this row is not used"
MEANINGS = {
    "name": "Name",
    "kind": "Type",
    "environment": "Environment",
    "season": "Season",
    "poison": "Antitoxin for",
    "description": "Description",
    KEPT: "Keep as text",
    "gm_notes": "GM notes",
    "hidden": "Yes hides it",
    "shown": "No hides it",
    LEFT_OUT: "Leave out",
}
ONE_EACH = ("name", "kind", "season", "poison")


def column_key(index: int) -> str:
    return f"column_{index}"


def type_key(typed: str) -> str:
    return f"type_{sha256(word(typed).encode()).hexdigest()[:12]}"


class ImportPreview:
    """`said` has the user's answers, which replace guesses. With no member, only the file is checked."""

    def __init__(self, text: str, member: Member | None, said: Mapping[str, str] | None = None) -> None:
        said = said or {}
        self.sheet = sheet = read_sheet(text, {"yes": True, "no": False}.get(said.get("headed", "")))
        self.columns = [sheet.column(index) for index in range(len(sheet.headings))]
        self.fields = [
            answer if (answer := said.get(column_key(index), "")) in MEANINGS else guess
            for index, guess in enumerate(fields_meant(sheet.headings, self.columns))
        ]
        kinds = member.campaign.ruleset.herb_kinds if member else Kind.values
        # Each type that is not one of ours, as first written, with the kind that it means.
        self.types: dict[str, str] = {}
        for typed in self._unknown_types():
            kind = said.get(type_key(typed), kind_meant(typed))
            self.types[typed] = kind if kind in kinds else ""
        self.lines = [] if self.muddle else self._gather()
        meant = {word(typed): kind for typed, kind in self.types.items()}
        poisons = poisons_for(member) if member else {}
        for line in self.lines:
            line.read(meant, poisons)
        if member:
            self._compare_with_campaign(member)

    @property
    def muddle(self) -> str:
        """Why no row can be read with the columns as they are."""
        if "name" not in self.fields:
            return "No column is the herb’s Name."
        doubled = [MEANINGS[name] for name in ONE_EACH if self.fields.count(name) > 1]
        return f"Only one column can be “{doubled[0]}”." if doubled else ""

    def _unknown_types(self) -> list[str]:
        """The commonest first."""
        cells = self.columns[self.fields.index("kind")] if "kind" in self.fields else []
        written = {word(cell): cell for cell in reversed(cells)}
        words = Counter(map(word, cells)).most_common()
        return [written[one] for one, _ in words if one not in KINDS and one not in NOTHING]

    def _gather(self) -> list[ListedHerb]:
        lines: dict[str | int, ListedHerb] = {}
        for row, texts, _ in self.sheet.records:
            name = one_line(texts[self.fields.index("name")])
            if cells := cells_of(texts, self.fields, self.sheet.headings):
                lines.setdefault(key_of(name) or row, ListedHerb(row, name)).cells += cells
        return list(lines.values())

    def _compare_with_campaign(self, member: Member) -> None:
        known = set(Herb.objects.visible_to(member).values_list("folded", flat=True))
        for line in self.lines:
            if key_of(line.name) in known:
                line.passed_over = ALREADY_HERE
            elif not member.is_gm and (line.values["hidden"] or line.values["gm_notes"]):
                line.faults.append("Only a GM can add a hidden herb or GM notes.")

    @property
    def faulty(self) -> list[ListedHerb]:
        return [line for line in self.lines if line.faults]

    @property
    def sound(self) -> list[ListedHerb]:
        return [line for line in self.lines if not line.faults]

    @property
    def new(self) -> list[ListedHerb]:
        return [line for line in self.sound if not line.passed_over]

    @property
    def kindless(self) -> int:
        return sum(not line.values["kind"] for line in self.new)

    @property
    def summary(self) -> str:
        old = len(self.sound) - len(self.new)
        parts = [count(len(self.new), "new herb"), f"{old} already listed" * bool(old)]
        return f"{listing(filter(None, [*parts, count(len(self.faulty), 'bad row') * bool(self.faulty)]))}."

    def add_herbs(self, member: Member) -> None:
        """The new herbs among the sound rows, one at a time so that play goes on."""
        for line in giving_way(self.new):
            index.read_ahead(Herb(), line.values)
            with locked(member):
                # The same list may have been sent twice at once.
                if Herb.objects.visible_to(member).filter(folded=key_of(line.name)).exists():
                    line.passed_over = ALREADY_HERE
                else:
                    save_herb(member, None, **line.values)
