from django import forms
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaign.accounts.access import Request, seated
from campaign.forms.post_data import posted_with_files
from campaign.models import Member
from campaign.pictures.drawn import drawing_response
from campaign.pictures.fields import PictureField
from campaign.pictures.models import Picture
from characters.emblem import emblem, seed_of
from characters.models import Character


class PortraitForm(forms.Form):
    picture = PictureField()


@seated
def portrait(request: Request, member: Member, character_id: int) -> HttpResponse:
    """Pictures are outside undo, so this is no action."""
    character = get_object_or_404(Character.objects.visible_to(member), pk=character_id)
    if not character.is_run_by(member):
        raise PermissionDenied
    form = PortraitForm(*posted_with_files(request))
    if "remove" in request.POST:
        _replace(character, None, member)
    elif form.is_valid():
        _replace(character, form.cleaned_data["picture"], member)
    else:
        return render(request, "pictures/portrait_page.html", {"form": form, "character": character})
    return redirect(character)


@require_safe
@seated
def emblem_of(request: Request, member: Member, character_id: int) -> HttpResponse:
    one = get_object_or_404(Character.objects.visible_to(member).only("name", "foe"), pk=character_id)
    return drawing_response(request, emblem(one.name, one.foe), seed_of(one.name, one.foe))


@transaction.atomic
def _replace(character: Character, picture: Picture | None, member: Member) -> None:
    member.campaign.touch()
    Character.objects.filter(pk=character.pk).update(portrait=picture.keep(member) if picture else None)
    # An imported campaign can show one picture on several sheets.
    if character.portrait_id and not Character.objects.filter(portrait=character.portrait_id).exists():
        Picture.objects.filter(pk=character.portrait_id).delete()
