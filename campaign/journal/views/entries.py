from typing import Any

from django.db.models import Count, F, Min, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request, prepared_by_seat, seated
from campaign.journal import unread
from campaign.journal.forms import EntryForm
from campaign.journal.models import Entry, Quest, Tag, Topic, Visibility
from campaign.journal.paging import Page, link_with, page_by_name, page_of
from campaign.journal.quests import standings
from campaign.journal.search import full_text
from campaign.journal.story import recaps
from campaign.journal.topic_types import NOTES, Values
from campaign.journal.views.editing import edit, edit_existing
from campaign.models import Member
from campaign.models.folded import in_order, key_of
from campaign.models.prepared import prepared_records
from campaign.words import whole_number

PAGE, MOST_PINNED, MOST_TAGS, MOST_NIGHTS, MOST_SIMILAR = 20, 50, 500, 12, 3
FORM = "journal/edit.html"


@prepared_records
def _tags_of(*entry_ids: int) -> QuerySet[Tag, Any]:
    return Tag.objects.filter(entry__in=entry_ids).values_list("entry", "name")


@prepared_by_seat(Entry, without=("text", NOTES))
def _pinned(member: Member) -> QuerySet[Entry]:
    return Entry.objects.visible_to(member).filter(pinned=True).order_by("folded")[:MOST_PINNED]


def _teasers(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.annotate(summary=F("topic__summary")).defer("text", NOTES)


def _listing(request: Request, member: Member, section: str) -> HttpResponse:
    entries = Entry.objects.visible_to(member)
    tag, kind = request.GET.get("tag", "").replace("\0", "").strip(), request.GET.get("kind")
    if tag:
        shown = entries.filter(tags__folded=key_of(tag))
    elif section == "wiki":
        shown = entries.filter(at=None)
        shown = shown.filter(kind=kind) if kind in Entry.Kind else shown
    else:
        shown = entries.filter(at__isnull=False).order_by("-at", "-pk")
    if tag or section == "wiki":
        page = page_by_name(request, shown, PAGE, _teasers(Entry.objects.all()))
    else:
        page = page_of(request, _teasers(shown), PAGE)
    tags: dict[int, list[str]] = {entry.pk: [] for entry in page.rows}
    for entry, name in _tags_of(*tags) if tags else ():
        tags[entry].append(name)
    pinned = [] if tag or page.number > 1 else _pinned(member)
    news = unread.marks(member)
    remarks = [(tags[entry.pk], news.get(("entry", entry.pk))) for entry in page.rows]
    context = {
        "section": "tags" if tag else section,
        "page": page,
        "entries": [(entry, *said) for entry, said in zip(page.rows, remarks, strict=True)],
        "remarks": remarks,
        "pinned": [(one.pk, one.name) for one in sorted(pinned, key=lambda one: in_order(one.folded))],
        "tag": tag,
        "kind": kind,
    }
    return render(request, "journal/entries.html", context)


@seated
def journal(request: Request, member: Member) -> HttpResponse:
    return _listing(request, member, "entries")


@seated
def wiki(request: Request, member: Member) -> HttpResponse:
    return _listing(request, member, "wiki")


@seated
def quests(request: Request, member: Member) -> HttpResponse:
    found = standings(member)
    groups = [(label, [one for one in found if one.status == key]) for key, label in Quest.Status.choices]
    context = {"section": "quests", "groups": [group for group in groups if group[1]]}
    return render(request, "journal/quests.html", context)


@seated
def tags(request: Request, member: Member) -> HttpResponse:
    seen = Tag.objects.filter(entry__in=Entry.objects.visible_to(member))
    counted = seen.values("folded").annotate(spelt=Min("name"), uses=Count("pk")).order_by("folded")
    return render(
        request, "journal/tags.html", {"section": "tags", "page": page_of(request, counted, MOST_TAGS)}
    )


@seated
def timeline(request: Request, member: Member) -> HttpResponse:
    asked = request.GET.get("before", "")
    before = int(asked) if asked.removeprefix("-").isdecimal() and len(asked) < 19 else None
    days, older = recaps.timeline(member, before)
    page = Page(days, "" if older is None else link_with(request, "before", older), "Earlier")
    return render(request, "journal/timeline.html", {"section": "timeline", "page": page})


@seated
def entry(request: Request, member: Member, entry_id: int) -> HttpResponse:
    found = get_object_or_404(Entry.objects.visible_to(member).select_related("author", "topic"), pk=entry_id)
    found.campaign = member.campaign
    unread.note_read(request, found)
    return render(request, "journal/entry.html", {"row": found, "keeps": found.is_kept_by(member)})


def _audience_behind(request: Request, member: Member) -> Values:
    """A page begun from a dashed link is for those who read that link."""
    if request.GET.get("visibility") in (Visibility.GM, Visibility.PRIVATE):
        return {"visibility": request.GET["visibility"]}
    if not (asked := request.GET.get("from", "")):
        return {}
    topic = Topic.objects.visible_to(member).filter(pk=asked).first() if whole_number(asked) else None
    visibility, chosen = topic.topic_type.audience(topic.row) if topic else (Visibility.GM, [])
    if topic and topic.entry and visibility == Visibility.CHOSEN and not topic.entry.is_kept_by(member):
        # A chosen player is not told who else was chosen.
        return {"visibility": Visibility.GM}
    return {"visibility": visibility, "chosen": chosen}


@seated
def new_entry(request: Request, member: Member) -> HttpResponse:
    name, kind = request.GET.get("name", "").replace("\0", ""), request.GET.get("kind")
    start: Values = {"name": name, "kind": kind if kind in Entry.Kind else "lore" if name else "entry"}
    start |= _audience_behind(request, member)
    words = full_text.words_of(name)
    similar = full_text.names(member, words, MOST_SIMILAR) if words else []
    blank = Entry(campaign=member.campaign, author=member)
    return edit(request, EntryForm, blank, FORM, start, similar=similar)


@seated
def edit_entry(request: Request, member: Member, entry_id: int) -> HttpResponse:
    return edit_existing(request, "entry", entry_id, EntryForm, FORM)


@seated
def recap(request: Request, member: Member) -> HttpResponse:
    blank = Entry(campaign=member.campaign, author=member)
    if request.method == "POST":
        return edit(request, EntryForm, blank, FORM)
    asked = request.GET.get("night", "")
    if asked and not whole_number(asked):
        raise Http404
    night = get_object_or_404(recaps.nights(member), pk=asked) if asked else recaps.latest_night(member)
    written = recaps.Recap(member, night)
    text, secrets = written.texts()
    played = night.created if night else timezone.now()
    start: dict[str, object] = {"name": written.title, "kind": "entry", "tags": [recaps.RECAP], "text": text}
    calendar = member.campaign.calendar
    start["game_date"] = calendar.write(calendar.date(written.ends))
    start |= {"played_on": timezone.localdate(played), NOTES: secrets, "draft": written.draft}
    others = recaps.nights(member).exclude(pk=night.pk if night else 0)[:MOST_NIGHTS]
    similar = written.already_written()[:MOST_SIMILAR]
    return edit(
        request, EntryForm, blank, FORM, start, recap=True, played=played, nights=others, similar=similar
    )


@require_POST
@seated
def pin(request: Request, member: Member, entry_id: int) -> HttpResponse:
    found = get_object_or_404(Entry.objects.visible_to(member), pk=entry_id)
    Entry.objects.filter(pk=found.pk).update(pinned="pinned" in request.POST)
    member.campaign.touch()
    return redirect(found)
