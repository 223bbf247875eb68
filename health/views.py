from django.http import HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request, seated
from campaign.chronicle.reports import latest_reports, unseen_count
from campaign.forms.dates import DateFields
from campaign.models import Member
from campaign.play.party import Party
from campaign.time.clock import Scene
from health.models import Reminder, Unfinished
from health.month import days_of


@seated
def table(request: Request, member: Member) -> HttpResponse:
    party = Party.of(member)
    present = [one for one in party.visible_to(member) if not one.retired]
    heroes = [(one, one.is_run_by(member)) for one in present if not one.foe]
    context = {
        "party": party,
        # A player's own come first, which on a phone is all that fits.
        "heroes": sorted(heroes, key=lambda pair: (pair[0].offstage, not pair[1])),
        "foes": [one for one in present if one.foe],
        "needs_character": not (member.is_gm or any(mine for _, mine in heroes)),
        "scenes": Scene.choices,
        "reports": latest_reports(member),
    }
    if member.is_gm:
        context |= {
            "reminders": [one for one in party.all(Reminder) if one.has_come],
            "unfinished": party.all(Unfinished),
            "dead": [one for one in present if one.dead],
            "unseen": unseen_count(member),
        }
    elif member.moves_clock:
        context["unfinished"] = [one for one in party.all(Unfinished) if one.action == "rest"]
    return render(request, "health/table.html", context)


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
