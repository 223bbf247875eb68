"""The field guide: cards, the chart, what grows here, and the booklet."""

from collections import defaultdict
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request, seated
from campaign.journal.models import Alias
from campaign.journal.paging import page_by_name
from campaign.journal.rendering import Written, any_player, draw
from campaign.models import Member
from campaign.models.folded import in_order
from campaign.play.party import Party
from campaign.time.calendar import Season
from campaign.words import fold
from herbarium.models import Area, Environment, Herb, Kind
from herbarium.models.herb import place_names
from herbarium.search_bonus import SearchBonuses
from herbarium.topics import poison_name, poisons_for

PAGE = 24
CARD = (
    "pk",
    "name",
    "kind",
    "season",
    "hidden",
    "picture",
    "environment",
    "environment__name",
    "also_in",
    "topic__summary",
)


def _cards(herbs: QuerySet[Herb], member: Member) -> QuerySet[Herb, Any]:
    if not member.is_gm:
        return herbs.values(*CARD)
    namesakes = Herb.objects.visible_to(member).filter(folded=OuterRef("folded")).exclude(pk=OuterRef("pk"))
    return herbs.values(*CARD, clashes=Exists(namesakes))


@seated
def guide(request: Request, member: Member) -> HttpResponse:
    environments = sorted(Environment.objects.visible_to(member).values_list("name", "pk"))
    choices: dict[str, dict[str, str]] = {
        "kind": {kind: Kind(kind).label for kind in member.campaign.ruleset.herb_kinds},
        "environment": {str(pk): name for name, pk in environments},
        "season": dict(Season.choices),
    }
    asked = {name: request.GET[name] for name in choices if request.GET.get(name) in choices[name]}
    named = request.GET.get("name", "").replace("\0", "")[:80]
    herbs = Herb.objects.visible_to(member).filter(**{k: v for k, v in asked.items() if k != "environment"})
    if place := asked.get("environment"):
        herbs = herbs.growing_in(Environment(pk=int(place), name=choices["environment"][place]))
    if named:
        called = Q(folded__contains=fold(named))
        herbs = herbs.filter(
            called | Q(topic__in=Alias.objects.visible_to(member).filter(called).values("topic"))
        )
    here = Area.objects.visible_to(member).filter(here=True).exclude(environment=None)
    page = page_by_name(request, _cards(herbs, member), PAGE)
    here_id, here_name = here.values_list("environment", "environment__name").first() or (0, "")
    context = {
        "section": "cards",
        "page": page,
        "filters": [(name, options.items(), asked.get(name)) for name, options in choices.items()],
        "named": named,
        "filtered": bool(asked or named),
        "here": [
            h["pk"]
            for h in page.rows
            if h["environment"] == here_id or here_name in place_names(h["also_in"])
        ],
        "season": member.campaign.season,
    }
    return render(request, "herbarium/guide.html", context)


@seated
def chart(request: Request, member: Member) -> HttpResponse:
    cells: dict[tuple[int | None, str], list[Any]] = defaultdict(list)
    herbs = Herb.objects.visible_to(member).values(
        "pk", "name", "folded", "environment", "also_in", "season", "hidden"
    )
    places: list[tuple[str, int | None]] = sorted(
        Environment.objects.visible_to(member).values_list("name", "pk")
    )
    ids = dict(places)
    for herb in sorted(herbs, key=lambda herb: in_order(herb["folded"])):
        for place in {
            herb["environment"],
            *(ids[name] for name in place_names(herb["also_in"]) if name in ids),
        }:
            cells[place, herb["season"]].append(herb)
    places += [("Not known", None)] if any(place is None for place, _ in cells) else []
    seasons = [*Season.choices, *([("", "Not known")] if any(not season for _, season in cells) else [])]
    rows = [
        (name, [(label, cells.get((pk, season), [])) for season, label in seasons]) for name, pk in places
    ]
    context = {"section": "chart", "seasons": seasons, "rows": rows if cells else []}
    return render(request, "herbarium/chart.html", context)


@seated
def here_now(request: Request, member: Member) -> HttpResponse:
    bonuses = SearchBonuses(Party.of(member), member)
    context: dict[str, Any] = {"section": "here", "area": bonuses.area}
    if bonuses.area and bonuses.area.environment:
        herbs = Herb.objects.visible_to(member).defer("description", "gm_notes")
        usual = herbs.growing_in(bonuses.area.environment).filter(season=member.campaign.season, only_in=None)
        growing = usual | herbs.filter(only_in=bonuses.area)
        page = page_by_name(request, growing.select_related("environment", "topic"), 2 * PAGE)
        context |= {"page": page, "herbs": [(herb, bonuses.bonus(herb)) for herb in page.rows]}
    return render(request, "herbarium/here.html", context)


@seated
def booklet(request: Request, member: Member) -> HttpResponse:
    """A handout, so a GM's has no secrets unless they ask for them."""
    secrets = member.is_gm and "secrets" in request.GET
    reader = any_player(member.campaign) if member.is_gm and not secrets else member
    herbs = list(Herb.objects.visible_to(reader).select_related("environment", "topic"))
    herbs.sort(key=lambda herb: in_order(herb.folded))
    open_texts = [Written(herb.topic.pk, herb.description) for herb in herbs]
    notes = [Written(herb.topic.pk, herb.gm_notes if secrets else "", True) for herb in herbs]
    drawn, poisons = draw(reader, open_texts + notes), poisons_for(reader)
    leaves = [
        (herb, herb.poison and poison_name(herb.poison, poisons), text, note)
        for herb, text, note in zip(herbs, drawn, drawn[len(herbs) :], strict=False)
    ]
    context = {"section": "booklet", "leaves": leaves, "secrets": secrets}
    return render(request, "herbarium/booklet.html", context)
