"""Show the table: a page or a picture on every screen."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts.access import Request, gm_only, seated
from campaign.journal import index
from campaign.journal.models import Figure, Showing, Topic, Visibility
from campaign.journal.models.showing import ATTACHED_PICTURES
from campaign.journal.rendering import Written, any_player, draw
from campaign.journal.topic_types import TOPIC_TYPES, type_of
from campaign.journal.views.texts import back_to
from campaign.models import Campaign, Member
from campaign.pictures.models import Picture
from campaign.play.pipeline import locked
from campaign.refusal import Refusal
from campaign.words import whole_number


def _own_picture(row: Any) -> int | None:
    return getattr(row, "picture_id", None) or getattr(row, "portrait_id", None)


def _pictures(member: Member, row: Any) -> dict[int, bool]:
    """Those of the page, each with whether it is a secret from any player. One that is lent still is."""
    topic, everyone = index.topic_of(row), any_player(member.campaign)
    figures = Figure.objects.visible_to(member).filter(topic=topic).order_by("pk")
    public = set(Figure.objects.visible_to(everyone).filter(topic=topic).values_list("picture", flat=True))
    own = [_own_picture(row), *(pk for attached in ATTACHED_PICTURES for pk in attached(topic))]
    is_secret = not Topic.objects.visible_to(everyone).filter(pk=topic.pk).exists()
    found = {pk: is_secret for pk in own if pk}
    return found | {pk: pk not in public for pk in figures.values_list("picture", flat=True)}


def _obstacle(member: Member, row: Any) -> str:
    """Why no player could be shown the page itself."""
    topic_type = type_of(row)
    is_open = topic_type.visible_to(any_player(member.campaign)).filter(pk=row.pk).exists()
    if is_open or topic_type.audience(row)[0] == Visibility.CHOSEN:
        return ""
    return f"The players cannot read {row.name}, so it cannot be shown. Share it with them first."


def _put_up(member: Member, showing: Showing | None) -> None:
    """The caller holds the lock, so the revision tells this showing from every other."""
    campaign = member.campaign
    Showing.objects.filter(campaign=campaign).delete()
    if showing:
        showing.save()
    Campaign.objects.filter(pk=campaign.pk).update(showing=campaign.revision if showing else 0)


def _asked_for(request: Request, member: Member, row: Any) -> Showing:
    showing = Showing(campaign=member.campaign, topic=index.topic_of(row))
    if asked := request.POST.get("picture") or request.POST.get("secret_picture"):
        pictures, showing.picture_id = _pictures(member, row), whole_number(asked) or 0
        if showing.picture_id not in pictures:
            raise Refusal("That picture is no longer on this page, so nothing was shown.")
        showing.uncovers = pictures[showing.picture_id]
        if showing.uncovers and request.POST.get("secret_picture") != asked:
            raise Refusal("That picture has become a secret since you chose it, so nothing was shown.")
    elif obstacle := _obstacle(member, row):
        raise Refusal(obstacle)
    return showing


@gm_only
def show(request: Request, member: Member, key: str, row_id: int) -> HttpResponse:
    if key not in TOPIC_TYPES:
        raise Http404
    rows = TOPIC_TYPES[key].visible_to(member)
    row = get_object_or_404(rows, pk=row_id)
    if request.method != "POST":
        context = {
            "row": row,
            "obstacle": _obstacle(member, row),
            "readers": TOPIC_TYPES[key].audience(row)[0],
            "pictures": _pictures(member, row),
        }
        return render(request, "journal/show.html", context)
    try:
        with locked(member):
            _put_up(member, _asked_for(request, member, get_object_or_404(rows, pk=row_id)))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "It is on the players’ screens.")
    return back_to(request, row)


@require_POST
@gm_only
def stop_showing(request: Request, member: Member) -> HttpResponse:
    with locked(member):
        _put_up(member, None)
    return HttpResponse(status=204) if request.htmx else redirect(member.campaign)


def _on_show(member: Member) -> dict[str, Any]:
    showing = Showing.objects.current(member.campaign_id).first()
    if not showing:
        return {}
    # A GM's screen may be facing the table, so it has only what any player's has.
    reader = any_player(member.campaign) if member.is_gm else member
    topic = Topic.objects.visible_to(reader).filter(pk=showing.topic_id).first()
    if showing.picture_id:
        is_seen = Picture.objects.visible_to(reader).filter(pk=showing.picture_id).exists()
        return (
            {"picture": showing.picture_id, "topic": None if showing.uncovers else topic} if is_seen else {}
        )
    if not topic:
        return {"for_others": True} if member.is_gm else {}
    [text] = draw(reader, [Written(topic.pk, getattr(topic.row, topic.topic_type.text, ""))])
    return {"topic": topic, "text": text, "picture": _own_picture(topic.row)}


@require_safe
@seated
def shown(request: Request, member: Member) -> HttpResponse:
    context = {"shown": _on_show(member)}
    if "X-Redraw" not in request.headers:
        return render(request, "journal/shown.html", context)
    return (
        render(request, "journal/shown.html#card", context) if context["shown"] else HttpResponse(status=204)
    )
