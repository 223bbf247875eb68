"""Helping with a Skill Roll (R1)."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from campaign.dice import Check, Dice, Roll, Throw
from campaign.words import fold, total
from characters.models import Character
from health.darkmaster.fight.wording import HELPS
from health.darkmaster.hero.figures import SKILLS_AND_LORES
from health.darkmaster.hero.models.magic import Caster
from health.darkmaster.rolls import CRITICAL_FAILURE, D100, OUTSTANDING, PARTIAL, SKILL_STEPS, SUCCESS
from health.outlook.dice import Choosing

HELP = {PARTIAL: 10, SUCCESS: 10, OUTSTANDING: 20}


@lru_cache(1024)
def _help_from(score: int) -> int:
    return max(HELP.get(band, 0) * (score >= least) for least, band in SKILL_STEPS)


class HelpedD100(NamedTuple):
    """The helpers' dice and the leader's as one cup, so that odds branch once however many help."""

    bonuses: tuple[int, ...]

    def throw(self, face: Callable[[int], int]) -> Throw:
        given = sum(_help_from(D100.throw(face).value + bonus) for bonus in self.bonuses)
        return Throw(given + D100.throw(face).value)

    def chances(self) -> list[tuple[Throw, float]]:
        totals = {throw.value: chance for throw, chance in D100.chances()}
        for bonus in self.bonuses:
            given: dict[int, float] = defaultdict(float)
            for throw, chance in D100.chances():
                given[_help_from(throw.value + bonus)] += chance
            before, totals = totals, defaultdict(float)
            for value, chance in before.items():
                for more, part in given.items():
                    totals[value + more] += chance * part
        return [(Throw(value), chance) for value, chance in totals.items()]


class Helping(Caster):
    _helpers: Sequence[Character] = ()

    class Meta:
        abstract = True

    def call_for_help(self, helpers: Sequence[Character]) -> None:
        """Those of them who can will help with this character's next Skill Roll of the action."""
        self._helpers = helpers

    def throw(self, check: Check, dice: Dice) -> Roll:
        if not (self._helpers and check.lowest is CRITICAL_FAILURE):
            return super().throw(check, dice)
        checks, self._helpers = self._helping_checks(check.label.values["skill"]), ()
        if isinstance(dice, Choosing):
            cup = HelpedD100(tuple(total(theirs.parts) for _, theirs in checks))
            return super().throw(check._replace(cup=cup), dice)
        given = sum(helper.help(theirs, dice) for helper, theirs in checks)
        return super().throw(check._replace(parts=[*check.parts, ("help", given)]), dice)

    def _helping_checks(self, skill: Any) -> list[tuple[Any, Check]]:
        me = self.character
        asked = set(map(id, self._helpers)) - {id(me)}
        named = [one for one in self.party.characters if id(one) in asked]
        able: list[Any] = [
            one.patient for one in named if not (one.patient.helpless or one.waits) and one.apart == me.apart
        ]
        keys = [(helper, helper.key_of(skill)) for helper in able]
        return [(helper, helper.skill_check(key, [])) for helper, key in keys if key]

    def key_of(self, skill: Any) -> str:
        """A skill of someone's own is the same as another's if it has the same name."""
        if skill.key in SKILLS_AND_LORES:
            return skill.key
        return next((key for key in self.own_skill_keys if fold(self.skill(key).name) == fold(skill)), "")

    def help(self, check: Check, dice: Dice) -> int:
        # Not through `throw`: Drive cannot buy a helper's roll again.
        roll = dice.check(check, secret=self.character.hidden or self.character.foe)
        given = _help_from(roll.total)
        self.tell(HELPS, help=given, dice=roll.throw.shown, parts=roll.values["parts"], sum=roll.total)
        self.after_roll(roll)
        return given
