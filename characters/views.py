from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.accounts.access import Request, seated
from campaign.forms.post_data import posted
from campaign.models import Member
from campaign.models.prepared import prepared
from campaign.play.party import Party
from characters.models import Character

BIN_SHOWN = 100


class HandOver(forms.Form):
    owner = forms.ModelChoiceField(
        Member.objects.none(), label="Played by", required=False, empty_label="The GM (an NPC)"
    )

    def __init__(self, character: Character, request: Request) -> None:
        super().__init__(posted(request), initial={"owner": character.owner_id})
        seats = Member.objects.filter(campaign=character.campaign_id).exclude(user=None)
        field = self.fields["owner"]
        assert isinstance(field, forms.ModelChoiceField)
        # Its player could not see a hidden character or a foe's sheet.
        field.queryset = seats.filter(is_gm=True) if character.hidden or character.foe else seats


@seated
def cast(request: Request, member: Member) -> HttpResponse:
    party, characters = Party.of(member), Character.objects.defer(*Character.prose)
    binned = characters.filter(campaign=member.campaign, binned=True).order_by("foe", "-pk")
    names = dict(Member.objects.filter(campaign=member.campaign_id).values_list("pk", "name"))
    shown = sorted((one for one in party.visible_to(member) if not one.foe), key=lambda one: one.retired)
    context = {
        "characters": [(one, names.get(one.owner_id or 0)) for one in shown],
        "party": party,
        "binned": binned[:BIN_SHOWN] if member.is_gm else [],
    }
    return render(request, "characters/cast.html", context)


@prepared(Member)
def _seat(member_id: int) -> QuerySet[Member]:
    return Member.objects.filter(pk=member_id)


@seated
def sheet(request: Request, member: Member, character_id: int) -> HttpResponse:
    party = Party.of(member)
    character = next((one for one in party.visible_to(member) if one.pk == character_id), None)
    if character is None or (character.foe and not member.is_gm):
        raise Http404
    if character.owner_id:
        character.owner = next(iter(_seat(character.owner_id)), None)
    context = {"character": character, "patient": character.patient, "mine": character.is_run_by(member)}
    return render(request, "characters/sheet.html", context)


@seated
def hand_over(request: Request, member: Member, character_id: int) -> HttpResponse:
    """Membership is outside undo, so this is no action."""
    character = get_object_or_404(Character.objects.visible_to(member), pk=character_id)
    if not character.is_run_by(member):
        raise PermissionDenied
    form = HandOver(character, request)
    if form.is_valid():
        owner = form.cleaned_data["owner"]
        Character.objects.filter(pk=character.pk).update(owner=owner)
        member.campaign.touch()
        messages.success(request, f"{character} is now played by {owner or 'the GM'}.")
        return redirect(character)
    return render(request, "characters/hand_over.html", {"form": form, "character": character})
