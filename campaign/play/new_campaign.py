"""Starting a campaign, empty or as the sample."""

from django.db import transaction
from django.dispatch import Signal

from campaign.accounts.models import User
from campaign.models import Campaign, Member
from campaign.models.rulesets import RULESETS
from campaign.play.party import Party
from campaign.play.saving import Saving
from campaign.play.script import Script
from campaign.time.calendar import Date

# Sent with `script` once the ruleset has played its story, for what is not game state.
sample_played = Signal()


@transaction.atomic
def create_campaign(user: User, name: str, ruleset: str, start: Date) -> Member:
    campaign = Campaign(name=name, ruleset_key=ruleset)
    campaign.adopt(campaign.calendar.anchored(campaign.clock, start))
    campaign.save()
    party = Party(campaign)
    campaign.ruleset.set_up(party)
    Saving(party).save()
    return Member.objects.create(campaign=campaign, user=user, name=str(user), is_gm=True)


@transaction.atomic
def create_sample(user: User, ruleset: str) -> Member:
    gm = create_campaign(user, f"Sample: {RULESETS[ruleset].name}", ruleset, Date(412, 4, 9))
    script = Script(gm)
    gm.campaign.ruleset.play_sample(script)
    sample_played.send(Campaign, script=script)
    return gm
