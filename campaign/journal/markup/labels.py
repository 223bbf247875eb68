"""The words with which GMs mark what players must not read. In doubt, a label is taken for such a mark."""

import re
from functools import lru_cache

from campaign.journal.markup.marks import SIGNS, SIGNS_BY_NAME, any_of
from campaign.words import fold

# Also joined to the next word, as in "gmnotes" and "Meisterwissen".
_GM = rf"{any_of('gm')}|{any_of('gm', 'title')}{any_of('notes', 'only', 'secret')}"
_SECRET = rf"{any_of('secret')}{any_of('notes')}?"
_FOR = rf"{any_of('for')} (?:{any_of('small', 'before')} )?"
_NOT = r"(?:not|never|(?:do|don|doesn) ?(?:not|t))"
_PHRASE = (
    rf"(?:{_GM}|referee|keeper|judge|narrator|warden)(?: s)?(?: eyes)? only|"
    rf"{_FOR}(?:{_GM})(?: s)? (?:{any_of('only')}|eyes)|{any_of('only')} {_FOR}(?:{_GM})|"
    rf"{any_of('no')} {_FOR}{any_of('players')}|"
    rf"{any_of('players')} {any_of('no')} {any_of('know')}|only the (?:{_GM}) knows|"
    r"(?:not (?:known|visible|shown) to|(?:hidden|hide|secret|keep) from|(?:unknown|unbeknownst) to) "
    r"(?:the )?(?:players?|pcs|party)|players? (?:keep out|stop (?:here|reading))|"
    rf"(?:players|pcs|party) (?:must |should )?{_NOT} (?:yet )?(?:know|read|see)|"
    rf"{_NOT} (?:share|show|tell|reveal|read)(?: this)? (?:with |to )?(?:the )?players"
)
_HEADING = (
    rf"{_NOT} (?:share|publish|reveal|read)|no (?:publish|share|players)|"
    r"(?:judge|narrator|warden|st)(?: s)? notes|"
    r"not (?:public|shared|yet known|(?:yet )?revealed)|(?:click|tap) to reveal|to be revealed|"
    r"eyes only|eye off|notes? to self|"
    r"behind the (?:screen|scenes|curtain)|really (?:going on|happen\w+)|^(?:the )?(?:real )?truth$|"
    r"^(?:notes? )?for me$|^(?:true|real) (?:identity|motives?|motivation|nature)$|"
    rf"^what they {_NOT} (?:yet )?know|^(?:the |plot )?twists?$|^(?:the )?real story$"
)

_word = re.compile(r"[^\W_]+")
_camel = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[GD]M)(?=[A-Z][a-z])")
_phrase = re.compile(rf"\b(?:{_PHRASE})\b")
_plain = re.compile(rf"\b(?:{_GM}|{_PHRASE}|{_HEADING})\b")
_secret = re.compile(rf"\b(?:{_SECRET})\b")
_mark = re.compile(rf"{_GM}|{_SECRET}|{any_of('hidden', 'unseen')}")
_unseen = re.compile(rf"^(?:\d+ )*{any_of('unseen')}\b|\b{any_of('unseen')}$")
_title, _cue = re.compile(any_of("title")), re.compile(any_of("notes", "only", "for"))
_filler = re.compile(any_of("small", "before", "notes", "only", "for", "players"))
_before, _draft = re.compile(any_of("before")), re.compile(rf"(?:(?:\d+|z+) )?{any_of('draft')}")
# A box's kind is the name of its icon, and this one draws 🔒. Anywhere else it is part of a door.
_padlock = re.compile(r"(?:lucide |pad)?lock(?:ed| keyhole)?")
_whole = re.compile(rf"(?:{_filler.pattern} ){{0,3}}(?:{_GM}|{_PHRASE}|{_HEADING})(?: notes?)?")
# Folded, these would be the French marks. Tags and capitals often lack their accents, so they stay in doubt.
_english = re.compile(r"\b(?:Cache|Reserve)s?\b(?!\u0301)")
_parts = re.compile(r"[()\[\]{}#/|,:–—]| - ")
_markup = re.compile(r"</?[a-zA-Z][^<>]{0,200}>|(?<=\])\([^()]{0,400}\)")


def words(label: str) -> str:
    """In lower case, with single spaces and no marks: "**GMNotes:**" gives "gm notes"."""
    return " ".join(_word.findall(fold(_camel.sub(" ", _markup.sub(" ", label)))))


@lru_cache(256)
def is_bare_mark(label: str) -> bool:
    """It says "secret" and no more, as do "GM notes" and "Hidden"."""
    said = words(label)
    if not said:
        return has_sign(label)
    if _english.search(label) or _before.fullmatch(said.split()[-1]):
        return False
    marks = [word for word in said.split() if not _filler.fullmatch(word)]
    has_cue = any(map(_cue.fullmatch, said.split()))
    are_marks = all(_mark.fullmatch(word) or (has_cue and _title.fullmatch(word)) for word in marks)
    return bool(marks and are_marks) or bool(_whole.fullmatch(said))


def has_sign(text: str) -> bool:
    return any(sign in text for sign in (*SIGNS, *SIGNS_BY_NAME))


def is_for_gm(label: str) -> bool:
    """It names the GM, or a part of it is a mark, as in "Odo (private)" and "status/secret"."""
    parts = _parts.split(_markup.sub(" ", label))
    return has_sign(label) or bool(_plain.search(words(label))) or any(map(is_bare_mark, parts))


def looks_secret(label: str) -> bool:
    """Also "Her dark secret", but not "Secretary"."""
    return is_for_gm(label) or bool(_secret.search(words(label)))


def tells_of_unseen(heading: str) -> bool:
    """As do "Hidden treasure" and "Tesoro oculto", but not "The Hidden Den"."""
    return bool(_unseen.search(words(heading))) and not _english.search(heading)


def heads_secret(heading: str) -> bool:
    return looks_secret(heading) or tells_of_unseen(heading)


def is_secret_kind(kind: str) -> bool:
    """Of a box: "gm-only" and "lock" are, and "tip" is not."""
    return looks_secret(kind) or bool(_padlock.fullmatch(words(kind)))


def is_draft(label: str) -> bool:
    """As are "_drafts", "status/wip" and "Odo (draft)", but not "Draft horses"."""
    return any(_draft.fullmatch(words(part)) for part in _parts.split(label))


def is_plain_mark(label: str) -> bool:
    """A bare mark that is no ordinary word too: "Secret", but not "Hide"."""
    return is_bare_mark(label) and any(one.search(words(label)) for one in (_plain, _secret))


def warns_off_players(text: str) -> bool:
    """For running text, where only a whole phrase counts."""
    return bool(_phrase.search(words(text)))
