"""The hero whom a player's pages open on."""

from dataclasses import replace
from typing import Any

from campaign.accounts.access import Request
from campaign.chronicle.reports import BRIEF, EventReport
from campaign.models import Line, Member
from campaign.models.event import read_by
from characters.models import Character


def own_hero(request: Request, member: Member, present: list[Character]) -> dict[str, Any]:
    """Of several, the one last chosen with `?hero=`, or else the first who is in play."""
    own = [one for one in present if not member.is_gm and one.is_run_by(member)]
    own = [one for one in own if not one.dead] or own[-1:]
    by_ref, key = {one.ref: one for one in own}, f"hero_{member.pk}"
    asked = request.GET.get("hero", "")
    if asked in by_ref and "X-Redraw" not in request.headers:
        request.session[key] = asked
    # Reading the session is a query, which a redraw has no other need of.
    chosen = by_ref.get(asked) or (by_ref.get(request.session.get(key, "")) if len(own) > 1 else None)
    return {"hero": chosen or min(own, key=lambda one: one.waits, default=None), "own_heroes": own}


def last_result(hero: Character, member: Member, reports: list[EventReport]) -> EventReport | None:
    """The newest that the hero had a part in, or else the newest. What only befell others is left out."""
    for report in reports:
        if any(line.actor_id == hero.pk != line.character_id for line in report.lines):
            return report
        lines = [one for one in report.lines if one.character_id in (hero.pk, None)]
        if report.has_more and len(report.lines) == BRIEF > len(lines):
            # The lines of others crowded the hero's out.
            later = Line.objects.filter(event=report.event, character=hero, pk__gt=report.lines[-1].pk)
            lines += read_by(member, later.readable_by(member).order_by("pk")[: BRIEF - len(lines)])
        # Time that passes does so for everyone.
        if any(line.character_id or report.lasted for line in lines):
            return replace(report, lines=lines)
    return next(iter(reports), None)
