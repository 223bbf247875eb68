from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.refusal import Refusal
from campaign.time.clock import HOUR, Activity, Scene, rounds_until
from campaign.words import capital
from characters.models import Item
from health.darkmaster.afflictions.models.bout import Bout
from health.darkmaster.road.models.wayfarer import Wayfarer
from health.darkmaster.supplies import CORDIAL, DECOCTION, RECIPES, SALVE, STANCHERS, in_the_party
from health.darkmaster.wounds.models.injury import MINOR, Injury
from health.models import Upcoming
from health.models.patient import Cause

SALVE_ROLL = LineKind("darkmaster.salve_roll", "the salve")
CORDIAL_ROLL = LineKind("darkmaster.cordial_roll", "the cordial")
DRINKS_CORDIAL = LineKind(
    "darkmaster.drinks_cordial", "A cordial keeps {who} going for {time:span}.", "{sums}", rule="D27"
)
ROUSED = LineKind(
    "darkmaster.roused", "A decoction rouses {who}, until the next harm.", tone="good", rule="D28", plain=True
)
MAKES = LineKind("darkmaster.makes", "{who} makes {count} × {supply}.", rule="D27")


class Patient(Wayfarer):
    """A Darkmaster character: the rules of all its bases, and these."""

    @property
    def may_take_the_time(self) -> bool:
        """D2: whether a healer may spend longer on this patient."""
        return self.character.scene != Scene.FIGHT and not self.flowing and not self.dying_counts

    @property
    def first_care(self) -> tuple[str, str] | None:
        """The action that the patient's card offers, and its label."""
        scene = self.character.scene
        if scene == Scene.FIGHT:
            return None
        if self.flowing and (scene == Scene.UNSAFE or (scene == Scene.SAFE and self._can_only_be_stanched)):
            return "stanch", "Stanch"
        if self.wounds and scene != Scene.UNSAFE:
            return "treat_bleeding", "Treat"
        return ("treat_injury", "Treat") if any(one.can_be_treated for one in self.injuries) else None

    @property
    def _can_only_be_stanched(self) -> bool:
        who = self.character
        return bool(in_the_party(who, STANCHERS)) and not in_the_party(who, self.severity.remedies)

    def due(self, activity: str) -> int:
        due = super().due(activity)
        return min(due, *(one.left for one in self.incubations)) if self._is_incubating else due

    @property
    def _is_incubating(self) -> bool:
        return bool(self.incubations) and not self.character.dead

    def elapse(self, rounds: int, activity: str) -> list[Cause]:
        for one in self.incubations:
            one.left -= rounds
        return super().elapse(rounds, activity)

    def conclude(self, causes: list[Cause], dice: Dice) -> None:
        super().conclude(causes, dice)
        for one in [one for one in self.incubations if one.left <= 0]:
            if self.character.dead:
                self.incubations.remove(one)
            else:
                one.break_out(dice)

    def apply_salve(self, healer: "Patient", dice: Dice) -> None:
        self.require_healable()
        SALVE.require(healer.character, self.character)
        throw = healer.character.roll_effect("1d10", SALVE_ROLL(), dice)
        self.heal(throw.value, sums=throw.shown)
        SALVE.spend(healer.character, self.character)

    def require_refreshable(self) -> None:
        if not self.is_weary:
            raise Refusal(f"{self} is not Weary.")
        if bout := next((bout for bout in self.bouts if bout.holds_weary), None):
            raise Refusal(f"No cordial helps while {bout} lasts.")

    def drink_cordial(self, healer: "Patient", dice: Dice) -> None:
        self.require_refreshable()
        CORDIAL.require(healer.character, self.character)
        throw = self.character.roll_time("1d3 hours", CORDIAL_ROLL(), dice)
        self.cordial = throw.value
        self.tell(DRINKS_CORDIAL, time=self.cordial, sums=throw.shown)
        CORDIAL.spend(healer.character, self.character)

    def require_rousable(self) -> None:
        if "incapacitated" not in self.conditions:
            raise Refusal(f"{self} is not Incapacitated.")

    def rouse(self, healer: "Patient") -> None:
        self.require_rousable()
        self.roused = True
        self.tell(ROUSED)
        DECOCTION.spend(healer.character, self.character)

    def craft(self, supply: str) -> None:
        self.character.require_able()
        herb, made = RECIPES[supply]
        herb.require(self.character, self.character)
        self.tell(MAKES, count=made, supply=Item.stow(self.character, made, supply))
        herb.spend(self.character, self.character)

    def own_upcoming(self) -> list[Upcoming]:
        rates = self.rates(Activity.REST, self.party.now)
        found = super().own_upcoming()
        if (flowing := self.flowing) and self.hp > 0:
            found.append(
                Upcoming(f"Bleeding {flowing}: 0 HP in", rounds_until(self.hp, flowing), danger=True)
            )
        elif flowing:
            found.append(Upcoming(f"Bleeding {flowing} a round", danger=True))
        if self.stanched:
            found.append(Upcoming(f"Bleeding {self.stanched} stanched, not treated"))
        found += [self._injury_upcoming(injury) for injury in self.injuries]
        found += [self._bout_upcoming(bout) for bout in self.bouts if bout.dying is None]
        if self.cordial:
            found.append(Upcoming("The cordial wears off in", self.cordial, is_deadline=True))
        elif rates.sleep:
            left = rounds_until(self.sleep_hours * HOUR - self.slept, rates.sleep)
            found.append(Upcoming("Weary: needs to rest", left))
        if self.convalescence:
            left = rounds_until(self.convalescence, rates.convalescence or 1)
            found.append(Upcoming("Convalescing: needs to rest", left))
        if rates.hp:
            found.append(
                Upcoming("Full HP after resting", rounds_until(self.damage, rates.hp) * HOUR - self.rested)
            )
        return found

    def _injury_upcoming(self, injury: Injury) -> Upcoming:
        name = capital(str(injury))
        if (rounds := injury.eases_in) is not None:
            return Upcoming(f"{name} {'heals' if injury.stage is MINOR else 'eases'} after resting", rounds)
        return Upcoming(f"{name} is not healing now" if injury.heals else f"{name} needs treating")

    def _bout_upcoming(self, bout: Bout) -> Upcoming:
        if not bout.is_understood:
            return Upcoming(f"{capital(str(bout))} is at work", danger=True)
        if bout.left and bout.time:
            return Upcoming(f"{bout} wears off in", bout.left + (bout.next_left or 0))
        if bout.care is not None or bout.first_save == 1:
            return Upcoming(f"{bout}: a save at midnight", danger=True)
        if bout.daily_damage:
            return Upcoming(f"{bout}: damage at midnight", danger=True)
        return Upcoming(f"{bout} lasts until cured", danger=True)
