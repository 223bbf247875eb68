"""The one path that every change of game state takes."""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import QueryDict

from campaign.dice import Dice
from campaign.dice.rerolls import REROLLS
from campaign.models import Campaign, Event, Line, Member
from campaign.models.event import SCHEMA
from campaign.models.prepared import prepared
from campaign.play.action import Action
from campaign.play.saving import SECRET_OUT, Saving
from campaign.refusal import Doubt, Refusal

# Each is asked about a valid form before any die is thrown, and names what needs confirming, if anything.
CONFIRMATIONS: list[Callable[[Action], str]] = []


class Invalid(Refusal):
    """The form has errors of its own, which it shows when drawn again."""

    def __init__(self, action: Action) -> None:
        named = {field.name: f"{field.label}: " for field in action.visible_fields()}
        errors = [f"{named.get(name, '')}{error}" for name, found in action.errors.items() for error in found]
        super().__init__(" ".join(errors))


def new_key() -> str:
    return secrets.token_urlsafe(12)


@prepared(Campaign)
def _campaigns(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id)


def campaign_now(member: Member) -> Campaign:
    return _campaigns(member.campaign_id)[0]


@prepared(Event)
def _sent_before(campaign_id: int, key: str) -> QuerySet[Event]:
    return Event.objects.filter(campaign=campaign_id, key=key)


@contextmanager
def locked(member: Member) -> Iterator[Campaign]:
    """Hold the campaign's lock for one transaction, which raises its revision by one."""
    before = member.campaign
    try:
        with transaction.atomic():
            before.touch()
            member.campaign = campaign_now(member)
            yield member.campaign
    except BaseException:
        # Rules may have moved the clock in memory before they refused.
        member.campaign = before
        raise


def begin(action: str, member: Member, data: QueryDict) -> Event:
    """A new event for a posted form, or the saved one if it was sent before. The caller holds the lock."""
    campaign, key, digest = member.campaign, data.get("key", ""), _digest(action, member, data)
    if not re.fullmatch(r"[\w-]{1,64}", key):
        raise Refusal("This form was incomplete. Check it and send it again.")
    for first in _sent_before(campaign.pk, key):
        if first.digest != digest:
            raise Refusal("This form was already sent once. Send it again to add this as well.")
        return first
    event = Event(campaign=campaign, member=member, by_gm=member.is_gm, action=action, at=campaign.clock)
    event.key, event.digest, event.revision, event.schema = key, digest, campaign.revision, SCHEMA
    return event


def take(kind: type[Action], member: Member, data: QueryDict) -> tuple[Event, str]:
    """Carry out a posted form, or raise Refusal. Returns the event and the page to go to, if any."""
    with locked(member) as campaign:
        if not kind.allows(member):
            raise PermissionDenied
        event = begin(kind.slug, member, data)
        if event.pk:
            return event, ""
        if kind.moves_time and data.get("clock") != str(campaign.clock):
            now = campaign.calendar.moment_name(campaign.clock)
            raise Refusal(f"The clock has moved: it is now {now}. Send this again if you still want it.")
        action = kind.opened_by(member, data)
        lines = play(event, action, None, confirmed="confirmed" in data)
        event.unseen = event.is_on_trust
        record(event, lines)
    return event, action.next_page()


def play(event: Event, action: Action, dice: Dice | None, confirmed: bool = True) -> list[Line]:
    """Run a form and save the game state. `event` is filled in, and with its lines is left to `record`."""
    if obstacle := action.obstacle():
        raise Refusal(obstacle)
    if not action.is_valid():
        raise Invalid(action)
    for confirmation in () if confirmed else CONFIRMATIONS:
        if doubt := confirmation(action):
            raise Doubt(doubt)
    party, dice = action.party, dice or action.chosen_dice()
    event.at = party.now
    action.run(dice)
    if action.asks_first and not confirmed:
        _ask_first(action)
    saving = Saving(party, event.changes)
    saving.save()
    event.inputs = action.inputs | ({REROLLS: list(map(str, action.paid))} if action.paid else {})
    event.changes = [list(change) for change in saving.changes]
    event.subjects = sorted(saving.subjects | action.subjects)
    if dice.sprang_a_secret:
        event.subjects.append(f"{SECRET_OUT}{event.key}")
    rerolls = [] if action.moves_time else party.log.rerolls.values()
    event.offers = [list(offer) for offer in (*rerolls, *party.log.offers)]
    event.faces = [list(face) for face in dice.faces]
    event.rolled = any(not face.typed for face in dice.faces)
    event.typed = any(face.typed for face in dice.faces)
    event.secret_dice = bool(dice.faces) and not dice.rolled_openly
    return [line.as_row() for line in party.log.lines]


def record(event: Event, lines: list[Line]) -> None:
    event.save()
    for line in lines:
        line.event, line.campaign_id = event, event.campaign_id
    Line.objects.bulk_create(lines)


def _ask_first(action: Action) -> None:
    warnings = [one.patient.danger_warning() for one in action.visible if not one.foe]
    if any(warnings):
        raise Doubt(" ".join(filter(None, warnings)))


def _digest(action: str, member: Member, data: QueryDict) -> str:
    posted = sorted(item for item in data.lists() if item[0] not in ("csrfmiddlewaretoken", "next"))
    return hashlib.sha256(ascii((action, member.pk, posted)).encode()).hexdigest()
