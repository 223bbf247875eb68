from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html

from campaign.journal import since, unread
from campaign.journal.comments import CommentForm
from campaign.journal.models import Comment

register = template.Library()


@register.simple_tag(takes_context=True)
def has_news(context: Context) -> bool:
    """Asked only as someone arrives, so a redraw costs nothing."""
    return not context["is_redraw"] and since.has_news(context["member"])


@register.simple_tag(takes_context=True)
def discussion_of(context: Context, row: Any) -> dict[str, Any]:
    key = row._meta.model_name
    comments = Comment.objects.filter(**{f"topic__{key}": row}).readable_by(context["member"])
    form = CommentForm(context["member"], row)
    return {"key": key, "comments": comments.select_related("author").order_by("pk"), "form": form}


@register.simple_tag(takes_context=True)
def unread_badge(context: Context, key: str, row_id: int) -> str:
    request = context["request"]
    if not hasattr(request, "unread"):
        request.unread = unread.marks(request.member)
    news = request.unread.get((key, row_id))
    return format_html(' <span class="badge unread">{}</span>', news) if news else ""
