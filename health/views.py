from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request, seated
from campaign.chronicle.reports import latest_reports, unseen_count
from campaign.forms.dates import DateFields
from campaign.models import Member
from campaign.play.party import Party
from campaign.time.clock import Scene
from campaign.views.polling import answers_polls
from health.fight.rules import rules_of
from health.models import Encounter, Reminder, Unfinished
from health.month import days_of
from health.table.own_hero import last_result, own_hero
from health.table.scenes import asked_rolls, scene_of

ENCOUNTERS_SHOWN = 5


@seated
@answers_polls
def table(request: Request, member: Member, *, with_hero: bool = True) -> HttpResponse:
    party = Party.of(member)
    present = [one for one in party.visible_to(member) if not one.retired]
    context: dict[str, Any] = scene_of(party, member, present) | {
        "party": party,
        "needs_character": not (member.is_gm or any(one.is_run_by(member) for one in present)),
        "dice_example": rules_of(party).dice_example,
        "scenes": Scene.choices,
        "asked_rolls": asked_rolls(party, member),
        "reports": latest_reports(member),
    }
    if with_hero:
        context |= own_hero(request, member, present)
    if hero := context.get("hero"):
        context["last"] = last_result(hero, member, context["reports"])
    if member.is_gm:
        encounters = [one for one in party.all(Encounter) if not one.met]
        context |= {
            "encounters_here": [one for one in encounters if one.is_here],
            "encounters": [one for one in encounters if not one.area][-ENCOUNTERS_SHOWN:],
            "reminders": [one for one in party.all(Reminder) if one.has_come],
            "unfinished": party.all(Unfinished),
            "dead": [one for one in present if one.dead],
            "unseen": unseen_count(member),
        }
    elif member.moves_clock:
        context["unfinished"] = [one for one in party.all(Unfinished) if one.action == "rest"]
    return render(request, "health/table.html", context)


@seated
def pack(request: Request, member: Member) -> HttpResponse:
    party = Party.of(member)
    present = [one for one in party.visible_to(member) if not one.retired]
    return render(request, "health/pack.html", {"party": party} | own_hero(request, member, present))


@seated
def calendar(request: Request, member: Member) -> HttpResponse:
    party, calendar = Party.of(member), member.campaign.calendar
    today, months = calendar.date(party.now), calendar.months
    form = DateFields({"month": today.month, "year": today.year} | request.GET.dict() | {"day": 1})
    form.use_calendar(calendar, today)
    year, month, _ = form.cleaned_data["date"] if form.is_valid() else today
    turns = [divmod(year * len(months) + month - 1 + step, len(months)) for step in (-1, 1)]
    ahead = [one for one in party.all(Reminder) if member.is_gm and not one.has_come]
    context = {
        "form": form,
        "year": year,
        "month": months[month - 1],
        "is_this_month": (year, month) == today[:2],
        "turns": [(year, index + 1, months[index].name) for year, index in turns],
        "days": days_of(party, member, year, month),
        "ahead": sorted(ahead, key=lambda one: one.at),
    }
    return render(request, "health/calendar.html", context)
