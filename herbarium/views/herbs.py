from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts.access import Request, gm_only, seated
from campaign.forms.post_data import posted
from campaign.journal import unread
from campaign.journal.rendering import any_player
from campaign.journal.topic_types import type_of
from campaign.journal.views.editing import edit, edit_existing
from campaign.models import Member
from campaign.pictures.drawn import drawing_response
from campaign.play.party import Party
from campaign.play.pipeline import locked
from campaign.refusal import Refusal
from campaign.words import whole_number
from herbarium import merge_herbs
from herbarium.drawing.plate import plate
from herbarium.field_records import field_records
from herbarium.forms import HerbForm
from herbarium.herb_picker import HerbFinder, HerbPicker
from herbarium.models import Area, Herb, Kind
from herbarium.search_bonus import SearchBonuses
from herbarium.topics import poison_name, save_herb

FORM = "herbarium/edit_herb.html"
ANY_KIND = {"", *Kind.values}


@seated
def herb(request: Request, member: Member, herb_id: int) -> HttpResponse:
    found = get_object_or_404(
        Herb.objects.visible_to(member).select_related("environment", "topic"), pk=herb_id
    )
    unread.note_read(request, found)
    party = Party.of(member)
    characters = [one for one in party.visible_to(member) if member.is_gm or not one.foe]
    same = {found.pk, *found.duplicates.values_list("pk", flat=True)}
    packs = [(one, [dose for dose in one.doses if dose.herb_id in same]) for one in characters]
    bonuses = SearchBonuses(party, member)
    poison, players_poison = (
        found.poison and poison_name(found.poison, party.campaign.ruleset.poisons(party, reader))
        for reader in (member, any_player(member.campaign))
    )
    places = {one.pk: one for one in Area.known(party, member)}
    context = {
        "row": found,
        "poison": poison,
        "is_poison_secret": poison != players_poison,
        "record": field_records([found], member)[found.pk],
        "only_in": places.get(found.only_in_id or 0),
        "packs": [(one, doses) for one, doses in packs if doses],
        "area": bonuses.area,
        "bonus": bonuses.bonus(found),
    }
    return render(request, "herbarium/herb.html", context)


@require_safe
@seated
def drawing(request: Request, member: Member, herb_id: int) -> HttpResponse:
    herbs = Herb.objects.visible_to(member).select_related("environment").defer(*Herb.prose)
    species = get_object_or_404(herbs, pk=herb_id).species
    return drawing_response(request, plate(species), species.version)


@seated
def new_herb(request: Request, member: Member) -> HttpResponse:
    return edit(request, HerbForm, Herb(campaign=member.campaign), FORM)


@seated
def edit_herb(request: Request, member: Member, herb_id: int) -> HttpResponse:
    return edit_existing(request, "herb", herb_id, HerbForm, FORM)


@require_POST
@gm_only
def reveal(request: Request, member: Member, herb_id: int) -> HttpResponse:
    with locked(member):
        found = get_object_or_404(Herb.objects.visible_to(member), pk=herb_id)
        if type_of(found).namesakes(found, member).filter(hidden=False).exists():
            messages.error(request, f"The players already have a {found}. Merge the two, or rename this one.")
        else:
            save_herb(member, found, hidden=False)
            messages.success(request, f"The players can now see {found}.")
    return redirect(found)


@require_safe
@seated
def matching(request: Request, member: Member) -> HttpResponse:
    """A `HerbPicker`'s choices, as someone types."""
    asked = request.GET
    area_id, but = (whole_number(asked.get(name, "")) or 0 for name in ("area", "but"))
    area = Area.objects.visible_to(member).filter(pk=area_id).first() if area_id else None
    kinds = set(asked.getlist("kinds")) & ANY_KIND
    finder = HerbFinder(member, kinds, bool(asked.get("hidden")), area, but)
    picker = HerbPicker(finder, asked.get("field", ""), asked, any_of_a_kind=bool(asked.get("any")))
    # Here a guess is safe, since it is seen before the form is sent.
    chosen = picker.matches[0] if picker.typed and len(picker.matches) == 1 else picker.chosen
    return render(request, "herbarium/picker.html#choices", {"picker": picker, "chosen": chosen})


@seated
def merge(request: Request, member: Member, herb_id: int) -> HttpResponse:
    duplicate, data = get_object_or_404(Herb.objects.visible_to(member), pk=herb_id), posted(request)
    finder = HerbFinder(member, ANY_KIND, with_hidden=True, but=herb_id)
    picker = HerbPicker(finder, "into", request.GET if data is None else data)
    form = forms.Form(data)
    form.fields["into"] = forms.Field(label="The herb to keep", required=False, widget=picker)
    if data is not None:
        try:
            kept = merge_herbs.merge(member, herb_id, picker.chosen.pk if picker.chosen else 0)
        except Refusal as refusal:
            form.add_error("into", picker.problem or str(refusal))
        else:
            messages.success(request, f"{duplicate} is now part of {kept}. The duplicate is in the bin.")
            return redirect(kept)
    return render(request, "herbarium/merge.html", {"row": duplicate, "form": form, "others": finder.likely})
