from django.http import Http404, HttpResponse
from django.views.decorators.http import require_http_methods

from campaign.accounts.access import Request, gm_only
from campaign.chronicle.correction import Correction
from campaign.forms.post_data import posted
from campaign.models import Member
from campaign.play.pipeline import Invalid
from campaign.refusal import Refusal
from campaign.views.event_buttons import event_for
from campaign.views.replies import dialog, done, refused


@require_http_methods(["GET", "POST"])
@gm_only
def correct(request: Request, member: Member, event_id: int) -> HttpResponse:
    """The action's own form. Sent once it shows the differences, and sent again it saves them."""
    event = event_for(member, event_id)
    if event.is_correction:
        raise Http404
    correction, refusal = Correction(event, member), None
    data = posted(request)
    try:
        if data is not None:
            correction.attempt(data, to_keep="agreed" in data)
    except Refusal as reason:
        refusal = reason
    if correction.saved:
        return done(request, correction.saved)
    try:
        form = correction.form(data)
    except Refusal as reason:
        return refused(request, "Not corrected", reason)
    if refusal and not isinstance(refusal, Invalid):
        form.show_refusal(refusal)
    outcome = correction if data is not None and not refusal else None
    context = {
        "form": form,
        "event": event,
        "outcome": outcome,
        "differs": outcome and "agreed" in request.POST,
    }
    return dialog(request, "campaign/correct.html", context)
