from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.accounts.access import Request, seated
from campaign.forms.post_data import posted
from campaign.journal import index
from campaign.models import Member
from campaign.play.pipeline import locked
from campaign.words import fold
from herbarium.environments import environments_for
from herbarium.forms import EnvironmentForm
from herbarium.models import Area, Environment, Herb
from herbarium.models.herb import place_names


def _page(request: Request, form: EnvironmentForm, renaming: Environment | None = None) -> HttpResponse:
    member = request.member
    used = {
        pk
        for model in (Herb, Area)
        for pk in model.objects.visible_to(member).values_list("environment", flat=True).distinct()
    }
    known = sorted(environments_for(member), key=lambda one: fold(one.name))
    others = Herb.objects.visible_to(member).values_list("also_in", flat=True).distinct()
    names = {name for text in others for name in place_names(text)}
    used |= {one.pk for one in known if one.name in names}
    context = {"section": "environments", "known": known, "used": used, "form": form, "renaming": renaming}
    return render(request, "herbarium/environments.html", context)


@seated
def environments(request: Request, member: Member) -> HttpResponse:
    form = EnvironmentForm(posted(request))
    if not form.is_valid():
        return _page(request, form)
    with locked(member):
        added = Environment.entered(member.campaign_id, form.cleaned_data["name"])
    messages.success(request, f"{added} is on the list.")
    return redirect("environments", member.campaign_id)


@seated
def environment(request: Request, member: Member, environment_id: int) -> HttpResponse:
    """Rename one, or take it off the list."""
    known = environments_for(member)
    found = get_object_or_404(known, pk=environment_id)
    form = EnvironmentForm(posted(request), initial={"name": found.name})
    if "remove" in request.POST:
        Environment.objects.filter(pk=found.pk).update(listed=False)
    elif form.is_valid():
        name = form.cleaned_data["name"]
        with locked(member):
            if any(fold(other.name) == fold(name) for other in known.exclude(pk=found.pk)):
                form.add_error("name", "That is on the list already.")
            else:
                for herb in found.rename(name):
                    index.relabel(herb)
    if "remove" in request.POST or form.is_valid():
        return redirect("environments", member.campaign_id)
    return _page(request, form, found)
