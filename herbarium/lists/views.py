from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaign.accounts.access import Request, seated
from campaign.archive.obsidian.exporting import file_stem
from campaign.forms.post_data import posted_with_files
from campaign.forms.text import NotUnicode
from campaign.journal.rendering import Written, sources_for
from campaign.journal.topic_types import type_of
from campaign.models import Member
from campaign.refusal import Refusal
from campaign.words import count
from herbarium.lists.cells import text_of, write_sheet
from herbarium.lists.forms import ListForm, MeaningsForm, OldListForm
from herbarium.lists.preview import ImportPreview
from herbarium.models import Herb
from herbarium.topics import poison_name, poisons_for

SALT = "herb list"


@seated
def herb_list(request: Request, member: Member) -> HttpResponse:
    """The preview's form carries the list, so the server keeps nothing between the steps."""
    if "previewed" in request.POST:
        return _answered(request, member)
    sent = posted_with_files(request)
    form = (OldListForm if "code_page" in request.POST else ListForm)(*sent)
    if form.is_valid():
        try:
            text = text_of(form.cleaned_data["file"], form.cleaned_data.get("code_page", ""))
            return _show(request, ImportPreview(text, member), signing.dumps(text, salt=SALT, compress=True))
        except NotUnicode as refusal:
            form = OldListForm(*sent)
            form.add_error("file", f"{refusal} Or choose the file again, and say below where it was saved.")
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    return render(request, "archive/herb_list.html", {"form": form})


def _show(request: Request, preview: ImportPreview, previewed: str) -> HttpResponse:
    context = {"preview": preview, "previewed": previewed, "meanings": MeaningsForm(preview, request.member)}
    return render(request, "archive/herb_list.html", context | {"form": ListForm()})


def _answered(request: Request, member: Member) -> HttpResponse:
    said = {name: request.POST.get(name, "") for name in request.POST}
    try:
        preview = ImportPreview(signing.loads(said["previewed"], salt=SALT), member, said)
    except (signing.BadSignature, Refusal) as error:
        reason = error if isinstance(error, Refusal) else "That preview is no longer valid."
        messages.error(request, f"{reason} Choose the file again.")
        return redirect("herb_list", member.campaign_id)
    if "again" in said or preview.muddle:
        return _show(request, preview, said["previewed"])
    preview.add_herbs(member)
    messages.success(request, f"Added {count(len(preview.new), 'herb')} to the Herbarium.")
    return redirect(member.campaign.url("herbs"))


@require_safe
@seated
def herb_csv(request: Request, member: Member) -> HttpResponse:
    poisons = poisons_for(member)
    herbs = Herb.objects.visible_to(member).select_related("environment", "topic").order_by("folded", "pk")
    texts = sources_for(member, [Written(type_of(herb).topic_id(herb), herb.description) for herb in herbs])
    rows = (
        {
            "name": herb.name,
            "kind": herb.kind.title(),
            "environment": herb.places,
            "season": herb.season.title(),
            "poison": herb.poison and poison_name(herb.poison, poisons),
            "description": description.text,
            "gm_notes": herb.gm_notes,
            "hidden": "Yes" * herb.hidden,
        }
        for herb, description in zip(herbs, texts, strict=True)
    )
    columns = ["name", "kind", "environment", "season", "poison", "description"]
    columns += ["gm_notes", "hidden"] * member.is_gm
    response = HttpResponse(write_sheet(columns, rows), content_type="text/csv; charset=utf-8")
    name = f"{file_stem(member.campaign.name)} herbs.csv"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
