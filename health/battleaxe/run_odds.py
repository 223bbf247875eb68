"""The exact odds of a run that has too many checks for each way through them to be played out.

Nothing returns to a runner, so a minute depends only on what they have lost. The real rule is played once
from each such state, and the chances are carried from minute to minute.
"""

from collections import defaultdict
from itertools import accumulate
from math import prod
from operator import sub

from campaign.time.clock import MINUTE
from campaign.words import count
from health.battleaxe.columns import WOUND
from health.battleaxe.hero_points import HeroPointChecks
from health.battleaxe.models import Patient
from health.battleaxe.spans import pass_busy
from health.outlook.dice import BEST, Branching, Loaded, branches
from health.outlook.odds.outcomes import Outcome

Lost = tuple[int, ...]
# The lengths that are named are those that the run reaches this often.
LIKELIHOODS = (0.9, 0.5, 0.1)


class Legs:
    """One runner, as if nobody else could end the run. It uses up `patient`."""

    def __init__(self, patient: Patient, pace: int) -> None:
        self.patient, self.pace, self.start = patient, pace, tuple(patient.lost)
        self.going: dict[Lost, float] = {self.start: 1.0}
        # For each minute, the chance that it exhausts them, and that it costs a Wound point.
        self.spent: list[float] = []
        self.wounded: list[float] = []
        self._known: dict[tuple, list[tuple[Lost, bool, float]]] = {}

    def run_a_minute(self, hero: bool, modifier: int) -> None:
        going: dict[Lost, float] = defaultdict(float)
        spent = wounded = 0.0
        # A timed effect can end on the way.
        penalty = self.patient.penalty
        for lost, chance in self.going.items():
            key = lost, hero, modifier, penalty
            if key not in self._known:
                self._known[key] = self._minute_from(lost, hero, modifier)
            for after, is_spent, part in self._known[key]:
                wounded += chance * part * (after[WOUND] > lost[WOUND])
                if is_spent:
                    spent += chance * part
                else:
                    going[after] += chance * part
        self.going = going
        self.spent.append(spent)
        self.wounded.append(wounded)

    def _minute_from(self, lost: Lost, hero: bool, modifier: int) -> list[tuple[Lost, bool, float]]:
        patient, points, found = self.patient, self.patient.hero_points, []
        for dice in branches(Branching):
            patient.lost, patient.hero_checks = list(lost), HeroPointChecks(hero)
            patient.pay_for_a_minute(self.pace, dice, modifier)
            found.append((tuple(patient.lost), patient.is_exhausted, dice.chance))
            patient.lost, patient.hero_points = list(self.start), points
        return found


def run_odds(runners: list[Patient], pace: int, minutes: int, hero: bool, modifier: int) -> list[Outcome]:
    """What may come of the run, fact by fact. `runners` are on a fork, which this uses up."""
    party, busy = runners[0].party, [runner.character for runner in runners]
    start, everyone, is_stopped = party.now, [Legs(runner, pace) for runner in runners], False
    for _ in range(minutes):
        spent = pass_busy(party, MINUTE, busy, Loaded(BEST))
        for legs in everyone:
            if spent.was_cut_short or legs.patient.character.dead:
                legs.going = {}
            legs.run_a_minute(hero, modifier)
            hero, modifier = False, 0
        if is_stopped := spent.stopped:
            break
    # The chance that each has stamina left as each minute begins.
    fresh = [list(accumulate(legs.spent[:-1], sub, initial=1.0)) for legs in everyone]
    reached = [prod(chances) for chances in zip(*fresh, strict=True)]
    if is_stopped and party.now - start < minutes * MINUTE:
        ending = f"Time stops the run in minute {len(reached)}."
    else:
        ending = f"The run lasts the full {count(minutes, 'minute')}."
    lengths = {sum(chance >= likelihood for chance in reached) for likelihood in LIKELIHOODS}
    facts = {
        f"The run lasts at least {n} minutes.": reached[n - 1] for n in sorted(lengths - {1, len(reached)})
    }
    facts[ending] = reached[-1]
    found = [Outcome(max(0.0, chance), (fact,)) for fact, chance in facts.items()]
    for legs, own in zip(everyone, fresh, strict=True):
        others = [prod(one[minute] for one in fresh if one is not own) for minute in range(len(reached))]
        for fate, chances in (("is exhausted", legs.spent), ("loses a Wound point", legs.wounded)):
            if chance := sum(map(prod, zip(chances, others, strict=True))):
                found.append(Outcome(min(1.0, chance), (f"{legs.patient} {fate}.",)))
    return found
