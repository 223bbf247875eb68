"""One herb, gathered from the rows that bear its name. What fits no field stays in its text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaign.forms.text import one_line
from campaign.journal.saving import LONGEST_NOTES, LONGEST_TEXT
from campaign.journal.secrets.secret_boxes import move_to_notes
from campaign.words import fold
from herbarium.lists.guesses import (
    AUDIENCES,
    HEADINGS,
    KEPT,
    KINDS,
    LEFT_OUT,
    SEASONS,
    TEXTS,
    YES_OR_NO,
    field_headed,
    word,
)
from herbarium.models import Kind
from herbarium.models.herb import LONGEST_PLACE, MOST_PLACES

LONGEST_NAME = 80
LONGEST = {"name": LONGEST_NAME, "description": LONGEST_TEXT, "gm_notes": LONGEST_NOTES}
# How people fill a cell that does not apply.
DASHES = {"", "-", "–", "—"}
NOTHING = DASHES | {"n/a", "na", "none", "null", "#n/a"}


class Cell(NamedTuple):
    field: str
    heading: str
    text: str

    @property
    def paragraph(self) -> str:
        heading = self.heading.strip("*: ")
        is_bare = not heading or (self.field in TEXTS and field_headed(heading) == self.field)
        return self.text if is_bare else f"**{heading}:** {self.text}"


def cells_of(texts: Sequence[str], fields: Sequence[str], headings: Sequence[str]) -> list[Cell]:
    cells = [Cell(*parts) for parts in zip(fields, headings, texts, strict=False)]
    if extra := len(texts) - len(fields):
        surplus = ", ".join(filter(None, texts[len(fields) :]))
        if cells[-1].field in (*TEXTS, KEPT):
            cells[-1] = cells[-1]._replace(text=", ".join(filter(None, [cells[-1].text, surplus])))
        else:
            cells.append(Cell("gm_notes" if fields[-1] == "hidden" else KEPT, "", surplus))
        if "gm_notes" in fields:
            # A stray comma may have pushed part of a secret into any later column.
            first = fields.index("gm_notes")
            cells[first:] = [
                cell if cell.field in ("name", "hidden", "shown") else cell._replace(field="gm_notes")
                for cell in cells[first:]
            ]
        # It may also have pushed on the word that hides the herb.
        cells += [
            Cell(name, headings[index], text)
            for index, name in enumerate(fields)
            if name in ("hidden", "shown")
            for text in texts[index + 1 : index + 1 + extra]
            if word(text) in YES_OR_NO | AUDIENCES
        ]
    return [
        cell
        for cell in cells
        if cell.field != LEFT_OUT
        and cell.text.casefold() not in (DASHES if cell.field in (*TEXTS, KEPT, "name") else NOTHING)
    ]


def _flat(text: str) -> str:
    return text.replace("**", "").replace("\n\n", " · ")


@dataclass
class ListedHerb:
    row: int
    name: str
    cells: list[Cell] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    remark: str = ""
    # Why a sound row adds nothing.
    passed_over: str = ""
    poison_name: str = ""

    @property
    def title(self) -> str:
        return f"Row {self.row}" + (f", {self.name[:LONGEST_NAME]}" if self.name else "")

    @property
    def facts(self) -> str:
        values = self.values
        use = f"{values['kind']} for {self.poison_name}" if self.poison_name else values["kind"] or "no kind"
        return ", ".join(
            filter(None, [use, values["environment"], values["season"], "hidden" * values["hidden"]])
        )

    @property
    def excerpt(self) -> str:
        return _flat(self.values["description"])

    @property
    def secret_excerpt(self) -> str:
        return _flat(self.values["gm_notes"])

    def read(self, types: Mapping[str, str], poisons: Mapping[str, str]) -> None:
        """`types` has the kind meant by each word that is not one of ours."""
        self._used: set[Cell] = set(self._of("name"))
        kind, poison = self._use(types, poisons)
        self.values = {"name": self.name, "kind": kind, "poison": poison, "hidden": self._hidden()}
        self.values |= {"environment": self._places(), "season": self._season()}
        left = sorted((c for c in self.cells if c not in self._used), key=lambda c: c.field not in TEXTS)
        for name, is_secret in (("description", False), ("gm_notes", True)):
            cells = (cell for cell in left if (cell.field in ("gm_notes", "hidden", "shown")) == is_secret)
            self.values[name] = "\n\n".join(dict.fromkeys(cell.paragraph for cell in cells))
        texts = move_to_notes(self.values["description"], self.values["gm_notes"])
        self.values["description"], self.values["gm_notes"] = texts
        if not self.name:
            self.faults.append("It has no Name.")
        for name, most in LONGEST.items():
            if len(self.values[name]) > most:
                self.faults.append(f"{HEADINGS[name][0]} may have at most {most:,} characters.")

    def _of(self, *fields: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.field in fields]

    def _use(self, types: Mapping[str, str], poisons: Mapping[str, str]) -> tuple[str, str]:
        meant = (KINDS.get(word(cell.text)) or types.get(word(cell.text)) for cell in self._of("kind"))
        kind, poison = next(filter(None, meant), ""), ""
        if kind == Kind.ANTITOXIN and not (poison := self._poison(poisons)):
            self.remark = "An antitoxin needs a poison of this campaign, so it has no kind yet."
            return "", ""
        self._used.update(cell for cell in self._of("kind") if KINDS.get(word(cell.text)) == kind)
        return kind, poison

    def _poison(self, poisons: Mapping[str, str]) -> str:
        """Its key; or its name, where the ruleset has no poisons."""
        keys = {fold(name): key for key, name in poisons.items()}
        for cell in self._of("poison"):
            name = one_line(cell.text)
            if key := keys.get(fold(name)) if poisons else len(name) <= LONGEST_NAME and name:
                self._used.update(one for one in self._of("poison") if word(one.text) == word(cell.text))
                self.poison_name = poisons.get(key, name)
                return key
        return ""

    def _hidden(self) -> bool:
        """A word that cannot be read hides the herb."""
        hidden = False
        for cell in self._of("hidden", "shown"):
            said = word(cell.text)
            shown = YES_OR_NO[said] == (cell.field == "shown") if said in YES_OR_NO else AUDIENCES.get(said)
            hidden |= not shown
            if shown is not None:
                self._used.add(cell)
        return hidden

    def _places(self) -> str:
        places: dict[str, str] = {}
        for cell in self._of("environment"):
            # Commas within brackets divide nothing, and such a remark is no name for a place.
            bare = re.sub(r"\([^()]*\)", "", cell.text)
            names = list(filter(None, map(one_line, re.split(r"[,;/|\n]", bare))))
            fitting = [name for name in names if len(name) <= LONGEST_PLACE][:MOST_PLACES]
            for name in fitting:
                if len(places) < MOST_PLACES:
                    places.setdefault(fold(name), name)
            if bare == cell.text and all(fold(name) in places for name in names):
                self._used.add(cell)
        return ", ".join(places.values())

    def _season(self) -> str:
        seasons = {SEASONS.get(word(cell.text), "") for cell in self._of("season")}
        if len(seasons) != 1 or "" in seasons:
            return ""
        self._used.update(self._of("season"))
        return seasons.pop()
