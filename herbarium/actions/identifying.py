"""Doses that are not what they seem, or not known at all, and finding out."""

from random import Random

from campaign.dice import Dice, ServerDice
from campaign.forms.fields import Pick
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from campaign.time.clock import DAY
from campaign.words import total
from characters.forms import modifier_field, readiest_first
from characters.models import Character
from herbarium.actions.doses import IS_REALLY, AboutDose
from herbarium.herb_choice import HerbChoice
from herbarium.models import Herb, Kind, SharedDose
from herbarium.models.dose import IDENTIFIES, WEED, Picked
from herbarium.shared_pack import within_reach

TRIES = LineKind("tries_dose", "{who} uses up a dose of {seemed} to learn what it is.", rule="D26")
IS_GENUINE = LineKind("dose_is_genuine", "{who} makes sure of what the {seemed} is.", rule="D26")
NONE_THE_WISER = LineKind("none_the_wiser", "{who} learns nothing more about the {seemed}.", rule="D26")
DOES_NO_GOOD = LineKind(
    "dose_does_no_good",
    "It is used up before anyone sees the mistake, and does no good.",
    tone="bad",
    rule="D26",
)
STILL_HIDDEN = LineKind("herb_still_hidden", "{name} is still hidden in the Herbarium.", secret=True)


def find_out(doses: list[Picked], by: Character, dice: Dice) -> None:
    """Tell what each of one bundle is. Weeds are thrown away."""
    seemed, told = doses[0].mention, set()
    for dose in [dose for dose in doses if dose.true_kind]:
        dose.find_out()
        dice.sprang_a_secret = True
        if dose.mention not in told:
            told.add(dose.mention)
            by.tell(IDENTIFIES, seemed=seemed, dose=dose)
            if (herb := by.party.one(Herb, dose.herb_id)) and herb.hidden:
                by.party.log.tell(STILL_HIDDEN, name=dose.name)
        if dose.kind == WEED:
            dose.spend()
    if not told:
        by.tell(IS_GENUINE, seemed=seemed)


class SpendsHerbs(Action):
    """If a dose that it would spend is mistaken, and of no use for this, that is all that happens."""

    is_treatment = True

    @property
    def _user(self) -> Character:
        """Who takes a dose from the party's pack."""
        who = self.cleaned_data["who"]
        return within_reach(self.cleaned_data.get("by", who), who)[0].user

    def run(self, dice: Dice) -> None:
        packs = [*(one.doses for one in self.party.characters), self.party.all(SharedDose)]
        mistaken = [dose for pack in packs for dose in pack if dose.is_mistaken]
        # On this fork each dose is what it seems.
        fork = self.rehearse(ServerDice(Random(0)), whole=False) if mistaken else self.party
        is_foiled = False
        for dose in [one for one in mistaken if fork.twin(one) not in fork.twin(one).pack]:
            serves = (dose.true_kind, dose.true_poison) == (dose.kind, dose.poison)
            finder = self._user if isinstance(dose, SharedDose) else dose.character
            find_out([dose], finder, dice)
            if not serves:
                is_foiled = True
                finder.tell(DOES_NO_GOOD)
                if dose.kind != WEED:
                    dose.spend()
        if not is_foiled:
            super().run(dice)


@register
class Identify(AboutDose):
    slug = "identify"
    intro = "The same roll as for foraging tells what it really is. After a failure, try again tomorrow."
    button = "Examine it"
    rule = "D26"
    rolls = True
    more_fields = ("modifier",)

    by = Pick(label="Who examines it")
    modifier = modifier_field()

    def candidates(self) -> list[Character]:
        return self.readable

    def prepare(self) -> None:
        super().prepare()
        near = [one for one in self.mine if one.apart == self.who.apart and not (one.foe or one.waits)]
        self.examiners = readiest_first(
            sorted(near, key=lambda one: -total(one.patient.search_check([], 0).parts))
        )
        self.offer("by", self.examiners)

    def obstacle(self) -> str:
        if any(dose.examined_on == self.party.now // DAY for dose in self.dose.bundle):
            return "It has been examined today. Try again tomorrow."
        return "" if self.examiners else "You have no character who could do this."

    def perform(self, dice: Dice) -> None:
        by, bundle = self.cleaned_data["by"], self.cleaned_data["dose"].bundle
        by.require_able()
        by.require_no_fight("examine a herb")
        if not by.roll(
            by.patient.search_check([], self.cleaned_data["modifier"] or 0), dice, "D26"
        ).band.failed:
            find_out(bundle, by, dice)
            return
        by.tell(NONE_THE_WISER, seemed=bundle[0])
        for dose in bundle:
            dose.examined_on = self.party.now // DAY


@register
class TryDose(AboutDose):
    slug = "try_dose"
    intro = "One dose is used up, and shows what the rest are. A special herb takes effect."
    button = "Try it"
    rule = "D26"

    def obstacle(self) -> str:
        return "" if self.dose.look else "This herb is already identified."

    def perform(self, dice: Dice) -> None:
        who, dose = self.cleaned_data["who"], self.cleaned_data["dose"]
        who.require_able()
        who.tell(TRIES, seemed=dose)
        find_out([one for one in dose.bundle if one.truth == dose.truth], who, dice)
        if dose.kind == Kind.SPECIAL and not dose.wilted:
            dose.use_special()
        elif dose.kind != WEED:
            dose.spend()


@register
class RevealDose(AboutDose):
    slug = "reveal_dose"
    intro = "The players learn what it really is, with no roll."
    button = "Tell them"
    gm_only = True

    def perform(self, dice: Dice) -> None:
        find_out(self.cleaned_data["dose"].bundle, self.cleaned_data["who"], dice)


@register
class MistakeFind(AboutDose, HerbChoice):
    slug = "mistake_find"
    intro = (
        "Say what it really is. The players go on seeing what they took it for, until it is examined or used."
    )
    button = "Let it be mistaken"
    rule = "D26"
    gm_only = True

    def prepare(self) -> None:
        super().prepare()
        self.offer_herbs(with_special=False, with_hidden=True)
        self.options("kind", {WEED: "A useless weed"} | dict(self.fields["kind"].widget.choices))
        self.initial["kind"] = WEED
        del self.fields["conserved"]

    def perform(self, dice: Dice) -> None:
        finds = [one for one in self.cleaned_data["dose"].bundle if one.environment_id and not one.true_kind]
        if not finds:
            raise Refusal("Only a find can be mistaken, and only once.")
        herb, kind, (poison, cures) = self.sought()
        nature = {"herb_id": herb.pk, "name": herb.name} if herb else {}
        finds[-1].mistake_for(nature | {"kind": kind, "poison": poison, "poison_name": cures})
        self.cleaned_data["who"].tell(IS_REALLY, seemed=finds[-1], real=finds[-1].really)
