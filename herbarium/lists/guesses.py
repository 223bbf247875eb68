"""What a list's headings and words most likely mean."""

import re
from collections.abc import Container, Sequence

from campaign.journal.markup import labels
from campaign.time.calendar import Season
from campaign.words import fold
from herbarium.models import Kind

# Each field's heading, then others that mean the same. Of two in one list, the earlier here wins.
HEADINGS = {
    "name": ("Name", "Common name", "Herb", "Plant", "Item", "Ingredient", "Reagent", "Flora", "Title"),
    "kind": ("Type", "Kind", "Category", "Class", "Effect type"),
    "environment": (
        *("Environment", "Habitat", "Terrain", "Biome", "Locale", "Found in", "Grows in", "Where found"),
        *("Location", "Found", "Where", "Place", "Area", "Region", "Climate"),
    ),
    "season": ("Season", "Harvest season", "Growing season", "Time of year"),
    "poison": ("Poison", "Antitoxin for", "Antidote for", "Antidote to"),
    "description": ("Notes", "Description", "Desc", "Text", "Details"),
    "gm_notes": ("GM notes", "GM's notes", "DM notes", "DM's notes"),
    "hidden": ("Hidden", "GM only", "DM only", "Secret", "Private"),
    "shown": (
        "Known",
        "Known to players",
        "Players know",
        "Public",
        "Visible",
        "Visibility",
        "Revealed",
        "Discovered",
    ),
}
TEXTS = ("description", "gm_notes")
# For a column that is none of those.
KEPT, LEFT_OUT = "kept", "left_out"
# Beside the marks of any text: a column is headed in so few words that these count anywhere in them.
SECRET = re.compile(
    r"\b(lore ?masters?|keepers?|referees?|narrators?|storytellers?"
    r"|secretly|hid(e|den)|private|confidential|truth|twists?|true|real|actual(ly)?|unknown"
    r"|(not|dont|never|no) (\w+ )?(players?|pcs?|share|show|tell|read|reveal|know))\b"
)

KINDS = {word: kind for kind in Kind.values for word in (kind, f"{kind}s", f"{kind} herb", f"{kind} herbs")}
SEASONS = {season: season for season in Season.values} | {"fall": Season.AUTUMN.value}
YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}
AUDIENCES = {
    **dict.fromkeys(("hidden", "secret", "private", "gm", "dm", "gm only", "dm only"), False),
    **dict.fromkeys(("public", "known", "visible", "everyone", "players", "all"), True),
}
# The first that fits wins, so that a "blood poison" stops no bleeding.
KIND_HINTS = {
    r"anti.?(tox|dot|ven|poison)|(poison|venom) (cure|remedy)|cures? (poison|venom)": Kind.ANTITOXIN,
    r"poison|toxi|venom|thinn": "",
    r"clot(?!h)|blood|bleed|circulat|styptic|coagul|ha?emost|stanch|staunch": Kind.CLOTTING,
    r"mend|bone|muscle|fracture|sprain|repair|heal|injur": Kind.MENDING,
    r"rejuv|stimul|reviv|restorat|invigor|energ|stamina|fatigue": Kind.REJUVENATING,
    r"special|magic|enchant": Kind.SPECIAL,
}


def word(cell: str) -> str:
    return fold(cell[:200]).removesuffix(".")


def _plain(heading: str) -> str:
    """What "Herb names (common)" and "name" share."""
    letters = re.sub(r"\(.*?\)|[\W_]", "", fold(heading[:80])).removesuffix("s")
    return re.sub(r"^(herb|plant|item|ingredient)s?(?=.)|of(the)?(herb|plant)$", "", letters)


_FIELDS = {_plain(text): (name, rank) for name, texts in HEADINGS.items() for rank, text in enumerate(texts)}


def field_headed(heading: str) -> str:
    return _FIELDS.get(_plain(heading), ("", 0))[0]


def are_headings(cells: Sequence[str]) -> bool:
    fields = set(map(field_headed, cells)) - {""}
    return ("name" in fields or len(fields) > 1) and not any(word(c) in KINDS | SEASONS for c in cells)


def is_a_value(cell: str) -> bool:
    return word(cell) in KINDS | SEASONS or cell[:1].isdigit() or cell.endswith(".")


def looks_secret(heading: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[GD]M)(?=[A-Z])|[_-]", " ", heading)
    return labels.looks_secret(heading) or bool(SECRET.search(re.sub(r"(?<=\b\w)\.|'", "", fold(spaced))))


def kind_meant(typed: str) -> str:
    hints = (str(kind) for hint, kind in KIND_HINTS.items() if re.search(rf"\b({hint})", word(typed)))
    return KINDS.get(word(typed)) or next(hints, "")


def _mostly(cells: Sequence[str], words: Container[str]) -> bool:
    return 2 * sum(word(cell) in words for cell in cells) > len(cells)


def _claim(heading: str, cells: Sequence[str]) -> tuple[str, int]:
    """The field that a column would be, and its rank among others that would."""
    field, rank = _FIELDS.get(_plain(heading), (KEPT, 99))
    if field != "shown" and looks_secret(heading):
        is_yes_or_no = not cells or _mostly(cells, YES_OR_NO | AUDIENCES)
        is_flag = is_yes_or_no and (field == "hidden" or (bool(cells) and _hides(heading)))
        return "hidden" if is_flag else "gm_notes", rank
    if field == "shown" and not _mostly(cells, YES_OR_NO | AUDIENCES):
        return KEPT, rank
    if field in (KEPT, "kind") and _mostly(cells, KINDS):
        return "kind", -1 - (field == "kind")
    if field == KEPT and _mostly(cells, SEASONS):
        return "season", rank
    return field, rank


def _hides(heading: str) -> bool:
    return bool(re.search("hid|secret|private|only|unknown", fold(heading)))


def fields_meant(headings: Sequence[str], columns: Sequence[Sequence[str]]) -> list[str]:
    """A meaning for each column."""
    claims = [_claim(heading, cells) for heading, cells in zip(headings, columns, strict=True)]
    fields = [KEPT] * len(claims)
    for index, (field, _) in sorted(enumerate(claims), key=lambda claim: claim[1][1]):
        if field in (*TEXTS, "hidden", "shown") or field not in fields:
            fields[index] = field
    if "name" not in fields:
        free = [
            i for i, field in enumerate(fields) if field == KEPT and any(c[0].isalpha() for c in columns[i])
        ]
        free.sort(key=lambda index: "name" not in fold(headings[index]))
        if free:
            fields[free[0]] = "name"
    return fields
