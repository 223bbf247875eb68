"""Bases for the actions of the road."""

from functools import cached_property
from typing import cast

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Pick
from campaign.models import State
from campaign.play.action import Action
from campaign.play.brevity import briefly
from campaign.play.log import LogLine
from campaign.refusal import Refusal
from campaign.time.clock import DAY
from campaign.words import capital
from characters.models import Character
from health.models import AskedRoll, Unfinished
from health.road import lines
from health.road.food import company
from health.road.models.searcher import HERB_KINDS, Searcher
from health.road.models.travel import Travel
from health.road.models.traveller import NO_MEAL, Traveller
from herbarium.herb_choice import HerbPick
from herbarium.herb_picker import HerbFinder, HerbPicker
from herbarium.models import Area, Kind

NOT_UNDER_WAY = "The party is not on its way anywhere."
ONE_HERB = "herb"
# Put before the tone of a line that the chronicle shows only with the sums. The column holds 8 letters.
ROUTINE = "dim"


class AsOneParty(Action):
    """What befalls each depends on the others, so looking ahead takes them all along."""

    gm_only = rolls = moves_time = True

    @property
    def named_rows(self) -> list[State]:
        return [*super().named_rows, *company(self.party)]


class Travelling(AsOneParty):
    rule = "R7"

    def go(self, travel: Travel, dice: Dice, days: int) -> None:
        party, log = self.party, self.party.log
        began, made, day, first = party.now, travel.made, travel.day, len(log.lines)
        if party.twins:
            travel.suppose_no_mishap()
        party.all(Unfinished).clear()
        party.all(AskedRoll).clear()
        for character in party.characters:
            character.on_the_road = ""
        travel.go(dice, days)
        told = log.lines[first:]
        days_told = [one for one in told if one.kind in (lines.MARCH, lines.CAMP)]
        others = [one for one in told if one.kind not in (lines.MARCH, lines.CAMP)]
        if not party.twins:
            for one in filter(_is_routine, others):
                one.tone = f"{ROUTINE} {one.tone}".strip()
        others = briefly(others, even_if_few=travel.day > day + 1)
        place = {id(one): index for index, one in enumerate(told)}
        kept = sorted([*days_told, *others], key=lambda one: (one.at, place.get(id(one), len(told))))
        if travel.day > day + 1:
            # Only the first lines of a long entry show, so those say how it ended.
            kept.sort(key=lambda one: not _tells_the_end(one, party.now))
            if travel.left:
                kept.insert(0, log.tell(lines.TRAVELS, km=travel.made - made, to=travel.destination))
                kept[0].fill(time=party.now - began, until=party.now)
        # A roll stays before what came of it. The rest of the routine must not crowd out the news.
        kept.sort(key=lambda one: one.tone.startswith(ROUTINE) and one.total is None)
        log.lines[first:] = kept


def _is_routine(line: LogLine) -> bool:
    return line.kind.routine or (line.total is not None and not line.story)


def _tells_the_end(line: LogLine, end: int) -> bool:
    is_mishap = line.secret and line.rule in ("R7", "R8") and line.tone == "bad"
    # An illness caught again on the day of its cure stops nobody, and is only one of the days' news.
    is_late_fall = line.story == "fell" and end - line.at <= DAY
    is_blow = line.story == "died" or is_late_fall or (line.kind is NO_MEAL and line.at == end)
    return is_mishap or is_blow or line.rule == "T6" or line.kind is lines.ARRIVES


class SearchChoices(Action):
    """Fields that say what someone does on the march."""

    def add_search_fields(self, character: Character, travel: Travel | None, suffix: str = "") -> None:
        skills = cast(Traveller, character.patient).FOOD_SKILLS
        poisons = self.party.campaign.ruleset.poisons(self.party, self.member)
        kinds = {one.value: f"{one.label} herbs" for one in Kind if one in HERB_KINDS - {Kind.ANTITOXIN}}
        kinds |= {f"antitoxin:{key}": f"Antitoxin for {name}" for key, name in poisons.items()}
        kinds[ONE_HERB] = "A herb from the Herbarium"
        choices = {"": "Just walk", **{key: capital(doing) for key, doing in skills.items()}}
        doing = forms.ChoiceField(label=character.name if suffix else "On the march", required=False)
        doing.choices = {**choices, "Look for": kinds}
        where = Pick(label="Where", required=False, blank="Whatever place we are crossing")
        where.offer(one for one in Area.known(self.party, self.member, self.replaying) if one.environment)
        where.widget.attrs["data-when"] = f"doing{suffix}={'|'.join(kinds)}"
        herb = HerbPick(label="Which herb", required=False)
        self.fields |= {f"doing{suffix}": doing, f"where{suffix}": where, f"herb{suffix}": herb}
        if now := travel and travel.searcher_for(character):
            herb.initial = now.herb.ref if now.herb and not now.herb.hidden else ""
            doing.initial = ONE_HERB if herb.initial else f"{now.sought}:{now.poison}".rstrip(":")
            where.initial = now.area
        herb.ask(self, HerbPicker(self._finder, f"herb{suffix}", self.asked, herb.initial or ""))
        herb.widget.attrs["data-when"] = f"doing{suffix}={ONE_HERB}"

    @cached_property
    def _finder(self) -> HerbFinder:
        travel = Travel.of(self.party)
        area = travel.leg.through if travel else None
        return HerbFinder(self.member, HERB_KINDS, area=area, replaying=self.replaying)

    def choose_search(self, character: Character, travel: Travel, suffix: str = "") -> Searcher | None:
        sought, _, which = self.cleaned_data[f"doing{suffix}"].partition(":")
        herb = self.cleaned_data[f"herb{suffix}"] if sought == ONE_HERB else None
        if sought == ONE_HERB and not herb:
            raise Refusal("Say which herb.", f"herb{suffix}")
        searcher = travel.searcher_for(character)
        if not sought:
            travel.searchers[:] = [one for one in travel.searchers if one is not searcher]
            return None
        if not searcher:
            searcher = Searcher(travel=travel, character=character)
            travel.searchers.append(searcher)
        searcher.sought, searcher.poison = (herb.kind, herb.poison) if herb else (sought, which)
        searcher.herb, searcher.area = herb, self.cleaned_data[f"where{suffix}"]
        return searcher


class OnTheWay(Action):
    """An action on the Travel that is under way."""

    def prepare(self) -> None:
        # Loaded now, since a fork could not link its rows to characters.
        self.under_way = Travel.of(self.party)
        super().prepare()

    @property
    def travel(self) -> Travel:
        if travel := Travel.of(self.party):
            return travel
        raise Refusal(NOT_UNDER_WAY)

    def obstacle(self) -> str:
        return "" if self.under_way else NOT_UNDER_WAY

    def way_out(self) -> tuple[str, str] | None:
        return ("travel", "Set out") if self.member.is_gm and not self.under_way else None
