"""Death's door, herbalism and magic (B8, B12-B14)."""

from operator import add

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.refusal import Refusal
from campaign.time.clock import MINUTE, Activity, Scene
from campaign.words import listing
from characters.models import Character
from health.battleaxe import columns
from health.battleaxe.columns import KEYS, LIFE, NAMES, SLOWEST_FIRST, WOUND, WOUNDS
from health.battleaxe.models.hurt import HEAVY_BLOW, Hurt
from health.battleaxe.models.recovery import Recovery
from health.battleaxe.models.sheet import Sheet
from health.battleaxe.spans import pass_busy
from health.models import Upcoming
from herbarium.models import Dose, Kind
from herbarium.models.dose import Picked
from herbarium.shared_pack import packs_for, within_reach

HERBALISM_DIFFICULTY = 13
BEYOND_MAGIC = 10
FIRST_AID_TAKES = 10 * MINUTE
# The kinds of herb that each treatment can use, the first for choice.
FOR_STANCHING, FOR_TENDING = (Kind.CLOTTING.value,), (Kind.MENDING.value,)
FOR_FIRST_AID = FOR_STANCHING + FOR_TENDING

MAGIC_ROLL = LineKind("battleaxe.magic_roll", "whether magic can still help {who}")
BLEEDS_TO_DEATH = LineKind(
    "battleaxe.bleeds_to_death",
    "{who} starts bleeding to death.",
    "{dice}; {limit} or less is beyond magic",
    tone="bad",
    rule="B8",
)
SPENT = LineKind("battleaxe.spent", "1 × {dose} from {shared:?the party|{who}}’s pack.", rule="T10")
AIDED = LineKind(
    "battleaxe.aided",
    "First aid gives {who} back 1 {column} point.",
    "{standing:cap}",
    tone="good",
    rule="B12",
)
FIRST_AID = LineKind(
    "battleaxe.first_aid", "{time:span} of first aid{until:?, until {until:moment}}.", rule="B12"
)
TENDED = LineKind(
    "battleaxe.tended", "{who}’s next {column} recovery returns one more point.", tone="good", rule="B13"
)
HEALED = LineKind(
    "battleaxe.healed", "Magic gives {who} back {points:and}.", "{standing:cap}", tone="good", rule="B14"
)


