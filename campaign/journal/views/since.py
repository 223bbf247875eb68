from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from campaign.accounts.access import Request, seated
from campaign.journal.since import catch_up, digest
from campaign.models import Member


class CaughtUp(forms.Form):
    until = forms.DateTimeField()


@seated
def since(request: Request, member: Member) -> HttpResponse:
    now, form = timezone.now(), CaughtUp(request.POST)
    if form.is_valid():
        catch_up(member, min(form.cleaned_data["until"], now))
        return redirect(member.campaign)
    return render(request, "journal/since.html", digest(member) | {"section": "since", "drawn": now})
