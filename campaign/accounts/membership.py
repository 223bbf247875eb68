"""Joining, leaving and rank. Each change is made under the campaign's lock, so two cannot cross."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Protocol

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.accounts.models import Departure, Invitation, Reservation, User
from campaign.forms.text import numbered_if_taken
from campaign.models import Campaign, Member
from campaign.refusal import Refusal
from campaign.words import fold

MOST_INVITATIONS = 20


class Pages(Protocol):
    """What members write and are chosen to read."""

    def count_chosen(self, gm: Member) -> Counter[int]:
        """How many each seat was chosen to read, by its id."""

    def pass_on(self, empty: Member, heir: Member, *, with_written: bool) -> None:
        """Those that it was chosen to read, and perhaps those that it wrote, but never "only me"."""

    def delete_private(self, seats: QuerySet) -> None: ...


# The journal registers its own.
PAGES: list[Pages] = []


@contextmanager
def _locked(campaign_id: int) -> Iterator[None]:
    with transaction.atomic():
        Campaign(pk=campaign_id).touch()
        yield


@contextmanager
def _as_gm(gm: Member, seat: Member) -> Iterator[None]:
    with _locked(gm.campaign_id):
        gm.refresh_from_db(fields=["is_gm"])
        seat.refresh_from_db()
        if not gm.is_gm:
            raise Refusal("You are no longer a GM here.")
        yield


def _others(seat: Member) -> QuerySet[Member]:
    return Member.objects.filter(campaign=seat.campaign_id).exclude(user=None).exclude(pk=seat.pk)


def _names_beside(seat: Member) -> list[str]:
    return [other.name for other in _others(seat)]


def is_only_gm(seat: Member) -> bool:
    return seat.is_gm and not _others(seat).filter(is_gm=True).exists()


def is_alone(seat: Member) -> bool:
    return not _others(seat).exists()


def invite(gm: Member, lasts: timedelta, seat: Member | None) -> None:
    """For anyone or, with an empty `seat`, for one person to take over its characters."""
    if seat and seat.user_id:
        raise Refusal(f"{seat} is at the table, so that seat is not empty.")
    with _locked(gm.campaign_id):
        invitations, now = Invitation.objects.filter(campaign=gm.campaign_id), timezone.now()
        invitations.filter(expires__lte=now).delete()
        if invitations.count() >= MOST_INVITATIONS:
            raise Refusal(f"There are {MOST_INVITATIONS} open invitations already. Revoke one first.")
        Invitation.objects.create(campaign_id=gm.campaign_id, seat=seat, expires=now + lasts)


def join(user: User, invitation: Invitation) -> Member:
    with _locked(invitation.campaign_id):
        if not Invitation.objects.open().filter(pk=invitation.pk).exists():
            raise Refusal("This invitation has just been used or revoked.")
        seats = Member.objects.filter(campaign=invitation.campaign_id)
        own = Departure.objects.filter(user=user, seat__campaign=invitation.campaign_id)
        seat = seats.filter(Q(user=user) | Q(pk__in=own.values("seat"))).first()
        if not seat and Reservation.objects.filter(seat=invitation.seat).exists():
            seat = invitation.seat
        seat = seat or Member(campaign=invitation.campaign)
        seat.user, seat.name = user, numbered_if_taken(str(user), _names_beside(seat))
        seat.save()
        own.delete()
        Reservation.objects.filter(seat=seat).delete()
        Invitation.objects.filter(seat=seat).delete()
        if invitation.seat and invitation.seat != seat:
            _pass_on(invitation.seat, seat)
    return seat


def hand_over(gm: Member, empty: Member, heir: Member, with_pages: bool) -> None:
    with _as_gm(gm, empty):
        if empty.user_id:
            raise Refusal(f"{empty} is back at the table.")
        if not _others(empty).filter(pk=heir.pk).exists():
            raise Refusal(f"{heir} has left the campaign.")
        _pass_on(empty, heir)
        if with_pages:
            # Only an imported seat gives up what it wrote.
            is_imported = bool(Reservation.objects.filter(seat=empty).delete()[0])
            for pages in PAGES:
                pages.pass_on(empty, heir, with_written=is_imported)


def _pass_on(empty: Member, heir: Member) -> None:
    _give_up_secrets(empty)
    empty.characters.update(owner=heir)
    Invitation.objects.filter(seat=empty).delete()


def _give_up_secrets(seat: Member) -> None:
    """A player cannot run what they may not see, so those characters become NPCs."""
    seat.characters.filter(Q(hidden=True) | Q(foe=True)).update(owner=None)


def set_rank(gm: Member, seat: Member, is_gm: bool) -> None:
    with _as_gm(gm, seat):
        if not seat.user_id:
            raise Refusal(f"{seat} has left the campaign.")
        if not is_gm:
            _keep_a_gm(seat)
            _give_up_secrets(seat)
        Member.objects.filter(pk=seat.pk).update(is_gm=is_gm)


def remove(gm: Member, seat: Member) -> None:
    with _as_gm(gm, seat):
        _keep_a_gm(seat)
        _vacate(seat)
        # They may still have a link, and would walk back in.
        Invitation.objects.filter(campaign=seat.campaign_id).delete()


def leave(seat: Member) -> None:
    with _locked(seat.campaign_id):
        seat.refresh_from_db()
        _keep_a_gm(seat)
        _vacate(seat)


def _keep_a_gm(seat: Member) -> None:
    if is_only_gm(seat):
        raise Refusal(
            f"{seat.campaign} would have no GM. Make someone else a GM first, or delete the campaign."
        )


def _vacate(seat: Member) -> None:
    if seat.user_id:
        Departure.objects.create(seat=seat, user_id=seat.user_id)
    _give_up_secrets(seat)
    Member.objects.filter(pk=seat.pk).update(user=None, is_gm=False)


@transaction.atomic
def rename(user: User, name: str) -> None:
    for seat in user.seats.order_by("campaign"):
        with _locked(seat.campaign_id):
            if fold(name) in map(fold, _names_beside(seat)):
                raise Refusal(f"Someone in {seat.campaign} goes by that name. Choose another.")
            Member.objects.filter(pk=seat.pk).update(name=name)
    user.display_name = name
    user.save(update_fields=["display_name"])


@transaction.atomic
def close_account(user: User) -> None:
    """Empty the user's seats, and delete the campaigns that nobody else is in."""
    for seat in user.seats.order_by("campaign"):
        with _locked(seat.campaign_id):
            seat.refresh_from_db()
            if is_alone(seat):
                Campaign.objects.filter(pk=seat.campaign_id, deleted=None).update(deleted=timezone.now())
            elif not seat.campaign.deleted:
                _keep_a_gm(seat)
            _vacate(seat)
    for pages in PAGES:
        # Nobody could ever read them again.
        pages.delete_private(Departure.objects.filter(user=user).values("seat"))
    user.delete()
