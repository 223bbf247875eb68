"""Sharing or binning many pages at once, since a vault brings hundreds."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.accounts.access import Request, gm_only
from campaign.archive.obsidian.importing import MOST_NOTES
from campaign.journal import saving
from campaign.journal.markup import labels
from campaign.journal.models import Entry, Visibility
from campaign.journal.topic_types import Values
from campaign.models import Member
from campaign.models.folded import in_order, key_of
from campaign.models.pacing import giving_way
from campaign.play.pipeline import locked
from campaign.words import count, whole_number

# What each button writes, and says afterwards.
CHANGES: dict[str, tuple[Values, str]] = {
    "share": ({"visibility": Visibility.EVERYONE.value}, "Shared {} with everyone."),
    "hide": ({"visibility": Visibility.GM.value}, "Made {} GM-only."),
    "bin": ({"binned": True}, "Put {} in the bin."),
}


def own_pages(member: Member) -> QuerySet[Entry]:
    """Those for chosen readers or for "only me" were made so one by one, and are left alone."""
    plain = (Visibility.EVERYONE, Visibility.GM)
    return Entry.objects.visible_to(member).filter(author=member, at=None, visibility__in=plain)


def _is_kept_secret(page: Entry) -> bool:
    return page.visibility == Visibility.GM and any(labels.is_for_gm(tag.name) for tag in page.tags.all())


@gm_only
def several_pages(request: Request, member: Member) -> HttpResponse:
    """With `since`, the pages from that one on, all ticked but those that are tagged as secret."""
    since = request.GET.get("since", "")
    newest = own_pages(member).filter(pk__gte=whole_number(since) or 0).order_by("-pk")
    pages = list(newest.only("name", "visibility").prefetch_related("tags")[:MOST_NOTES])
    if request.method != "POST":
        last = pages[0].pk if pages and whole_number(since) else 0
        pages.sort(key=lambda page: in_order(key_of(page.name)))
        rows = [(page, _is_kept_secret(page)) for page in pages]
        context = {"pages": rows, "ticked": since, "last": last}
        return render(request, "archive/several_pages.html", context)
    refs, change = set(request.POST.getlist("page")), request.POST.get("change", "")
    ticked = [page.pk for page in pages if str(page.pk) in refs]
    if change == "bin all":
        # Those that were listed, and none written since.
        last = whole_number(request.POST.get("last", "")) or 0
        change, ticked = "bin", [page.pk for page in pages if page.pk <= last]
    if not ticked or change not in CHANGES:
        messages.error(request, "Tick some pages first.")
        return redirect("several_pages", member.campaign_id)
    values, told = CHANGES[change]
    for pk in giving_way(ticked):
        with locked(member):
            if page := own_pages(member).filter(pk=pk).first():
                saving.save(page, member, values)
    messages.success(request, told.format(count(len(ticked), "page")))
    return redirect("wiki", member.campaign_id)
