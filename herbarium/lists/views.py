from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaign.access import Request, seated
from campaign.archive.markdown import file_stem
from campaign.models import Member
from campaign.posting import posted_with_files
from campaign.refusal import Refusal
from campaign.words import count
from herbarium.lists.cells import HEADINGS, MOST_MEGABYTES, MOST_ROWS, text_of, write_sheet
from herbarium.lists.reading import Preview, add_herbs
from herbarium.models import Herb
from herbarium.shelves import poison_name, poisons_for

SALT = "herb list"


class ListForm(forms.Form):
    file = forms.FileField(
        label="CSV file",
        help_text=f"With commas, semicolons or tabs. Up to {MOST_ROWS:,} herbs and {MOST_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv"}),
    )


@seated
def herb_list(request: Request, member: Member) -> HttpResponse:
    """The preview's form carries the list, so the server keeps nothing between the two steps."""
    if "previewed" in request.POST:
        return _add(request, member)
    form = ListForm(*posted_with_files(request))
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        try:
            text = text_of(form.cleaned_data["file"])
            context["preview"] = Preview(text, member)
            context["previewed"] = signing.dumps(text, salt=SALT, compress=True)
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    return render(request, "archive/herb_list.html", context)


def _add(request: Request, member: Member) -> HttpResponse:
    try:
        text = signing.loads(request.POST["previewed"], salt=SALT)
    except signing.BadSignature:
        messages.error(request, "That preview is no longer valid. Choose the file again.")
        return redirect("herb_list", member.campaign_id)
    messages.success(request, f"Added {count(len(add_herbs(text, member).new), 'herb')} to the Herbarium.")
    return redirect(f"{member.campaign.get_absolute_url()}herbs/")


@require_safe
@seated
def herb_csv(request: Request, member: Member) -> HttpResponse:
    poisons = poisons_for(member)
    herbs = Herb.objects.visible_to(member).select_related("environment").order_by("folded", "pk")
    rows = (
        {
            "name": herb.name,
            "kind": herb.kind.title(),
            "environment": str(herb.environment or ""),
            "season": herb.season.title(),
            "poison": herb.poison and poison_name(herb.poison, poisons),
            "description": herb.description,
            "gm_notes": herb.gm_notes,
            "hidden": "Yes" * herb.hidden,
        }
        for herb in herbs
    )
    columns = [name for name in HEADINGS if member.is_gm or name not in ("gm_notes", "hidden")]
    response = HttpResponse(write_sheet(columns, rows), content_type="text/csv; charset=utf-8")
    name = f"{file_stem(member.campaign.name)} herbs.csv"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
