"""Casting a spell."""

from typing import Any

from campaign.dice import Dice
from campaign.forms.fields import Pick
from campaign.play.action import register
from campaign.play.secret_rolls import MayBeSecret
from campaign.refusal import Refusal, objection
from campaign.words import capital
from characters.forms import modifier_field
from characters.models import Character
from health.darkmaster.forms import AboutPatient
from health.darkmaster.hero.models.spell import GRANT
from health.darkmaster.hero.spellbook import targets_in
from health.darkmaster.models import Patient
from health.forms import HealerAction


@register
class Cast(MayBeSecret, HealerAction, AboutPatient):
    """The link names the spell, and so the caster. The form asks what it is aimed at."""

    slug = "cast"
    button = "Cast"
    rule = "H11"
    rolls = True
    partial_works = False
    more_fields = ("modifier", "secret")

    by = None  # type: ignore[assignment]
    modifier = modifier_field()

    def prepare(self) -> None:
        readable: list[Any] = self.candidates()
        self.spell = spell = self.fixed("spell", [s for one in readable for s in one.patient.spells])
        self.who = caster = spell.patient.character
        self.title = f"{caster} casts {spell}"
        self.intro = (
            f"{capital(spell.does)}. " * bool(spell.does) + f"It costs {spell.cost} MP. {spell.notes}"
        )
        # A refusal to mend a foe would tell a player how it is hurt.
        company: list[Any] = self.visible if spell.effect in ("", "timed") else readable
        company = [one for one in company if self.is_bound or not (one.dead or one.waits)]
        company = [one for one in company if self.is_bound or one.apart == caster.apart]
        found = [target for one in company for target in targets_in(one.patient, spell)]
        self.targets = [target for target in found if self.is_bound or spell.has_use_for(target)]
        if spell.aimed_at == "patient":
            self.fields["who"] = Pick(label="On")
            self.offer("who", sorted((one.character for one in self.targets), key=self._rank))
        else:
            self.fields[spell.aimed_at] = Pick(label="On")
            self.offer(spell.aimed_at, self.targets, lambda one: f"{one.patient}’s {one}")

    def _rank(self, one: Any) -> tuple[bool, float]:
        """The caster leads for a spell with no effect, and otherwise whoever is worst off."""
        if self.spell.effect in ("", "timed"):
            return one is not self.who, 0
        return one.foe, one.patient.hp / max(1, one.patient.total_hp)

    def _require_caster(self) -> None:
        caster: Character = self.spell.patient.character
        if not (self.replaying or caster.is_run_by(self.member)):
            raise Refusal(f"{self.spell} is {caster}’s to cast. Ask whoever plays them.")

    def obstacle(self) -> str:
        reason = objection(self._require_caster, self.spell.require_castable)
        return reason or ("" if self.targets else f"Nobody here has anything for {self.spell} to act on.")

    def way_out(self) -> None:
        return None

    def clean(self) -> None:
        data = self.cleaned_data
        data["by"] = self.spell.patient.character
        if target := data.get("injury") or data.get("bout"):
            data["who"] = target.patient.character
        self.who = data.get("who", self.who)

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        data = self.cleaned_data
        self._require_caster()
        extras = [("modifier", data["modifier"] or 0)]
        data["spell"].cast(data.get(self.spell.aimed_at, patient), dice, extras, self.choice == GRANT)
