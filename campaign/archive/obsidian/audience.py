"""What says that a whole note is not for players: a property, a field in its text, or where it is kept."""

import re
from collections.abc import Collection, Iterator

from campaign.journal.markup import labels
from campaign.journal.markup.marks import any_of

_YES, _NO = re.compile(any_of("yes")), re.compile(rf"{any_of('no')}|false|n|off|0|none|admins?|self")
_EVERYONE = re.compile(
    rf"(?:all )?{any_of('yes', 'players', 'shown')}|every(?:one|body)|all|open|observer|members|player facing"
)
_PLAYERS = rf"(?:{any_of('players')}|pc)"
_TICKS, _CROSSES = set("✅✔✓☑"), set("❌✗✘🚫⛔")
# Names of properties, by what their value must be for players to read on.
_AUDIENCE = re.compile(
    r"(?:dg |quartz )?publish(?:ed)?|visibility|audience|privacy|readers|permissions?|"
    r"(?:visible|shared?|publish) (?:to|with|for)"
)
_SHOWS = re.compile(
    rf"(?:(?:is|dg|{_PLAYERS}) )?(?:{any_of('shown')}|"
    rf"facing|safe|access|can see|knows?)(?: (?:to|with|by))?(?: {_PLAYERS})?|(?:{any_of('for')} )?{_PLAYERS}"
)
_HIDES = re.compile(
    rf"(?:is |dg )?(?:{any_of('draft')}|unlisted|hide|exclude|ignore)|"
    r"exclude (?:from )?publish|password|encrypt(?:ed)?"
)
_SORTS = re.compile(
    r"access(?: level)?|for|scope|status|state|type|kind|category|categories|css ?class(?:es)?|"
    r"classification|view|secrecy|level|owner|icon|sticker|typ|tipo|statut|estado|тип|статус"
)
# "- **Visibility:** Private", as Kanka writes it, "publish:: false", and a row of a table.
_FIELD = re.compile(r"^[ \t>|*_+%\[(-]{0,12}(\w[\w '-]{0,30}?)[*_ ]{0,4}(?:::?|\|)(.{1,80})$", re.MULTILINE)
DRAFT = "It is marked or filed as a draft."


def hides_note(name: str, values: list[str], is_property: bool = True) -> bool:
    is_mark, name, said = labels.is_for_gm(name), labels.words(name), set(map(labels.words, values))
    values = [value.strip(" \ufe0f") for value in values]
    if not said:
        return False
    is_yes = any(map(_YES.fullmatch, said)) or bool(_TICKS.intersection(values))
    if is_mark and is_yes:
        return True
    if name == "ownership":
        return bool(said & {"default 0", "none"})  # Foundry's, where 0 is no access.
    if _HIDES.fullmatch(name):
        return is_yes or (is_property and not all(map(_NO.fullmatch, said)))
    if _AUDIENCE.fullmatch(name) or _SHOWS.fullmatch(name):
        if is_yes or any(map(_EVERYONE.fullmatch, said)):
            return False
        # In the text, "Visibility: poor" is the weather. A date says when it was published.
        is_unknown = is_property and bool(_AUDIENCE.fullmatch(name)) and not min(said)[:4].isdigit()
        is_no = any(map(_NO.fullmatch, said)) or bool(_CROSSES.intersection(values))
        return is_unknown or is_no or any(map(labels.is_for_gm, values))
    return bool(_SORTS.fullmatch(name)) and any(
        labels.is_bare_mark(value) or labels.is_draft(value) for value in values
    )


def doubts_from_fields(text: str) -> Iterator[str]:
    if any(hides_note(name, [value], is_property=False) for name, value in _FIELD.findall(text)):
        yield "A line of it says that it is not for players."


def doubts_from_tags(tags: Collection[str]) -> Iterator[str]:
    if any(map(labels.is_for_gm, tags)):
        yield "A tag marks it as secret."
    if any(map(labels.is_draft, tags)):
        yield DRAFT


def doubts_from_names(*names: str) -> Iterator[str]:
    if any(map(_is_secret_name, names)):
        yield "Its name marks it as secret."
    if any(labels.is_draft(part) for name in names for part in (name, _ending(name))):
        yield DRAFT


def doubts_from_path(path: str, root: str) -> Iterator[str]:
    """`root` is the folder that holds the whole vault, whose name may well be "Secrets of the Fen"."""
    *folders, _ = path.removeprefix(root).split("/")
    # A folder holds notes, so "Meister" there says as much as "notes of Meister".
    if labels.is_for_gm(root) or any(labels.looks_secret(f"{one}/notes of {one}") for one in folders):
        yield "Its folder is named for the GM or for secrets."
    if any(map(labels.is_draft, [root, *folders])):
        yield DRAFT


def is_secret_file(path: str) -> bool:
    """By its name, as "map-gm.png" is, or by a folder."""
    return any(map(_is_secret_name, re.sub(r"\.\w+$", "", path).split("/")))


def _is_secret_name(name: str) -> bool:
    return labels.looks_secret(name) or labels.is_bare_mark(_ending(name))


def _ending(name: str) -> str:
    """As "private" is of "Odo.private" and "Odo_private"."""
    return re.split(r"[._](?=\w)", name)[-1]
