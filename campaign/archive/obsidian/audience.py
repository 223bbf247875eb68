"""What says that a whole note is not for players: a property, a field in its text, or where it is kept."""

import re
from collections.abc import Iterator

from campaign.journal.markup import labels

_YES, _NO = {"true", "yes", "y", "on", "1", "x"}, {"false", "no", "n", "off", "0", "none", "never", "not yet"}
_EVERYONE = _YES | {"everyone", "everybody", "all", "public", "player", "players", "party", "pcs", "shared"}
_EVERYONE |= {"visible", "open", "observer", "published", "members", "all players", "player facing"}
_PLAYERS = r"(?:players?|pcs?|party)"
# Names of properties, by what their value must be for players to read on.
_AUDIENCE = re.compile(
    r"(?:dg |quartz )?publish(?:ed)?|visibility|audience|privacy|readers|permissions?|"
    r"(?:visible|shared?|publish) (?:to|with|for)"
)
_SHOWS = re.compile(
    rf"(?:(?:is|dg|{_PLAYERS}) )?(?:publish(?:ed|able)?|public|shared?|visible|show|revealed|known|"
    rf"discovered|facing|safe|access|can see|knows?)(?: (?:to|with|by))?(?: {_PLAYERS})?|(?:for )?{_PLAYERS}"
)
_HIDES = re.compile(r"(?:is |dg )?(?:draft|unlisted|hide|exclude|ignore)|exclude (?:from )?publish|password")
_SORTS = re.compile(
    r"access(?: level)?|for|scope|status|state|type|kind|category|categories|css ?class(?:es)?|"
    r"classification|view|secrecy|level|owner"
)
# "- **Visibility:** Private", as Kanka writes it, "publish:: false", and a row of a table.
_FIELD = re.compile(r"^[ \t>|*_+%\[(-]{0,12}(\w[\w '-]{0,30}?)[*_ ]{0,4}(?:::?|\|)(.{1,80})$", re.MULTILINE)


def hides_note(name: str, values: list[str], is_property: bool = True) -> bool:
    name, said = labels.words(name), {labels.words(value) for value in values}
    if not said:
        return False
    if labels.is_for_gm(name) and said & _YES:
        return True
    if _HIDES.fullmatch(name):
        return bool(said & _YES) or (is_property and not said <= _NO)
    if _AUDIENCE.fullmatch(name) or _SHOWS.fullmatch(name):
        if said & _EVERYONE:
            return False
        # In the text, "Visibility: poor" is the weather. A date says when it was published.
        is_unknown = is_property and bool(_AUDIENCE.fullmatch(name)) and not min(said)[:4].isdigit()
        return (
            is_unknown or bool(said & (_NO | {"admin", "admins", "self"})) or any(map(labels.is_for_gm, said))
        )
    return (bool(_SORTS.fullmatch(name)) and any(map(labels.is_bare_mark, values))) or (name, said) == (
        "status",
        {"draft"},
    )


def doubts_from_fields(text: str) -> Iterator[str]:
    if any(hides_note(name, [value], is_property=False) for name, value in _FIELD.findall(text)):
        yield "A line of it says that it is not for players."


def doubts_from_path(path: str, root: str) -> Iterator[str]:
    """`root` is the folder that holds the whole vault, whose name may well be "Secrets of the Fen"."""
    *folders, _ = path.removeprefix(root).split("/")
    if labels.is_for_gm(root) or any(map(labels.looks_secret, folders)):
        yield "Its folder is named for the GM or for secrets."
