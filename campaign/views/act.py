from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_http_methods

from campaign.accounts.access import Request, seated
from campaign.models import Member
from campaign.play.action import Action, actions_of
from campaign.play.pipeline import Invalid, take
from campaign.refusal import Doubt, Refusal
from campaign.views.replies import dialog, done


def kind_for(member: Member, slug: str) -> type[Action]:
    kind = actions_of(member.campaign.ruleset_key).get(slug)
    if kind is None:
        raise Http404
    if not kind.allows(member):
        raise PermissionDenied
    return kind


@require_http_methods(["GET", "POST"])
@seated
def act(request: Request, member: Member, slug: str) -> HttpResponse:
    """Every action's form, such as Rest, Treat and Forage: a dialog with htmx, a page without."""
    kind = kind_for(member, slug)
    if request.method == "GET":
        action = kind.opened_by(member, asked=request.GET)
        return dialog(request, "campaign/action.html", {"form": action, "obstacle": action.obstacle()})
    if "preview" in request.POST:
        action = kind.opened_by(member, request.POST)
        return dialog(request, "campaign/action.html", {"form": action})
    try:
        event, next_page = take(kind, member, request.POST)
    except Refusal as refusal:
        return _refused(request, member, kind, refusal)
    return done(request, event, next_page, repeated=event.revision < member.campaign.revision)


def _refused(request: Request, member: Member, kind: type[Action], refusal: Refusal) -> HttpResponse:
    # The rules may have changed the first party before they refused, so draw from a new one.
    member.campaign.refresh_from_db()
    action = kind.opened_by(member, request.POST)
    if not isinstance(refusal, Invalid | Doubt):
        action.show_refusal(refusal)
    doubt = str(refusal) if isinstance(refusal, Doubt) else ""
    return dialog(request, "campaign/action.html", {"form": action, "doubt": doubt})
