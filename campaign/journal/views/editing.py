"""Showing and saving an `Editor`, with or without JavaScript."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request, seated
from campaign.journal.editing.editor import Editor
from campaign.journal.models import Figure
from campaign.journal.topic_types import TOPIC_TYPES, TopicType, Values
from campaign.models import Member
from campaign.pictures.fields import PictureField


def edit(
    request: Request, kind: type[Editor], row: Any, template: str, start: Values | None = None, **context: Any
) -> HttpResponse:
    form = kind(request, row, bound=request.method == "POST", start=start)
    if "preview" in request.POST:
        context |= {"previewing": True, "previews": form.preview()}
    elif form.is_valid() and form.save():
        moved = " What you marked as secret is in the GM-only notes." if form.has_moved_secrets else ""
        messages.success(request, f"Saved.{moved}")
        url = form.topic_type.url(form.row.campaign_id, form.row.pk)
        # The script gives up its draft only on this answer, which no sign-in page can be taken for.
        return JsonResponse({"saved": url}) if "X-Editor" in request.headers else redirect(url)
    return render(request, template, {"form": form, "row": row} | context)


def edit_existing(request: Request, key: str, row_id: int, kind: type[Editor], template: str) -> HttpResponse:
    topic_type: TopicType = TOPIC_TYPES[key]
    row = topic_type.visible_to(request.member).filter(pk=row_id).first()
    if row and topic_type.may_edit(row, request.member):
        return edit(request, kind, row, template)
    if request.method != "POST":
        binned = get_object_or_404(topic_type.in_bin(request.member), pk=row_id)
        messages.info(request, f"{binned} is in the bin. Restore it and press Edit, and any draft is back.")
        return redirect("bin", request.member.campaign_id)
    typed = [text for name in (topic_type.text, "gm_notes") if (text := request.POST.get(name))]
    return render(request, "journal/gone.html", {"typed": typed}, status=404)


class Upload(forms.Form):
    figure = PictureField()


@require_POST
@seated
def add_figure(request: Request, member: Member) -> HttpResponse:
    form = Upload(request.POST, request.FILES)
    if not form.is_valid():
        return JsonResponse({"error": " ".join(map(str, form.errors["figure"]))})
    figure = Figure.of(form.cleaned_data["figure"], str(form.files["figure"]), member)
    return JsonResponse({"markdown": figure.markdown})
