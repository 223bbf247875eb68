"""The one path that every change of game state takes."""

import copy
import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, QueryDict

from campaign.dice import Dice, RecordedDice
from campaign.models import Campaign, Event, Line, Member
from campaign.play.action import Action, actions_of
from campaign.play.log import Told
from campaign.play.party import Party
from campaign.play.saving import Saving, schema
from campaign.refusal import Doubt, Refusal


class Invalid(Refusal):
    """The form has errors of its own, which it shows when drawn again."""

    def __init__(self, action: Action) -> None:
        super().__init__(" ".join(str(error) for errors in action.errors.values() for error in errors))


def new_key() -> str:
    return secrets.token_urlsafe(12)


@contextmanager
def locked(member: Member) -> Iterator[Campaign]:
    """Hold the campaign's lock for one transaction, which raises its revision by one."""
    before = member.campaign
    try:
        with transaction.atomic():
            campaign = member.campaign = Campaign.objects.select_for_update().get(pk=member.campaign_id)
            campaign.revision += 1
            yield campaign
            Campaign.objects.filter(pk=campaign.pk).update(revision=campaign.revision)
    except BaseException:
        # Rules may have moved the clock in memory before they refused.
        member.campaign = before
        raise


def take(kind: type[Action], member: Member, data: QueryDict) -> tuple[Event, str]:
    """Carry out a posted form, or raise Refusal. Returns the event and the page to go to, if any."""
    key, digest = data.get("key", ""), _digest(kind, member, data)
    if not re.fullmatch(r"[\w-]{1,64}", key):
        raise Refusal("This form was incomplete. Check it and send it again.")
    with locked(member) as campaign:
        if not kind.allows(member):
            raise PermissionDenied
        if first := Event.objects.filter(campaign=campaign, key=key).first():
            if first.digest != digest:
                raise Refusal("This form was already sent once. Send it again to add this as well.")
            return first, ""
        if kind.moves_time and data.get("clock") != str(campaign.clock):
            now = campaign.calendar.moment_name(campaign.clock)
            raise Refusal(f"The clock has moved: it is now {now}. Send this again if you still want it.")
        action = kind(Party(campaign, with_bin=kind.with_bin), member, data)
        if not action.is_valid():
            raise Invalid(action)
        event = Event(campaign=campaign, member=member, by_gm=member.is_gm, action=kind.slug)
        event.key, event.digest, event.revision = key, digest, campaign.revision
        _play(event, action, action.chosen_dice(), confirmed="confirmed" in data)
    return event, action.next_page()


def play_again(event: Event, more_dice: Dice) -> None:
    """Play a reverted event anew from its `inputs`, `choice` and faces. The caller holds the lock."""
    campaign = Campaign.objects.get(pk=event.campaign_id)
    kind = actions_of(campaign.ruleset_key)[event.action]
    # Played with the standing that its author had at the time.
    member = copy.copy(event.member) or Member()
    member.campaign, member.is_gm = campaign, event.by_gm
    data = QueryDict(mutable=True)
    for name, values in event.inputs.items():
        data.setlist(name, values)
    party = Party(campaign, with_bin=kind.with_bin)
    try:
        action = kind(party, member, data, choice=event.choice, replaying=True)
    except Http404:
        raise Refusal("What it was done to is no longer there.") from None
    if not action.is_valid():
        raise Invalid(action)
    event.lines.all().delete()
    _play(event, action, RecordedDice(event.faces, more_dice), confirmed=True)


def _play(event: Event, action: Action, dice: Dice, confirmed: bool) -> None:
    party = action.party
    event.at = party.now
    action.run(dice)
    if action.asks_first and not confirmed:
        _ask_first(action)
    saving = Saving(party, event.changes)
    saving.save()
    event.schema, event.inputs = schema(), action.inputs
    event.changes = [list(change) for change in saving.changes]
    event.subjects = sorted(saving.subjects | action.subjects)
    event.offers = [list(offer) for offer in party.log.offers]
    event.faces = [list(face) for face in dice.faces]
    event.rolled = any(not face.typed for face in dice.faces)
    event.typed = any(face.typed for face in dice.faces)
    event.save()
    Line.objects.bulk_create(
        Line(event=event, **{field.name: getattr(told, field.name) for field in fields(Told)})
        for told in party.log.lines
    )


def _ask_first(action: Action) -> None:
    warnings = [one.patient.peril() for one in action.visible if not one.foe]
    if any(warnings):
        raise Doubt(" ".join(filter(None, warnings)))


def _digest(kind: type[Action], member: Member, data: QueryDict) -> str:
    posted = sorted(item for item in data.lists() if item[0] not in ("csrfmiddlewaretoken", "next"))
    return hashlib.sha256(ascii((kind.slug, member.pk, posted)).encode()).hexdigest()
