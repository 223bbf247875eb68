from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request, seated
from campaign.journal import index
from campaign.journal.comments import CommentForm, add_comment
from campaign.journal.topic_types import TOPIC_TYPES
from campaign.models import Member
from campaign.play.pipeline import locked
from campaign.words import whole_number


def _row(member: Member, key: str, row_id: int) -> Any:
    if key not in ("entry", "herb"):
        raise Http404
    return get_object_or_404(TOPIC_TYPES[key].visible_to(member), pk=row_id)


@require_POST
@seated
def comment(request: Request, member: Member, key: str, row_id: int) -> HttpResponse:
    try:
        with locked(member):
            row = _row(member, key, row_id)
            form = CommentForm(member, row, request.POST)
            if form.is_valid():
                return redirect(add_comment(index.topic_of(row), member, form.cleaned_data["text"]))
    except Http404:
        return render(request, "journal/gone.html", {"typed": request.POST.getlist("text")}, status=404)
    return render(request, "journal/comment.html", {"row": row, "form": form})


@require_POST
@seated
def delete_comment(request: Request, member: Member, key: str, row_id: int) -> HttpResponse:
    with locked(member):
        row = _row(member, key, row_id)
        asked = whole_number(request.POST.get("comment", "")) or 0
        if found := index.topic_of(row).comments.readable_by(member).filter(pk=asked).first():
            if not (member.is_gm or found.author_id == member.pk):
                raise PermissionDenied
            found.delete()
    messages.success(request, "The comment is gone.")
    return redirect(row)