class Care(Recovery):
    class Meta:
        abstract = True

    def require_deaths_door(self) -> None:
        if not self.at_deaths_door:
            raise Refusal(f"{self} is not at death’s door, which is exactly 1 Life point left.")

    @property
    def may_collapse(self) -> bool:
        return self.at_deaths_door and not (self.unconscious and self.dying is not None)

    def fall_unconscious(self) -> None:
        self.require_deaths_door()
        if self.unconscious:
            raise Refusal(f"{self} is already unconscious.", "how")
        self.unconscious = True

    def start_bleeding(self, dice: Dice) -> None:
        self.require_deaths_door()
        if self.dying is not None:
            raise Refusal(f"{self} is already bleeding to death.", "how")
        self.dying = self.party.campaign.rule("bleed_out_minutes") * MINUTE
        throw = self.character.roll_effect("1d100", MAGIC_ROLL(who=self), dice)
        self.beyond_magic = throw.value <= BEYOND_MAGIC
        self.tell(BLEEDS_TO_DEATH, dice=throw.shown, limit=BEYOND_MAGIC)

    def dose_from(self, healer: Character, kinds: tuple[str, ...]) -> Picked | None:
        packs = packs_for(healer, self.character)
        return next((dose for kind in kinds for dose in Dose.usable(packs, kind)), None)

    def _apply_herb(
        self, healer: Sheet, kinds: tuple[str, ...], dice: Dice, modifier: int, rule: str
    ) -> bool:
        dose = self.dose_from(healer.character, kinds)
        if dose is None:
            whose = f"{healer} has none" if healer is self else f"neither {healer} nor {self} has one"
            raise Refusal(f"This needs a {listing(kinds, 'or')} herb, and {whose}.", "by")
        skill = ("Herbalism", healer.herbalism)
        check = healer.skill_check(skill, HERBALISM_DIFFICULTY, [("modifier", modifier)])
        roll = healer.character.roll(check, dice, rule, on=self.character)
        dose.spend()
        if isinstance(dose, Dose):
            dose.character.tell(SPENT, dose=dose)
        else:
            within_reach(healer.character, self.character)[0].user.tell(SPENT, dose=dose, shared=True)
        return roll.band.succeeded

    def require_stanchable(self) -> None:
        if self.dying is None:
            raise Refusal(f"{self} is not bleeding to death.")
        self.character.require_no_fight("stanch the bleeding")

    def stanch(self, healer: Sheet, dice: Dice, modifier: int = 0) -> None:
        self.require_stanchable()
        if self._apply_herb(healer, FOR_STANCHING, dice, modifier, "B8"):
            self.dying, self.beyond_magic = None, False

    @property
    def blow_to_aid(self) -> Hurt | None:
        """The latest heavy blow that first aid could still ease."""
        open_blows = (hurt for hurt in reversed(self.hurts) if hurt.aid_left)
        return next(open_blows, None) if any(self.lost[WOUND:]) else None

    def require_aidable(self) -> Hurt:
        if not any(self.lost[WOUND:]):
            raise Refusal(f"{self} has lost no wounds.")
        if not (blow := self.blow_to_aid):
            raise Refusal(
                f"First aid is tried once for a hit or fall that cost {HEAVY_BLOW} or more wounds "
                f"in the last 24 hours. {self} has none waiting."
            )
        self.character.require_no_fight("give first aid")
        return blow

    def first_aid(self, healer: Sheet, dice: Dice, modifier: int = 0) -> None:
        blow = self.require_aidable()
        if self._apply_herb(healer, FOR_FIRST_AID, dice, modifier, "B12"):
            column = LIFE if (blow.grave and self.lost[LIFE]) or not self.lost[WOUND] else WOUND
            blow.mend(column, 1)
            self.regain(columns.in_turn(1, self.lost, [column]))
            self.tell(AIDED, column=NAMES[column], standing=self.standing)
        blow.aid_left = 0
        self.settle()
        busy = [self.character, healer.character]
        spent = pass_busy(self.party, FIRST_AID_TAKES, busy, dice, Activity.REST, Activity.REST)
        spent.tell(FIRST_AID, [self.character])

    def can_be_tended(self, column: int) -> bool:
        return bool(self.lost[column]) and KEYS[column] not in self.tended

    def require_tendable(self, column: int) -> None:
        if not self.lost[column]:
            raise Refusal(f"{self} has lost no {NAMES[column]} points.", "column")
        if not self.can_be_tended(column):
            reason = f"{self}’s {NAMES[column]} column has had its one attempt until it next recovers."
            raise Refusal(reason, "column")

    def tend(self, column: int, healer: Sheet, dice: Dice, modifier: int = 0) -> None:
        self.require_tendable(column)
        worked = self._apply_herb(healer, FOR_TENDING, dice, modifier, "B13")
        self.tended = self.tended | {KEYS[column]: worked}
        if worked:
            self.tell(TENDED, column=NAMES[column])

    def heal(self, life: int = 0, wound: int = 0, stamina: int = 0) -> None:
        if self.beyond_magic:
            raise Refusal(f"{self} is beyond magic until the bleeding is stanched.")
        wounds = [0, 0, 0, 0, min(wound, self.lost[WOUND]), min(life, self.lost[LIFE])]
        # Wounds first, as they unlock stamina.
        self.regain(wounds)
        rested = columns.in_turn(stamina, self.returning, SLOWEST_FIRST)
        self.regain(rested)
        if not (regained := columns.listed(list(map(add, wounds, rested)))):
            raise Refusal(f"That would return nothing: {self} has no such points lost and unlocked.")
        self.tell(HEALED, points=regained, standing=self.standing)

    @property
    def care_needed(self) -> list[tuple[str, str]]:
        """The treatments that apply now, the most urgent first: each action's slug and label."""
        in_fight = self.character.scene == Scene.FIGHT
        applies = {
            # Offered even in a fight, where its dialog says what it waits for.
            ("stanch", "Stanch"): self.dying is not None,
            ("first_aid", "First aid"): not in_fight and self.blow_to_aid is not None,
            ("tend", "Tend"): any(map(self.can_be_tended, WOUNDS)),
        }
        return [care for care, needed in applies.items() if needed]

    @property
    def first_care(self) -> tuple[str, str] | None:
        return next(iter(self.care_needed), None)

    def own_upcoming(self) -> list[Upcoming]:
        blow = self.blow_to_aid
        aid = [Upcoming("First aid within", blow.aid_left, is_deadline=True)] if blow else []
        return super().own_upcoming() + aid
