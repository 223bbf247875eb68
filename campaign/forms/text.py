import json
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from campaign.refusal import Refusal
from campaign.words import fold

# Invisible, but part of the spelling of Persian words and of some emoji.
JOINERS = "\u200c\u200d"


class NotUnicode(Refusal):
    pass


def _decoded(data: bytes, code_page: str) -> str:
    """Someone who has saved their file anew as UTF-8 may well name their computer too."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        if not code_page:
            raise
        return data.decode(code_page)


def as_text(data: bytes, advice: str, code_page: str = "") -> str:
    """A user's file, with plain line ends: in any form of Unicode, or else in the `code_page` they named.

    Nothing in a file tells one old code page from another, and a guess would garble names without a word.
    """
    try:
        text = _decoded(data, code_page)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise NotUnicode(f"It is not {code_page or 'UTF-8'} text (see line {line}). {advice}") from None
    if "\0" in text:
        raise Refusal(f"It holds NUL characters, so it is not plain UTF-8 text. {advice}")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def one_line(text: str) -> str:
    """Single spaces, and no character that a terminal would obey or a database refuse."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in spaced if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return "".join(kept).strip(f" {JOINERS}")


def numbered_if_taken(name: str, others: Iterable[str]) -> str:
    """With a number after it, if it could be taken for one of the others."""
    taken = set(map(fold, others))
    numbered = (f"{name[:70]} ({number})" for number in count(2))
    return next(one for one in chain([name], numbered) if fold(one) not in taken)
