from typing import cast

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, Number, Pick, flag
from campaign.models import Line
from campaign.play.action import register
from campaign.refusal import Refusal, objection
from campaign.time.clock import Scene
from campaign.words import signed
from characters.forms import readiest_first
from characters.models import Character
from health.actions.scene import set_scene
from health.darkmaster.afflictions.models.affliction import Affliction, Venom
from health.darkmaster.fight.blow import Blow
from health.darkmaster.fight.forms import DiceAgainstAFoe, OnTheTables
from health.darkmaster.fight.models.fighter import COVERS, RANGES, SIDES, Ticks
from health.darkmaster.fight.wording import BLOW
from health.darkmaster.hero.armory import WHEN
from health.darkmaster.hero.models.sheet import MOST_LEVEL
from health.darkmaster.models import Patient
from health.models import Mark, patient_of


def ticks(label: str, plain: str, rows: dict[str, int]) -> forms.ChoiceField:
    choices = {"": plain} | {key: f"{key.title()} {signed(by)}" for key, by in rows.items()}
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=Chips, initial="")


@register
class Attack(OnTheTables):
    slug = "attack"
    rule = "F1"
    gm_fields = ("venom", "when", "level")
    more_fields = ("side", "charge", "surprised", "range", "cover", "other", "modifier", *gm_fields, "secret")

    who = Pick(label="Target", widget=Chips)
    side = ticks("From", "The front", SIDES)
    charge = flag("Charging (+20)")
    surprised = flag("The target is surprised (+20)")
    range = ticks("Range", "Short", RANGES)
    cover = ticks("Cover", "None", {key: -by for key, by in COVERS.items()})
    other = flag("The weapon’s other kind of critical")
    venom = Pick(required=False, blank="Only the attack’s own")
    when = forms.ChoiceField(label="The venom works", choices=WHEN, required=False, initial="critical")
    level = Number(
        0, MOST_LEVEL, label="The venom’s level", required=False, help_text="If not the usual one."
    )

    def prepare(self) -> None:
        if not (self.is_bound or self.asked.get("by")):
            self.asked = self.asked.copy()
            self.asked["by"] = next((one.ref for one in self._attackers()), "")
        self.by = by = self.fixed("by", self.mine)
        self.title, self.arms = f"{by} attacks", by.patient.arms
        self.offer("who", self._targets(by), self._target_label)
        self.fields["with"] = forms.ChoiceField(label="With", required=False, widget=Chips)
        labels = {
            arm.key: f"{arm.name} {signed(by.patient.attack_bonus(arm))}{f', {arm.cost} MP' * bool(arm.cost)}"
            for arm in self.arms
        }
        self.options("with", labels)
        if self.member.is_gm:
            self.offer("venom", self.party.all(Affliction))
        weapons = [arm.weapon for arm in self.arms]
        suited = {
            "range": any(one.is_ranged for one in weapons),
            "other": any(w.other_critical for w in weapons),
        }
        suited |= dict.fromkeys(("side", "charge"), not all(one.is_ranged for one in weapons))
        for name, is_suited in suited.items():
            if not (is_suited or self.asked.get(name)):
                del self.fields[name]
        if not self.is_bound:
            self._start_on_the_last_target()

    def _attackers(self) -> list[Character]:
        """Those who could attack first."""
        others = [one for one in readiest_first(self.mine) if one.ref != self.asked.get("who")]
        return sorted(others, key=lambda one: bool(objection(cast(Patient, one.patient).require_attacker)))

    def _targets(self, by: Character) -> list[Character]:
        """The other side first, and of them those who still stand."""
        allowed = [one for one in self.visible if one.foe or self.member.is_gm or self.replaying]
        asked = self.asked.get("who")
        found = [one for one in allowed if one.ref == asked or not (one is by or one.dead or one.waits)]
        return sorted(found, key=lambda one: (one.foe == by.foe, one.hidden, patient_of(one).is_down))

    def _target_label(self, one: Character) -> str:
        state = one.patient.helpless or "hidden" * one.hidden
        return f"{one} ({state})" if state else one.name

    def _start_on_the_last_target(self) -> None:
        blows = Line.objects.filter(actor=self.by, kind=BLOW.key, event__undone_at=None).order_by("-pk")
        last = self.targets.get(str(blows.values_list("character", flat=True).first()))
        if last and not patient_of(last).is_down:
            self.initial["who"] = last.ref

    @property
    def targets(self) -> dict[str, Character]:
        return self.fields["who"].rows  # type: ignore[attr-defined]

    def obstacle(self) -> str:
        return objection(self.by.patient.require_attacker) or ("" if self.targets else "No foe is in view.")

    def alternatives(self) -> list[tuple[str, str]]:
        by, url = self.by, self.party.campaign.action_url
        label = "Change weapon" if by.patient.weapon else "Take up a weapon"
        found = [] if by.dead or by.patient.stat_block else [(label, url("wield", who=by))]
        others = (
            []
            if self.member.is_gm
            else [one for one in self.mine if not (one is by or one.dead or one.waits)]
        )
        query = {"who": self.asked["who"]} if self.asked.get("who") else {}
        return found + [(f"{one} attacks", url(self.slug, **query, by=one)) for one in others]

    def chosen_dice(self) -> Dice:
        faces = self.cleaned_data.get("dice")
        return (
            DiceAgainstAFoe(faces, by_gm=False) if faces and not self.member.is_gm else super().chosen_dice()
        )

    def _aim(self) -> tuple:
        data, venom = self.cleaned_data, None
        if affliction := data.get("venom"):
            by, level = data["by"].patient, data["level"]
            if level is None and affliction.level is None:
                if not by.stat_block:
                    raise Refusal(f"{affliction} has the level of its creature. Enter that.", "level")
                level = by.level
            venom = Venom(affliction, level, data["when"] or "critical")
        ticked = {name: data[name] for name in Ticks._fields if data.get(name)}
        return data["who"].patient, data["with"], Ticks(**ticked)._replace(venom=venom), self.edition.tables

    def blows(self) -> list[Blow]:
        return [self.cleaned_data["by"].patient.aim(*self._aim())]

    def perform(self, dice: Dice) -> None:
        by, target = self.cleaned_data["by"], self.cleaned_data["who"]
        # A scout's fight is not the party's.
        for one in (apart := [one for one in (by, target) if one.apart]):
            one.apart = Scene.FIGHT.value
        if not apart:
            set_scene(self.party, Scene.FIGHT.value)
        by.patient.attack(*self._aim(), dice)
        if not apart:
            Mark.put(by, Mark.Key.ACTED.value)
