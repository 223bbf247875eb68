"""Taking a slip back: what is hidden again leaves the history too, for those who may no longer read it."""

import re
from difflib import get_close_matches
from typing import Any

from campaign.journal.models import Topic, Visibility
from campaign.journal.secrets.secret_boxes import revealed_in, without
from campaign.journal.topic_types import NOTES, Audience, Values

# A note with fewer letters than this may be part of any sentence by chance, so only a whole line counts.
TELLING = 12
# Comparing lines for likeness is slow, and is for the few that were touched up while they were in the open.
MOST_COMPARED = 2000


def narrow(topic: Topic, audience: Audience) -> None:
    """Keep past versions, names and GMs' comments of `topic` to `audience`, even if it is shared again."""
    visibility, chosen = audience
    if visibility == Visibility.EVERYONE:
        return
    revisions = topic.revisions.all()
    # GMs keep the history of their own notes.
    past: list[Any] = [revisions.filter(secret=False) if visibility == Visibility.PRIVATE else revisions]
    past += [] if visibility == Visibility.PRIVATE else [topic.comments.filter(author__is_gm=True)]
    for rows in (*past, topic.aliases.all()):
        if visibility == Visibility.PRIVATE:
            rows.update(visibility=visibility)
            continue
        seats, name = rows.model.chosen.through, rows.model._meta.model_name
        seats.objects.filter(**{f"{name}__in": rows}).exclude(member__in=chosen).delete()
        seats.objects.bulk_create(
            seats(**{f"{name}_id": pk}, member_id=member)
            for pk in rows.filter(visibility=Visibility.EVERYONE).values_list("pk", flat=True)
            for member in chosen
        )
        rows.filter(visibility__in=[Visibility.EVERYONE, Visibility.CHOSEN]).update(visibility=visibility)


def _lines(text: str) -> set[str]:
    return {line.strip() for line in text.splitlines() if re.search(r"\w", line)}


def _secrets(topic: Topic, was: Values, now: Values) -> set[str]:
    """Lines that this save put in the notes, or took out of the text after they came from the notes."""
    text = topic.topic_type.text
    found = _lines(now[NOTES]) - _lines(was[NOTES])
    if gone := _lines(was[text]) - _lines(now[text]):
        past = topic.revisions.values_list(f"values__{NOTES}", flat=True)
        noted = set().union(*(_lines(str(notes or "")) for notes in past))
        lost = {line for line in noted if line not in now[text]}
        found |= {line for line in lost if line in was[text]}
        if len(gone) * len(lost) <= MOST_COMPARED:
            for line in gone:
                if alike := get_close_matches(line, lost, 1, 0.8):
                    found |= {line, *alike}
    return {line for line in found if line not in now[text]}


def _without_boxes(text: str, numbers: set[int]) -> str:
    """A revealed secret is known by its number, however its words were edited in the open."""
    boxes = [box for number, box in revealed_in(text).items() if number in numbers] if numbers else []
    return without(text, boxes) if boxes else text


def _without(text: str, secrets: list[str]) -> str:
    cut = text
    for secret in (one for one in secrets if one in text):
        words = re.escape(secret)
        part = rf"|[ \t]?{words}" if len(secret) >= TELLING else ""
        cut = re.sub(rf"(?m)\n*^[ \t]*{words}[ \t]*${part}", "", cut)
    return text if cut == text else cut.strip("\n")


def withdraw(topic: Topic, was: Values, now: Values) -> None:
    """After a GM's save, take what has gone back to the GM-only notes out of the players' history."""
    text, before = topic.topic_type.text, None
    secrets = sorted(_secrets(topic, was, now), key=len, reverse=True)
    numbers = revealed_in(was[text]).keys() - revealed_in(now[text]).keys()
    if not (secrets or numbers):
        return
    for revision in topic.revisions.filter(secret=False).order_by("pk").iterator():
        values = revision.values
        left = values | {text: _without(_without_boxes(values[text], numbers), secrets)}
        seen = (revision.visibility, revision.picture_id, left | {NOTES: ""})
        if left != values:
            if seen == before:
                revision.secret = True
            else:
                # It has other changes, which players keep. The GM finds the rest in its notes.
                taken = [one for one in secrets if one in values[text] and one not in values[NOTES]]
                revision.values = left | {NOTES: "\n\n".join([values[NOTES], *taken]).strip("\n")}
            revision.save(update_fields=["secret", "values"])
        before = seen
