"""Revealing the secrets of a text, and hiding them again."""

from itertools import islice
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.accounts.access import Request, gm_only
from campaign.journal import index, saving
from campaign.journal.rendering import Written, draw
from campaign.journal.secrets import secret_boxes
from campaign.journal.topic_types import NOTES, Values, type_of
from campaign.journal.views.texts import back_to, editable
from campaign.models import Member
from campaign.play.pipeline import locked
from campaign.refusal import Refusal
from campaign.words import whole_number

MOST_LISTED = 200


def _moved(request: Request, row: Any) -> Values:
    """The texts of `row`, after what the pressed button asks for."""
    name, seen = type_of(row).text, request.POST.get("seen")
    text, notes = getattr(row, name), row.gm_notes
    if "hide" in request.POST:
        if not (secret := secret_boxes.revealed_in(text).get(whole_number(request.POST["hide"]) or 0)):
            raise Refusal("That is no longer in the text.")
        text, notes = secret_boxes.hide(text, notes, secret)
        return {name: text, NOTES: notes}
    secret = next((one for one in secret_boxes.secrets_in(notes) if saving.stamp(one.markdown) == seen), None)
    if not (secret or (notes and seen == saving.stamp(notes))):
        raise Refusal("The notes have changed since you read them, so nothing was revealed.")
    text, notes = secret_boxes.reveal(text, notes, secret)
    if len(text) > saving.LONGEST_TEXT:
        raise Refusal("The text would be too long with the notes, so nothing was revealed.")
    return {name: text, NOTES: notes}


def _choices(request: Request, member: Member, row: Any) -> HttpResponse:
    topic_type = type_of(row)
    source = topic_type.topic_id(row)
    hidden = [one.markdown for one in islice(secret_boxes.secrets_in(row.gm_notes), MOST_LISTED)]
    known = dict(islice(secret_boxes.revealed_in(getattr(row, topic_type.text)).items(), MOST_LISTED))
    if not (row.gm_notes or known or request.htmx):
        return redirect(row)
    writings = [Written(source, one, True) for one in hidden]
    drawn = draw(member, writings + [Written(source, one.boxed("revealed")) for one in known.values()])
    context = {
        "row": row,
        "readers": topic_type.audience(row)[0],
        "hidden": list(zip(hidden, drawn, strict=False)),
        "known": list(zip(known, drawn[len(hidden) :], strict=True)),
    }
    return render(request, "journal/reveal.html", context)


@gm_only
def reveal(request: Request, member: Member, key: str, row_id: int) -> HttpResponse:
    _, row = editable(member, key, row_id)
    if request.method != "POST":
        return _choices(request, member, row)
    try:
        index.read_ahead(row, _moved(request, row))
        with locked(member):
            topic_type, row = editable(member, key, row_id)
            values, before = _moved(request, row), secret_boxes.revealed_in(getattr(row, topic_type.text))
            topic = saving.save(row, member, values)
            for number in secret_boxes.revealed_in(values[topic_type.text]).keys() - before.keys():
                topic.reveals.create(number=number)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        hidden = "It is a secret again, and has left the players’ History."
        messages.success(request, hidden if "hide" in request.POST else "Revealed, at the end of the text.")
    return back_to(request, row)
