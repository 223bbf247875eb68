"""Where a link leads, and a glance at what is there."""

from urllib.parse import parse_qs, urlsplit

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.views.decorators.http import require_safe

from campaign.accounts.access import Request, seated
from campaign.journal.models import Topic, Visibility
from campaign.journal.rendering import LinkTargets
from campaign.journal.topic_types import TOPIC_TYPES
from campaign.models import Member
from campaign.models.folded import key_of


def _named(member: Member, name: str) -> Topic | None:
    keys = [key for key in (key_of(name), key_of(name.partition("#")[0])) if key]
    targets = LinkTargets(member, names=set(keys))
    return next(filter(None, (targets.follow(None, False, key) for key in keys)), None)


def _at(member: Member, address: str) -> Topic | None:
    try:
        parts = urlsplit(address)
        route = resolve(parts.path)
    except (Resolver404, ValueError):
        return None
    if route.url_name == "follow":
        return _named(member, parse_qs(parts.query).get("name", [""])[0].replace("\0", ""))
    key = next((key for key, one in TOPIC_TYPES.items() if one.route == route.url_name), None)
    return (
        Topic.objects.visible_to(member).filter(**{key: route.kwargs[f"{key}_id"]}).first() if key else None
    )


@require_safe
@seated
def follow(request: Request, member: Member) -> HttpResponse:
    """A [[link]] in a note or a reminder. It is looked up only now, so that drawing it costs nothing."""
    name = request.GET.get("name", "").replace("\0", "")
    if topic := _named(member, name):
        return redirect(topic)
    # A GM's link may come from a reminder or a secret note.
    start = {"name": name.partition("#")[0]} | ({"visibility": Visibility.GM.value} if member.is_gm else {})
    return redirect(member.campaign.url("new_entry", **start))


@require_safe
@seated
def glance(request: Request, member: Member) -> HttpResponse:
    topic = _at(member, request.GET.get("to", ""))
    return render(request, "journal/glance.html", {"topic": topic}) if topic else HttpResponse(status=204)
