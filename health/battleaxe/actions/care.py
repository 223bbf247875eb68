"""Herbalism and curative magic."""

from typing import ClassVar

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, Number
from campaign.models import Member
from campaign.play.action import register
from campaign.play.secret_rolls import MayBeSecret
from campaign.refusal import Refusal, objection
from campaign.time.clock import Scene
from campaign.words import listing, signed
from characters.models import Character
from health.battleaxe.columns import KEYS, MOST_POINTS, NAMES, WOUND, WOUNDS
from health.battleaxe.forms import AboutPatient, Heroic, patient_in
from health.battleaxe.models import Chase, Patient
from health.battleaxe.models.care import FIRST_AID_TAKES, FOR_FIRST_AID, FOR_STANCHING, FOR_TENDING
from health.forms import Harm, HealerAction
from herbarium.models import Dose
from herbarium.shared_pack import holding, within_reach


class Herbalism(MayBeSecret, Heroic, HealerAction, AboutPatient):
    """The form starts on the best herbalist who has a dose to hand."""

    more_fields = (*Heroic.more_fields, "secret")
    verb: ClassVar[str]
    herbs: ClassVar[tuple[str, ...]]

    def require(self) -> None:
        """The rule's own check of whether there is anything to do."""
        raise NotImplementedError

    def prepare(self) -> None:
        super().prepare()
        self.title = self.verb.format(self.who)
        if self.moves_time:
            del self.fields["secret"]  # What that time does to the others is theirs to read.
        self.offer_healers()
        near = [one for one in self.visible if one is self.who or not (one.foe or one.waits)]
        packs = [*near, *within_reach(*self.healers, self.who)]
        carried = [(one, sum(len(Dose.usable([one], kind)) for kind in self.herbs)) for one in packs]
        if holders := listing(holding(one, doses) for one, doses in carried if doses):
            self.fields["by"].help_text = f"Doses that would do: {holders}."

    def doers(self) -> list[Character]:
        return [one for one in self.healers if not self.unfit(one)]

    def skill(self, healer: Patient) -> int:
        return healer.herbalism + healer.penalty

    def unfit(self, healer: Character) -> bool:
        return super().unfit(healer) or not self.patient.dose_from(healer, self.herbs)

    def healer_label(self, healer: Character) -> str:
        lack = "" if self.patient.dose_from(healer, self.herbs) else ", no herb"
        skill = signed(self.skill(patient_in(healer)))
        return f"{super().healer_label(healer)}, Herbalism {skill}{lack}"

    def obstacle(self) -> str:
        if reason := super().obstacle() or objection(self.require):
            return reason
        if any(self.patient.dose_from(healer, self.herbs) for healer in self.healers):
            return ""
        herbs = listing(self.herbs, "or")
        return f"This needs a {herbs} herb, in the healer’s pack, {self.who}’s or the party’s."


@register
class Stanch(Herbalism):
    slug = "stanch"
    verb = "Stanch {}’s bleeding"
    intro = "Herbalism against 13, with a clotting herb."
    rule = "B8"
    herbs = FOR_STANCHING

    def require(self) -> None:
        self.patient.require_stanchable()

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        patient.stanch(healer, dice, self.bonus)


@register
class FirstAid(Herbalism):
    slug = "first_aid"
    verb = "First aid for {}"
    intro = "Herbalism against 13 returns one point of the latest heavy blow. It takes 10 minutes either way."
    rule = "B12"
    herbs = FOR_FIRST_AID
    moves_time = True

    @classmethod
    def allows(cls, member: Member) -> bool:
        """It is treatment, so a player may spend its ten minutes, unless the GM has need of them."""
        return True

    def prepare(self) -> None:
        self.needs_leave = not (self.member.moves_clock or self.replaying)
        # Not loaded into the party, where its runners would count as involved.
        self.in_chase = self.needs_leave and Chase.gap_in(self.party.campaign) is not None
        super().prepare()

    def _running_out(self, characters: list[Character]) -> list[str]:
        counts = [(one, patient_in(one).dying_in) for one in characters if not (one.waits or one.foe)]
        return [
            f"{one} would die before it is done." for one, left in counts if left and left <= FIRST_AID_TAKES
        ]

    def cautions(self) -> list[str]:
        return self._running_out(self.visible) + super().cautions()

    def require(self) -> None:
        self.patient.require_aidable()
        if not self.needs_leave:
            return
        reasons = self._running_out(self.visible)
        if any(one.scene == Scene.FIGHT for one in self.visible if not (one.waits or one.dead)):
            reasons.append("A fight is going on.")
        if self.in_chase:
            reasons.append("A chase is under way.")
        if reasons:
            raise Refusal(f"{reasons[0]} Only the GM can let those ten minutes pass.")

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        # A player's preview holds nobody hidden, so only a real attempt meets this.
        if self.needs_leave and self._running_out(self.party.characters):
            raise Refusal("Only the GM can let ten minutes pass just now.")
        patient.first_aid(healer, dice, self.bonus)


@register
class Tend(Herbalism):
    slug = "tend"
    verb = "Tend {}"
    intro = "Herbalism against 13, with a mending herb. The column gains an extra point when it recovers."
    rule = "B13"
    herbs = FOR_TENDING

    column = forms.ChoiceField(widget=Chips)

    def prepare(self) -> None:
        super().prepare()
        self.open = [column for column in WOUNDS if self.patient.can_be_tended(column)]
        self.options("column", {KEYS[c]: NAMES[c] for c in (WOUNDS if self.is_bound else self.open)})

    def require(self) -> None:
        if not any(self.patient.lost[WOUND:]):
            raise Refusal(f"{self.who} has lost no wounds.")
        if not self.open:
            raise Refusal(f"{self.who} has been tended already. Try again after the next recovery.")

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        patient.tend(KEYS.index(self.cleaned_data["column"]), healer, dice, self.bonus)


@register
class Heal(Harm):
    slug = "heal"
    title = "Curative magic"
    intro = "Life and Wound return first, and then whatever stamina is unlocked, the slowest first."
    button = "Heal"
    rule = "B14"
    template = "battleaxe/heal_fields.html"
    gm_only = True

    life = Number(0, MOST_POINTS, required=False)
    wound = Number(0, MOST_POINTS, required=False)
    stamina = Number(0, MOST_POINTS, required=False)

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        points = {name: self.cleaned_data[name] or 0 for name in ("life", "wound", "stamina")}
        if not any(points.values()):
            raise Refusal("Say how many points return, of at least one kind.", "life")
        patient.heal(**points)
