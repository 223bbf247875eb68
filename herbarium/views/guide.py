"""The field guide: the list, the chart and the booklet."""

from collections import defaultdict
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request, prepared_by_seat, seated
from campaign.journal import unread
from campaign.journal.paging import page_by_name
from campaign.journal.rendering import Written, any_player, draw
from campaign.models import Member
from campaign.models.folded import in_order
from campaign.play.party import Party
from campaign.time.calendar import Season
from herbarium.environments import environments_for
from herbarium.field_records import field_records
from herbarium.models import Area, Environment, Herb, Kind
from herbarium.models.herb import place_names
from herbarium.present import present_area
from herbarium.search_bonus import SearchBonuses
from herbarium.topics import poison_name, poisons_for

PAGE = 24


@prepared_by_seat(Environment)
def _environments(member: Member) -> QuerySet[Environment]:
    return environments_for(member)


def _cards(member: Member) -> QuerySet[Herb]:
    cards = Herb.objects.select_related("environment").defer(*Herb.prose)
    cards = cards.annotate(topic_pk=F("topic"), summary=F("topic__summary"))
    if not member.is_gm:
        return cards
    namesakes = Herb.objects.visible_to(member).filter(folded=OuterRef("folded")).exclude(pk=OuterRef("pk"))
    return cards.annotate(clashes=Exists(namesakes))


def _grows_now(herb: Herb, area: Area | None, season: str) -> bool:
    if not (area and area.environment):
        return False
    if herb.only_in_id:
        return herb.only_in_id == area.pk
    return herb.season == season and herb.grows_in(area.environment)


@seated
def guide(request: Request, member: Member, only_here: bool = False) -> HttpResponse:
    environments = sorted((one.name, one.pk) for one in _environments(member))
    choices: dict[str, dict[str, str]] = {
        "kind": {kind: Kind(kind).label for kind in member.campaign.ruleset.herb_kinds},
        "environment": {str(pk): name for name, pk in environments},
        "season": dict(Season.choices),
    }
    asked = {name: request.GET[name] for name in choices if request.GET.get(name) in choices[name]}
    named, season = request.GET.get("name", "").replace("\0", "")[:80], member.campaign.season
    herbs = Herb.objects.visible_to(member).filter(**{k: v for k, v in asked.items() if k != "environment"})
    if place := asked.get("environment"):
        herbs = herbs.growing_in(Environment(pk=int(place), name=choices["environment"][place]))
    if named:
        herbs = herbs.called(named, member)
    area = present_area(member)
    only_here, bonuses = only_here or "here" in request.GET, None
    if only_here:
        herbs = herbs.growing_now(area, season)
        bonuses = SearchBonuses(Party.of(member), member) if area and area.environment else None
    page = page_by_name(request, herbs, PAGE, _cards(member))
    news = unread.marks(member)
    cards = [
        (
            one,
            one.places,
            _grows_now(one, area, season),
            bonuses and bonuses.bonus(one),
            news.get(("herb", one.pk)),
        )
        for one in page.rows
    ]
    context = {
        "page": page,
        "cards": cards,
        "remarks": [card[1:] for card in cards],
        "filters": [(name, options.items(), asked.get(name)) for name, options in choices.items()],
        "named": named,
        "filtered": bool(asked or named),
        "only_here": only_here,
        "area": bonuses and area,
    }
    return render(request, "herbarium/guide.html", context)


@seated
def chart(request: Request, member: Member) -> HttpResponse:
    cells: dict[tuple[int | None, str], list[Any]] = defaultdict(list)
    herbs = Herb.objects.visible_to(member).values(
        "pk", "name", "folded", "environment", "also_in", "season", "hidden"
    )
    places: list[tuple[str, int | None]] = sorted(environments_for(member).values_list("name", "pk"))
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
    context = {"seasons": seasons, "rows": rows if cells else []}
    return render(request, "herbarium/chart.html", context)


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
    records = field_records(herbs, reader)
    leaves = [
        (herb, herb.poison and poison_name(herb.poison, poisons), text, note, records[herb.pk])
        for herb, text, note in zip(herbs, drawn, drawn[len(herbs) :], strict=False)
    ]
    context = {"leaves": leaves, "secrets": secrets}
    return render(request, "herbarium/booklet.html", context)
