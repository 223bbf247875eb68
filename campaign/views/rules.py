from django.http import HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request, seated
from campaign.models import Member
from campaign.models.rulesets import house_rules_of


@seated
def reference(request: Request, member: Member) -> HttpResponse:
    campaign = member.campaign
    house = {rule.key: campaign.rule(rule.key) for rule in house_rules_of(campaign.ruleset_key)}
    return render(request, "campaign/reference.html", {"house": house})
