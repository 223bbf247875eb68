from typing import TYPE_CHECKING, Any, Protocol

from django.db import models

from campaign.dice import Check, Dice, Formula, Roll, RolledTime, Throw
from campaign.dice.checks import ROLL, ROLL_SUMS
from campaign.lines import LineKind, Phrase
from campaign.models import Binnable, Member
from campaign.models.campaign import address
from campaign.play.log import LogLine
from campaign.refusal import Refusal
from campaign.time.clock import Activity, Scene
from campaign.words import Parts

if TYPE_CHECKING:
    from characters.models.pack import Counter, Item

# It leaves room for a number.
LONGEST_FOE_NAME = 70
MOST_MODIFIER = 500

ROLLED = LineKind("rolled", ROLL, ROLL_SUMS)


class Health(Protocol):
    """What the apps below `health` ask of a ruleset's sheet."""

    @property
    def helpless(self) -> str: ...
    @property
    def dying_in(self) -> int | None: ...
    def watch(self) -> None: ...
    def settle(self) -> None: ...
    def throw(self, check: Check, dice: Dice) -> Roll: ...
    def let_go(self, item: "Item") -> None: ...
    def after_roll(self, roll: Roll) -> None: ...
    def danger_warning(self) -> str: ...
    def search_check(self, modifiers: Parts, modifier: int) -> Check: ...


class CharacterQuerySet(models.QuerySet["Character"]):
    def visible_to(self, member: Member) -> "CharacterQuerySet":
        characters = self.filter(campaign=member.campaign_id, binned=False)
        return characters if member.is_gm else characters.filter(hidden=False)


class Carrier:
    """Whoever has a pack: a character, or the party."""

    items: list[Any]
    doses: list[Any]

    def carries(self, supply: str) -> int:
        return sum(item.count * item.as_supply[1] for item in self.items if item.as_supply[0] == supply)

    def spend(self, supply: str) -> None:
        """From one that is already open, if there is one."""
        max((one for one in self.items if one.as_supply[0] == supply), key=lambda one: one.supply).use_once()


class Character(Carrier, Binnable):
    kept_in = "characters"
    outside_undo = ("owner", "portrait")
    prose = ("notes", "gm_notes")

    name = models.CharField(max_length=80)
    # An NPC has none.
    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    portrait = models.ForeignKey("pictures.Picture", models.SET_NULL, null=True, related_name="+")
    notes = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)
    # Players see a foe's name and conditions, and none of its figures.
    foe = models.BooleanField(default=False)
    dead = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    offstage = models.BooleanField(default=False)
    # T3: the scene of one who is apart from the party.
    apart = models.CharField(max_length=10, choices=Scene, blank=True)
    # What they do while apart; otherwise their choice for the next span, if they have made one.
    activity = models.CharField(max_length=10, choices=Activity, blank=True)
    # What they do, if not as the party, on a journey that has stopped early.
    on_the_road = models.CharField(max_length=10, choices=Activity, blank=True, default="")
    in_fight = models.CharField(max_length=10, choices=Activity, default=Activity.STRENUOUS.value)
    needs_no_food = models.BooleanField(default=False)

    objects = CharacterQuerySet.as_manager()

    patient: Health
    items: list["Item"]
    counters: list["Counter"]
    # Rows of the apps above this one.
    doses: list[Any]
    outings: list[Any]
    effects: list[Any]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("sheet", self.campaign_id, self.pk)

    def is_run_by(self, member: Member) -> bool:
        return member.is_gm or (self.owner_id == member.pk and not self.foe)

    @property
    def fingerprint(self) -> tuple[Any, ...]:
        """For `{% kept %}`, around what reads no other character's sheet or pack."""
        return self.party.fingerprint(self)

    @property
    def waits(self) -> bool:
        """T3: no time passes for them."""
        return self.offstage or self.retired

    @property
    def scene(self) -> str:
        return self.apart or self.party.campaign.scene

    def require_alive(self) -> None:
        if self.dead:
            raise Refusal(f"{self} is dead.")

    def require_able(self) -> None:
        self.require_alive()
        if state := "retired" if self.retired else self.patient.helpless:
            raise Refusal(f"{self} is {state} and cannot act.")

    def require_with_party(self) -> None:
        if self.apart or self.waits:
            raise Refusal(f"{self} is not with the party, and cannot reach its pack.")

    def require_no_fight(self, doing: str) -> None:
        if self.scene == Scene.FIGHT:
            raise Refusal(f"There is no time to {doing} in a fight. The GM can change the scene.")

    def tell(self, kind: LineKind, /, **values: Any) -> LogLine:
        return self.party.log.tell(kind, self, **values)

    def roll(self, check: Check, dice: Dice, rule: str = "", on: "Character | None" = None) -> Roll:
        """Make a check and tell its result. `on` is whom it is made for."""
        roll = self.patient.throw(check, dice)
        (on or self).tell(
            ROLLED,
            actor=self,
            rule=rule,
            tone="good" if roll.band.succeeded else "bad" if roll.band.failed else "",
            outcome=roll.band.key,
            **roll.values,
        )
        self.patient.after_roll(roll)
        return roll

    def roll_effect(self, formula: str, label: Phrase, dice: Dice, secret: bool = False) -> Throw:
        throw = dice.effect(Formula.read(formula), label, secret or self.hidden or self.foe)
        return throw._replace(value=max(0, throw.value))

    def roll_time(self, time: str, label: Phrase, dice: Dice, secret: bool = False) -> Throw:
        """A time such as "1d10 minutes", in rounds."""
        formula, unit = RolledTime.read(time)
        throw = self.roll_effect(str(formula), label, dice, secret)
        return throw._replace(value=max(1, throw.value) * unit)
