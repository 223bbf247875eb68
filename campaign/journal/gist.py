"""What the index keeps of a text. A migration uses this, so it reads no model."""

import re
from functools import lru_cache
from typing import NamedTuple

from django.utils.text import Truncator

from campaign.journal.markup import Text
from campaign.journal.markup.tasks import TickBox
from campaign.journal.search.snippets import fold_letters
from campaign.journal.secrets.secret_links import Veiled

SUMMARY = 180


class Gist(NamedTuple):
    plain: str
    opening: str
    folded: str
    links: set[str]
    figures: set[str]
    is_too_intricate: bool
    tasks: list[TickBox]


@lru_cache(16)
def gist_of(markdown: str) -> Gist:
    text = Text(markdown)
    # A link in code is plain text, and would give its target away in a summary or a search.
    plain, run_on = (Veiled(one, lambda link: link.words).text for one in (text.plain, text.run_on))
    opening, folded = run_on[: 2 * SUMMARY], fold_letters(plain)
    return Gist(plain, opening, folded, text.links, text.figures, text.is_too_intricate, text.tasks)


def summary_of(text: Gist) -> str:
    """It ends with a whole word, unless words are very long."""
    cut = Truncator(text.opening).chars(SUMMARY)
    return cut if cut == text.opening else re.sub(r"\s\S{0,20}…$", " …", cut)
