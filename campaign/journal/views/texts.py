"""What entries, herbs and the notes on sheets share: history, ticks, and the bin."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request, seated
from campaign.journal import index, saving
from campaign.journal.editing import ticking
from campaign.journal.editing.history import differences
from campaign.journal.gist import gist_of
from campaign.journal.models import Revision
from campaign.journal.paging import page_of
from campaign.journal.rendering import Written, backlinks, sources_for
from campaign.journal.topic_types import NOTES, TOPIC_TYPES, TopicType, Values
from campaign.models import Member
from campaign.models.folded import key_of
from campaign.play.pipeline import locked

REVISIONS, BINNED, MENTIONS = 10, 50, 2000


def _topic_type(key: str) -> TopicType:
    if key not in TOPIC_TYPES or not TOPIC_TYPES[key].text:
        raise Http404
    return TOPIC_TYPES[key]


def editable(member: Member, key: str, row_id: int) -> tuple[TopicType, Any]:
    topic_type = _topic_type(key)
    row = get_object_or_404(topic_type.visible_to(member), pk=row_id)
    if not topic_type.may_edit(row, member):
        raise Http404
    return topic_type, row


def back_to(request: Request, row: Any) -> HttpResponse:
    """To its page, unless the button was pressed on the Table, which has the present place's text."""
    table = request.member.campaign.get_absolute_url()
    return redirect(table if request.headers.get("Referer", "").partition("?")[0].endswith(table) else row)


def _revisions(member: Member, key: str, row: Any) -> QuerySet[Revision]:
    return Revision.objects.filter(**{f"topic__{key}": row}).readable_by(member).order_by("-pk")


@seated
def history(request: Request, member: Member, key: str, row_id: int) -> HttpResponse:
    topic_type = _topic_type(key)
    row = get_object_or_404(topic_type.visible_to(member), pk=row_id)
    page = page_of(request, _revisions(member, key, row).select_related("author"), REVISIONS, overlap=1)
    pairs = zip(page.rows[:REVISIONS], [*page.rows[1:], None], strict=False)
    texts = sources_for(member, [Written(one.topic_id, one.values[topic_type.text]) for one in page.rows])
    veiled = dict(zip(page.rows, texts, strict=True))

    def read(revision: Revision) -> Values:
        return revision.values_for(member) | {topic_type.text: veiled[revision].text}

    context = {
        "row": row,
        "topic_type": topic_type,
        "page": page,
        "revisions": [
            (after, differences(topic_type, member, before, after, read)) for after, before in pairs
        ],
        "may_edit": topic_type.may_edit(row, member),
        "readers": topic_type.audience(row)[0],
    }
    return render(request, "journal/history.html", context)


@seated
def mentions(request: Request, member: Member, key: str, row_id: int) -> HttpResponse:
    if key not in TOPIC_TYPES:
        raise Http404
    topic = get_object_or_404(TOPIC_TYPES[key].visible_to(member), pk=row_id).topic
    context = {"topic": topic, "sources": backlinks(member, topic, MENTIONS)}
    return render(request, "journal/mentions.html", context)


@require_POST
@seated
def restore(request: Request, member: Member, key: str, row_id: int, revision_id: int) -> HttpResponse:
    topic_type, row = editable(member, key, row_id)
    revision = get_object_or_404(_revisions(member, key, row), pk=revision_id)
    values = revision.values_for(member)
    index.read_ahead(row, values)
    with locked(member):
        topic_type, row = editable(member, key, row_id)
        if hasattr(row, "picture_id"):
            values["picture_id"] = revision.picture_id
        renamed = key_of(values.get("name", row.name)) != key_of(row.name)
        if renamed and (reason := topic_type.name_in_use(row, values, member)):
            messages.error(request, f"That version was not restored, since its name is in use. {reason}")
        else:
            saving.save(row, member, values)
            messages.success(request, "That version is restored. The one it replaced is in the history.")
    return redirect(row)


@require_POST
@seated
def tick(request: Request, member: Member, key: str, row_id: int) -> HttpResponse:
    """Only the boxes that the reader changed are written, so that two people's ticks both stand."""
    topic_type, row = editable(member, key, row_id)
    name = NOTES if member.is_gm and "secret" in request.POST else topic_type.text
    done, was = set(request.POST.getlist("done")), set(request.POST.get("was", "").split())
    wanted = {box: box in done for box in done ^ was}

    def ticked(row: Any) -> str | None:
        return ticking.ticked(getattr(row, name), gist_of(getattr(row, name)).tasks, wanted)

    index.read_ahead(row, {name: ticked(row) or ""})
    with locked(member):
        _, row = editable(member, key, row_id)
        if text := ticked(row):
            saving.save(row, member, {name: text})
    failure = "" if text is not None else "Someone has changed that step, so no tick was saved. Look again."
    if "X-Editor" in request.headers:
        return HttpResponse(failure, content_type="text/plain; charset=utf-8")
    if failure:
        messages.error(request, failure)
    return back_to(request, row)


@seated
def bin_page(request: Request, member: Member) -> HttpResponse:
    types = [topic_type for topic_type in TOPIC_TYPES.values() if topic_type.has_bin]
    pages = [
        page_of(request, topic_type.in_bin(member).select_related("topic").order_by("-pk"), BINNED)
        for topic_type in types
    ]
    rows = [(topic_type, row) for topic_type, page in zip(types, pages, strict=True) for row in page.rows]
    page = max(pages, key=lambda page: page.next)
    return render(request, "journal/bin.html", {"section": "bin", "rows": rows, "page": page})


@require_POST
@seated
def to_bin(request: Request, member: Member, key: str, row_id: int) -> HttpResponse:
    with locked(member):
        topic_type, row = editable(member, key, row_id)
        if not topic_type.has_bin:
            raise Http404
        topic_type.write(row, {"binned": True})
    messages.success(request, f"{row} is in the bin, and can be restored from there.")
    return redirect(member.campaign.url(topic_type.list_route))


@require_POST
@seated
def from_bin(request: Request, member: Member, key: str, row_id: int) -> HttpResponse:
    with locked(member):
        topic_type = _topic_type(key)
        row = get_object_or_404(topic_type.in_bin(member), pk=row_id)
        values, number = topic_type.read(row), 1
        while topic_type.name_in_use(row, values, member):
            number += 1
            values["name"] = f"{row.name[:70]} {number}"
        if number > 1:
            saving.save(row, member, {"name": values["name"]})
        topic_type.write(row, {"binned": False})
    messages.success(request, f"{row} is back.")
    return redirect(row)
