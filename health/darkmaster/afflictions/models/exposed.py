"""Catching a poison or disease (D22)."""

from typing import Any, cast

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.refusal import Refusal
from campaign.words import Parts
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.afflictions.models.bout import Bout
from health.darkmaster.afflictions.models.incubation import Incubation, behind_the_screen
from health.darkmaster.hero.models.vitals import Vitals

IMMUNE = LineKind("darkmaster.immune", "{who} is immune to {affliction}.", tone="good", rule="D5")
INCUBATING = LineKind("darkmaster.incubating", "{who} already carries {name}.", secret=True)


class Exposed(Vitals):
    incubations: list[Incubation]

    class Meta:
        abstract = True

    def bout_of(self, affliction: Affliction) -> Bout | None:
        return next((bout for bout in self.bouts if bout.key == affliction.key), None)

    def can_catch(self, affliction: Affliction) -> bool:
        running = self.bout_of(affliction)
        return running is None or bool(running.again_time)

    def is_immune_to(self, affliction: Affliction) -> bool:
        return affliction.kind == "disease" and self.disease_immune

    def new_bout(self, affliction: Affliction, level: int | None) -> Bout:
        if level is None and affliction.level is None:
            raise Refusal(f"{affliction} has the level of its creature. Enter that.", "level")
        return Bout(
            patient=cast(Any, self), **affliction.course | ({} if level is None else {"level": level})
        )

    def expose(self, affliction: Affliction, level: int | None, dice: Dice, extras: Parts) -> None:
        if not self.can_catch(affliction):
            raise Refusal(f"{self} already has {affliction}.")
        dose = self.new_bout(affliction, level)
        if not self.bout_of(affliction) and (affliction.onset or self._carries(affliction)):
            self._expose_unawares(affliction, dose, dice, extras)
            return
        if self.is_immune_to(affliction):
            self.tell(IMMUNE, affliction=affliction)
        elif not dose.resist(dice, extras):
            if running := self.bout_of(affliction):
                running.redose(dose, dice)
            else:
                dose.take_hold(dice)
        # Players are not told of a foe's save, only of what takes hold.
        is_told = bool(self.bout_of(affliction)) or not self.character.foe
        affliction.met |= is_told and not self.character.hidden

    def _carries(self, affliction: Affliction) -> bool:
        return any(one.key == affliction.key for one in self.incubations)

    def _expose_unawares(self, affliction: Affliction, dose: Bout, dice: Dice, extras: Parts) -> None:
        with behind_the_screen(self.party, dice) as hidden:
            if self.is_immune_to(affliction):
                self.tell(IMMUNE, affliction=affliction)
            elif self._carries(affliction):
                self.tell(INCUBATING, name=affliction.name)
            elif not dose.resist(hidden, extras):
                Incubation.begin(dose, dice)

    def have(
        self, affliction: Affliction, level: int | None, left: int | None, dying: int | None, cared_for: bool
    ) -> None:
        """Enter a case that is already under way."""
        if self.bout_of(affliction):
            raise Refusal(f"{self} already has {affliction}.", "to")
        self.incubations[:] = [one for one in self.incubations if one.key != affliction.key]
        self.new_bout(affliction, level).resume(left, dying, cared_for)
        affliction.met |= not self.character.hidden
