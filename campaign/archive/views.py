import tempfile
from typing import cast

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts.access import Request, gm_only, seated
from campaign.accounts.models import User
from campaign.archive import deletion
from campaign.archive.exporting import export
from campaign.archive.importing import import_campaign
from campaign.archive.obsidian.exporting import file_stem
from campaign.archive.obsidian.importing import bring_notes
from campaign.archive.own_entries import bring_own_entries
from campaign.archive.zips import MOST_MEGABYTES
from campaign.forms.fields import Name, flag
from campaign.forms.post_data import posted, posted_with_files
from campaign.journal.models import Visibility
from campaign.models import Campaign, Member
from campaign.refusal import Refusal
from campaign.words import fold


class ZipForm(forms.Form):
    file = forms.FileField(label="Zip file", widget=forms.FileInput({"accept": ".zip,application/zip"}))


class VaultForm(forms.Form):
    file = forms.FileField(
        label="Zip file", help_text=f"Up to {MOST_MEGABYTES:,} MB.", widget=ZipForm.base_fields["file"].widget
    )
    shared = flag("Let everyone read the new pages", "Otherwise they are GM-only, until you share them.")


class DeleteForm(forms.Form):
    name = Name(label="Type the campaign’s name", max_length=200)


@require_safe
@seated
def export_page(request: Request, member: Member) -> HttpResponse:
    return render(request, "archive/export.html")


@require_safe
@seated
def download(request: Request, member: Member) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    export(member, file)
    file.seek(0)
    whose = "GM only" if member.is_gm else file_stem(member.name)
    name = f"{file_stem(member.campaign.name)} {timezone.now():%Y-%m-%d} ({whose}).zip"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


def import_page(request: Request) -> HttpResponse:
    form = ZipForm(*posted_with_files(request))
    if form.is_valid():
        try:
            gm = import_campaign(cast(User, request.user), form.cleaned_data["file"])
        except Refusal as refusal:
            form.add_error("file", f"{refusal} Nothing was imported.")
        else:
            messages.success(
                request, f"{gm.campaign} is imported. Invite the players from Members, in the menu."
            )
            return redirect(gm.campaign)
    return render(request, "archive/import.html", {"form": form})


@seated
def own_entries(request: Request, member: Member) -> HttpResponse:
    form = ZipForm(*posted_with_files(request))
    if form.is_valid():
        try:
            count = bring_own_entries(member, form.cleaned_data["file"])
        except Refusal as refusal:
            form.add_error("file", str(refusal))
        else:
            back = f"{count} “only me” {pluralize(count, 'entry is,entries are')} back."
            messages.success(request, back if count else "Those entries are all here already.")
            return redirect("journal", member.campaign_id)
    return render(request, "archive/own_entries.html", {"form": form})


@gm_only
def notes(request: Request, member: Member) -> HttpResponse:
    form = VaultForm(*posted_with_files(request))
    if form.is_valid():
        shared = form.cleaned_data["shared"]
        visibility = Visibility.EVERYONE if shared else Visibility.GM
        try:
            report = bring_notes(member, form.cleaned_data["file"], visibility.value)
        except Refusal as refusal:
            form.add_error("file", str(refusal))
        else:
            return render(request, "archive/notes_report.html", {"vault": report, "shared": shared})
    return render(request, "archive/notes.html", {"form": form})


@gm_only
def delete(request: Request, member: Member) -> HttpResponse:
    form, campaign = DeleteForm(posted(request)), member.campaign
    if form.is_valid():
        if fold(form.cleaned_data["name"]) == fold(campaign.name):
            deletion.purge()
            deletion.delete(campaign)
            messages.success(request, f"{campaign} is deleted. You can bring it back under Deleted, below.")
            return redirect("home")
        form.add_error("name", f"That is not its name. It is called {campaign}.")
    return render(request, "archive/delete.html", {"form": form, "days": deletion.GRACE.days})


@require_POST
def bring_back(request: Request, campaign_id: int) -> HttpResponse:
    seats = deletion.deleted_seats(request.user)
    campaign = get_object_or_404(seats, campaign__pk=campaign_id, is_gm=True).campaign
    Campaign.objects.filter(pk=campaign.pk).update(deleted=None)
    messages.success(request, f"{campaign} is back, as it was.")
    return redirect(campaign)
