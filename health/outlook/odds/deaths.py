"""Whether anyone will or may die while an action passes time. No real die is involved."""

from contextlib import suppress
from itertools import product
from typing import NamedTuple

from campaign.play.action import Action
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.time.clock import DAY, NEVER, spell
from characters.models import Character
from health.models import patient_of
from health.outlook.dice import LUCKS, Loaded, Luck
from health.outlook.forks import patients_for, rehearse, unforeseeable
from health.outlook.odds.accepted import last_going
from health.outlook.odds.mixed_luck import earliest_death
from health.outlook.prognosis import prognosis_for
from herbarium.models import Infection


class Fate(NamedTuple):
    """How a span ends for one character, taken alone."""

    fork: Party
    character: Character
    # When a new danger to them stops the span (T6), if one does.
    stops_at: int


class DeathRisk(NamedTuple):
    character: Character
    is_certain: bool
    rounds: int

    def __str__(self) -> str:
        if self.is_certain:
            return f"{self.character} will die in {spell(self.rounds, 2)}."
        return f"{self.character} may die in this time, at the earliest in {spell(self.rounds, 2)}."

    @property
    def nights(self) -> int:
        """The midnights up to it. Saves fall at those, so the hour of setting out makes no risk worse."""
        now = self.character.party.now
        return (now + self.rounds) // DAY - now // DAY

    @property
    def causes(self) -> set[str]:
        patient = patient_of(self.character)
        return patient.conditions | {due.text for due in patient.upcoming() if due.danger}

    def is_within(self, accepted: "DeathRisk") -> bool:
        """Whether it is that risk again: no surer, no nearer, and from nothing new."""
        if self.character.pk != accepted.character.pk or self.is_certain or "dying" in self.causes:
            return False
        return self.nights >= accepted.nights and self.causes <= accepted.causes


def fates_of(action: Action, character: Character) -> list[Fate]:
    """A fate for each extreme of luck, the best first, or just one if no die is thrown."""
    dangers, fates = patient_of(character).dangers(), []
    keys: dict[str, None] = {}

    def meet(luck: Luck) -> bool:
        dice = Loaded(luck)
        # Taken alone, they would cut short a rest that waits for the others.
        with suppress(Refusal):
            fork = rehearse(action, dice, [character], until_fit=False)
            twin = fork.twin(character)
            fates.append(Fate(fork, twin, fork.now if twin.patient.dangers() - dangers else NEVER))
        keys.update(dict.fromkeys(roll.check.label.key for roll in dice.rolls))
        return dice.used

    if all(map(meet, LUCKS)) and len(keys) > 1:
        # One check can decide how long the span lasts, and another who lives through it.
        for key, passes in product(list(keys), (True, False)):
            meet(Luck(passes, high=False, but=key))
    return fates


def death_risks(action: Action) -> list[DeathRisk]:
    patients, prognosis = patients_for(action.party, action.member), prognosis_for(action.party)
    # Falling ill stops no span.
    is_exposed = action.member.is_gm and Infection.around(action.party)
    at_risk = [one for one in patients if is_exposed or prognosis.can_die_unwarned(one.patient)]
    if not at_risk:
        return []
    fates = [(one, found) for one in patients if (found := fates_of(action, one))]
    # Whatever happens to one character stops the span for all.
    earliest = min((fate.stops_at for _, found in fates for fate in found), default=NEVER)
    latest = min((max(fate.stops_at for fate in found) for _, found in fates), default=NEVER)
    risks = []
    for character, found in fates:
        deaths = [fate.stops_at for fate in found if fate.character.dead and fate.stops_at <= latest]
        is_certain = len(deaths) == len(found) and max(deaths) == earliest
        if not deaths and len(found) > 1 and character in at_risk:
            deaths = [at for at in [earliest_death(action, character, latest)] if at < NEVER]
        if deaths:
            risks.append(DeathRisk(character, is_certain, min(deaths) - action.party.now))
    return sorted(risks, key=lambda risk: risk.rounds)


def _are_accepted(risks: list[DeathRisk], action: Action) -> bool:
    """The last going was either confirmed, or itself within what had been."""
    last = last_going(action)
    accepted = death_risks(last) if last else []
    return all(any(map(risk.is_within, accepted)) for risk in risks)


def death_warning(action: Action) -> str:
    """What must be confirmed before the action is taken. A single round of a fight stays one tap."""
    if not action.moves_time or (action.slug == "next_round" and action.cleaned_data["count"] == 1):
        return ""
    if (risks := death_risks(action)) and _are_accepted(risks, action):
        risks = []
    return " ".join([*map(str, risks), *unforeseeable(action.party, action.member)])
