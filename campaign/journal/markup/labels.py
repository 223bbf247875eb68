"""The words with which GMs mark what players must not read. In doubt, a label is taken for such a mark."""

import re
from functools import lru_cache

from campaign.words import fold

_GM = r"gms?|dms?|[gd] m|(?:game|dungeon) ?masters?|[gd]m(?:only|notes?|secrets?|info)|mj|spielleiter"
_SECRET = r"secrets?|spoilers?|secret[oa]s?|segredos?|segret[oi]|geheim|geheimnis(?:se)?"
# These are also ordinary words, as in Hidden Valley or The Lighthouse Keeper.
_WEAK = (
    r"hidden|hide|private|confidential|classified|restricted|unrevealed|unpublished|undiscovered|"
    r"nopublish|noshare|excluded?|referees?|keepers?|storytellers?|loremasters?|sl|prep"
)
_FILLER = (
    r"s|z+|a|an|the|my|me|for|from|of|to|and|is|keep|top|only|eyes|notes?|info|information|stuff|section|"
    r"text|content|block|details?|lore|plots?|plans?|agendas?|motives?|motivations?|truths?|goals?|identity|"
    r"history|background|backstory|knowledge|players?|files?|pages?|folder|session|campaign|start|begin|\d+"
)
_NOT = r"(?:not|never|(?:do|don|doesn) ?(?:not|t))"
_PHRASE = (
    rf"(?:{_GM}|referee|keeper|judge|narrator|warden)(?: s)?(?: eyes)? only|"
    rf"(?:only )?for (?:the )?(?:{_GM})(?: s)? (?:only|eyes)|"
    r"(?:not (?:for|known to|visible to|shown to)|(?:hidden|hide|secret|keep) from|unknown to) "
    r"(?:the )?(?:players?|pcs|party)|players? keep out|"
    rf"(?:players|pcs|party) (?:must |should )?{_NOT} (?:yet )?(?:know|read|see)|"
    rf"{_NOT} (?:share|show|tell|reveal|read)(?: this)? (?:with |to )?(?:the )?players"
)
_HEADING = (
    rf"{_NOT} (?:share|publish|reveal|read)|no (?:publish|share|players)|"
    r"(?:judge|narrator|warden|st)(?: s)? notes|"
    r"not (?:public|shared|(?:yet )?revealed)|"
    r"behind the (?:screen|scenes|curtain)|really (?:going on|happen\w+)|^(?:the )?(?:real )?truth$|"
    r"^(?:notes? )?for me$|^(?:true|real) (?:identity|motives?|motivation)$|^(?:the |plot )twists?$|^twists?$"
)

_word = re.compile(r"[^\W_]+")
_camel = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[GD]M)(?=[A-Z][a-z])")
_phrase = re.compile(rf"\b(?:{_PHRASE})\b")
_plain = re.compile(rf"\b(?:{_GM}|{_PHRASE}|{_HEADING})\b")
_secret = re.compile(rf"\b(?:{_SECRET})\b")
_mark, _filler = re.compile(rf"{_GM}|{_SECRET}|{_WEAK}"), re.compile(_FILLER)
_parts = re.compile(r"[()\[\]{}#/|,:–—]| - ")
_markup = re.compile(r"</?[a-zA-Z][^<>]{0,200}>|(?<=\])\([^()]{0,400}\)")


def words(label: str) -> str:
    """In lower case, with single spaces and no marks: "**GMNotes:**" gives "gm notes"."""
    return " ".join(_word.findall(fold(_camel.sub(" ", _markup.sub(" ", label)))))


@lru_cache(256)
def is_bare_mark(label: str) -> bool:
    """It says "secret" and no more, as do "GM notes" and "Hidden"."""
    said = words(label)
    marks = [word for word in said.split() if not _filler.fullmatch(word)]
    whole = re.fullmatch(rf"(?:for )?(?:the )?(?:{_GM}|{_PHRASE}|{_HEADING})(?: notes?)?", said)
    return bool(whole or (marks and all(map(_mark.fullmatch, marks))))


def is_for_gm(label: str) -> bool:
    """It names the GM, or a part of it is a mark, as in "Odo (private)" and "status/secret"."""
    parts = _parts.split(_markup.sub(" ", label))
    return "🔒" in label or bool(_plain.search(words(label))) or any(map(is_bare_mark, parts))


def looks_secret(label: str) -> bool:
    """Also "Her dark secret", but not "Secretary"."""
    return is_for_gm(label) or bool(_secret.search(words(label)))


def warns_off_players(text: str) -> bool:
    """For running text, where only a whole phrase counts."""
    return bool(_phrase.search(words(text)))
