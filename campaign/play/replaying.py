"""An event's form, opened again as it was filled in."""

import copy

from django.http import Http404, QueryDict

from campaign.models import Campaign, Event, Member
from campaign.play.action import Action, actions_of
from campaign.play.script import as_posted
from campaign.refusal import Refusal


def form_of(event: Event, data: QueryDict | None = None) -> Action:
    """The form of a reverted event, filled in as it was or with `data`. The caller holds the lock."""
    campaign = Campaign.objects.get(pk=event.campaign_id)
    kind = actions_of(campaign.ruleset_key).get(event.action)
    if kind is None:
        raise Refusal("This kind of entry cannot be played again.")
    if not event.subjects:
        campaign.clock = event.at  # Nothing is rewound for a note, but it keeps its place in time.
    # Played with the standing that its author had at the time.
    member = copy.copy(event.member) or Member()
    member.campaign, member.is_gm = campaign, event.by_gm
    data = as_posted(event.inputs) if data is None else data.copy()
    try:
        action = kind.opened_by(member, data, choice=event.choice, replaying=True)
    except Http404:
        raise Refusal("What it was done to is no longer there.") from None
    # A field that the form has gained since is left as it would be drawn.
    for field in action:
        if field.field.required and field.name not in (*event.inputs, *data):
            drawn = field.field.prepare_value(field.initial)
            for name, values in as_posted({field.name: drawn, field.html_initial_name: drawn}).lists():
                data.setlist(name, values)
    return action
