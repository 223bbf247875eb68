from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaign.accounts.access import Request, seated
from campaign.forms.post_data import posted_with_files
from campaign.models import Member
from campaign.pictures.drawn import drawing_response
from campaign.pictures.fields import PictureField
from campaign.pictures.models import MOST_FORMER, Picture
from campaign.play.pipeline import locked
from campaign.words import whole_number
from characters.emblem import emblem, seed_of
from characters.models import Character, FormerPortrait


class PortraitForm(forms.Form):
    picture = PictureField()


@seated
def portrait(request: Request, member: Member, character_id: int) -> HttpResponse:
    """Pictures are outside undo, so this is no action."""
    character = get_object_or_404(Character.objects.visible_to(member), pk=character_id)
    if not character.is_run_by(member):
        raise PermissionDenied
    form = PortraitForm(*posted_with_files(request))
    formers = FormerPortrait.objects.visible_to(member).filter(character=character).order_by("-pk")
    if "back" in request.POST:
        if former := formers.filter(pk=whole_number(request.POST["back"]) or 0).first():
            _replace(character, former.picture, member)
    elif "remove" in request.POST:
        _replace(character, None, member)
    elif form.is_valid():
        _replace(character, form.cleaned_data["picture"], member)
    else:
        context = {"form": form, "character": character, "formers": formers}
        return render(request, "pictures/portrait_page.html", context)
    return redirect(character)


@require_safe
@seated
def emblem_of(request: Request, member: Member, character_id: int) -> HttpResponse:
    one = get_object_or_404(Character.objects.visible_to(member).only("name", "foe"), pk=character_id)
    return drawing_response(request, emblem(one.name, one.foe), seed_of(one.name, one.foe))


def _replace(character: Character, picture: Picture | None, member: Member) -> None:
    """The portrait that goes is kept, unless `member` sent it and so has the file."""
    sheet = Character.objects.filter(pk=character.pk)
    formers = FormerPortrait.objects.filter(character=character)
    with locked(member):
        # Not through `character`, whose portrait may have changed since it was read.
        old = Picture.objects.filter(pk__in=sheet.values("portrait")).first()
        if picture and not picture.pk:
            picture.keep(member)
        sheet.update(portrait=picture)
        if old and old.uploader_id != member.pk:
            formers.create(character=character, picture=old)
        formers.filter(picture=picture).delete()
        surplus = dict(formers.order_by("-pk").values_list("pk", "picture")[MOST_FORMER:])
        formers.filter(pk__in=surplus).delete()
        # An imported campaign can show one picture on several sheets.
        for pk in [*surplus.values(), *([old.pk] if old else [])]:
            if not (
                Character.objects.filter(portrait=pk).exists()
                or FormerPortrait.objects.filter(picture=pk).exists()
            ):
                Picture.objects.filter(pk=pk).delete()
