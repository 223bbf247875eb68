from typing import Any, cast

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request, gm_only
from campaign.accounts.models import User
from campaign.forms.dates import DateFields
from campaign.forms.fields import Name
from campaign.forms.post_data import posted
from campaign.models import Campaign, Member
from campaign.models.rulesets import RULESETS
from campaign.play.new_campaign import create_campaign, create_sample
from campaign.time.calendar import Date


class NameForm(forms.Form):
    name = Name(label="Name of the campaign")


class CampaignForm(NameForm, DateFields):
    ruleset = forms.ChoiceField(
        widget=forms.RadioSelect,
        choices=lambda: [(key, f"{rules.name}: {rules.summary}") for key, rules in RULESETS.items()],
        initial=lambda: next(iter(RULESETS)),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.use_calendar(Campaign().calendar, Date(1, 1, 1))


def home(request: Request) -> HttpResponse:
    seats = Member.objects.filter(user=request.user.pk, campaign__deleted=None).select_related("campaign")
    return render(request, "campaign/home.html", {"seats": seats, "rulesets": RULESETS.values()})


def new_campaign(request: Request) -> HttpResponse:
    form = CampaignForm(posted(request))
    if form.is_valid():
        data = form.cleaned_data
        return redirect(
            create_campaign(cast(User, request.user), data["name"], data["ruleset"], data["date"]).campaign
        )
    return render(request, "campaign/new.html", {"form": form})


@require_POST
def sample(request: Request) -> HttpResponse:
    ruleset = request.POST.get("ruleset", "")
    if ruleset not in RULESETS:
        raise Http404
    return redirect(create_sample(cast(User, request.user), ruleset).campaign)


@gm_only
def settings(request: Request, member: Member) -> HttpResponse:
    campaign = member.campaign
    form = NameForm(posted(request), initial={"name": campaign.name})
    if form.is_valid():
        Campaign.objects.filter(pk=campaign.pk).update(name=form.cleaned_data["name"])
        return redirect("settings", campaign.pk)
    return render(request, "campaign/settings.html", {"form": form})
