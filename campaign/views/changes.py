"""What players have changed since a GM last looked."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.accounts.access import Request, gm_only
from campaign.chronicle.reports import reports
from campaign.forms.fields import Number
from campaign.models import Event, Member
from campaign.views.chronicle import LARGEST_ID, PAGE


class Seen(forms.Form):
    """The ends of the list that was shown, so that nothing newer is marked as seen."""

    first = Number(1, LARGEST_ID)
    last = Number(1, LARGEST_ID)


@gm_only
def changes(request: Request, member: Member) -> HttpResponse:
    unseen, seen = Event.objects.filter(campaign=member.campaign_id, unseen=True), Seen(request.POST)
    if seen.is_valid():
        unseen.filter(pk__range=(seen.cleaned_data["first"], seen.cleaned_data["last"])).update(unseen=False)
        member.campaign.touch()
        return redirect(request.path if unseen.exists() else member.campaign)
    # By their ids, or the planner would walk the whole chronicle in search of a page of them.
    newest = sorted(unseen.values_list("pk", flat=True))[-PAGE - 1 :]
    found = reports(Event.objects.filter(pk__in=newest), member, PAGE)
    return render(request, "campaign/changes.html", {"reports": found, "more": len(newest) > PAGE})
