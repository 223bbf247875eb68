"""An event's form and dice, for playing it again."""

import copy
import random
from contextlib import suppress

from django.http import Http404, QueryDict
from django.utils.crypto import salted_hmac

from campaign.dice import Dice, RecordedDice, ServerDice
from campaign.dice.rerolls import REROLLS, Payment
from campaign.models import Event, Member
from campaign.models.event import CORRECTION
from campaign.play.action import Action, actions_of
from campaign.play.party import Party
from campaign.play.script import as_posted
from campaign.play.stores import DATABASE, Store
from campaign.refusal import Refusal


def payments_of(event: Event) -> list[Payment]:
    return list(filter(None, map(Payment.read, event.inputs.get(REROLLS, []))))


def form_of(event: Event, store: Store = DATABASE, data: QueryDict | None = None) -> Action:
    """The form of an event that is reverted in `store`, filled in as it was or with `data`."""
    campaign = store.campaign(event.campaign_id)
    kind = actions_of(campaign.ruleset_key).get(event.action)
    if kind is None:
        raise Refusal("This kind of entry cannot be played again.")
    if not event.subjects:
        campaign.clock = event.at  # Nothing is rewound for a note, but it keeps its place in time.
    # Played with the standing that its author had at the time.
    member = copy.copy(event.member) or Member()
    member.campaign, member.is_gm = campaign, event.by_gm
    party = Party(campaign, with_bin=kind.with_bin, store=store)
    party.reader.is_gm = store is not DATABASE  # Only a GM works on a draft.
    data = as_posted(event.inputs) if data is None else data.copy()
    kind.refill(data, event, party)
    try:
        action = kind(party, member, data, choice=event.choice, replaying=True)
    except Http404:
        raise Refusal("What it was done to is no longer there.") from None
    action.paid = payments_of(event)
    # A field that the form has gained since is left as it would be drawn.
    for field in action:
        if field.field.required and field.name not in (*event.inputs, *data):
            drawn = field.field.prepare_value(field.initial)
            for name, values in as_posted({field.name: drawn, field.html_initial_name: drawn}).lists():
                data.setlist(name, values)
    return action


def fresh_dice(event: Event) -> Dice:
    """For a roll that `event` never made. It must fall the same way in every preview and when saved."""
    seed = salted_hmac(CORRECTION, f"{event.pk} {event.created}", algorithm="sha256").digest()
    return ServerDice(random.Random(seed))


def own_dice(event: Event, action: Action, then: Dice) -> Dice:
    """The faces of `event`. A correction can change a roller, or what is rolled:
    a roll that is no longer made at all hands its faces on to one that is new."""
    trial = RecordedDice(event.faces, ServerDice(random.Random(0)))
    if event.faces and action.is_valid():
        with suppress(Refusal):
            action.rehearse(trial)
    return RecordedDice(event.faces, then, spare=trial.made - trial.asked)
