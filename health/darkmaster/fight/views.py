"""Reading, downloading and correcting the attack and critical tables, and those of gear."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaign.accounts.access import Request, gm_only
from campaign.forms.post_data import posted_with_files
from campaign.models import Member
from campaign.play.party import Party
from campaign.play.pipeline import locked
from campaign.refusal import Refusal
from campaign.words import count, listing
from health.darkmaster.fight.models.pattern import Pattern
from health.darkmaster.fight.models.table import Edition
from health.darkmaster.fight.table_cells import COLUMNS
from health.darkmaster.fight.table_files import as_csv, read_file
from health.darkmaster.fight.tables import STOCK_TABLES, Book, Row
from health.darkmaster.fight.wording import critical_in_words
from health.darkmaster.hero.armory import ARMOR, UNARMED, WEAPONS


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A corrected file",
        help_text="Either of the two, whole or with only some of its tables.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv"}),
    )


def _shown(request: Request) -> tuple[str, str]:
    file = request.GET.get("file", "attacks")
    book = STOCK_TABLES._asdict().get(file, {})
    if (name := request.GET.get("table", next(iter(book), ""))) not in book:
        raise Http404
    return file, name


def _revise(member: Member, file: str, book: Book) -> str:
    with locked(member):
        edition = Edition.of(member.campaign_id)
        was = getattr(edition.tables, file)
        changed = {name: rows for name, rows in book.items() if rows != was[name]}
        if not changed:
            return "Those are the tables already in use. Nothing changed."
        edition.revised(file, changed).save()
    rows = sum(row not in was[name] for name, table in changed.items() for row in table)
    return f"Changed {count(rows, 'row')}, in {listing(changed)}. Past results stay as they were."


@gm_only
def fight_tables(request: Request, member: Member) -> HttpResponse:
    edition, (file, name) = Edition.of(member.campaign_id), _shown(request)
    stock: list[Row] = getattr(STOCK_TABLES, file)[name]
    if "restore" in request.POST:
        messages.success(request, _revise(member, file, {name: stock}))
        return redirect(request.get_full_path())
    form = UploadForm(*posted_with_files(request))
    if form.is_valid():
        try:
            messages.success(request, _revise(member, *read_file(form.cleaned_data["file"])))
            return redirect(request.get_full_path())
        except Refusal as refusal:
            form.add_error("file", f"{refusal} Nothing was changed.")
    rows = getattr(edition.tables, file)[name]
    context = {
        "form": form,
        "file": file,
        "name": name,
        "books": [
            (one, [(t, t in getattr(edition, one)) for t in getattr(STOCK_TABLES, one)]) for one in COLUMNS
        ],
        "rows": [(row, row not in stock, file == "criticals" and critical_in_words(row)) for row in rows],
        "is_own": rows != stock,
    }
    return render(request, "darkmaster/fight_tables.html", context)


@require_safe
@gm_only
def gear_tables(request: Request, member: Member) -> HttpResponse:
    party, lists = Party.of(member), []
    for title, slug, stock in (("Weapons", "weapon_row", WEAPONS), ("Armor", "armor_row", ARMOR)):
        rows = [row for row in Pattern.listed(party, stock).values() if row.name not in UNARMED]
        lists.append((title, slug, [(row, row != stock[row.name]) for row in rows]))
    return render(request, "darkmaster/gear_tables.html", {"lists": lists})


@require_safe
@gm_only
def fight_table_csv(request: Request, member: Member) -> HttpResponse:
    tables, (file, _) = Edition.of(member.campaign_id).tables, _shown(request)
    response = HttpResponse(as_csv(file, getattr(tables, file)), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{file}.csv"))
    return response
