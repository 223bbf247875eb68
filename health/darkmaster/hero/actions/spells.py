"""Writing spells, and keeping count of Magic Points."""

from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, RolledSpan, flag
from campaign.play.action import register
from campaign.refusal import Refusal
from campaign.words import fold
from health.darkmaster.hero import lines
from health.darkmaster.hero.actions.gear import Equipping
from health.darkmaster.hero.figures import LORES
from health.darkmaster.hero.models.spell import KINDS, Spell, read_amount
from health.darkmaster.hero.spell_effects import BOLT, MEASURED

MOST_SPELLS = 200
# The fields that only some effects have.
PARTS = {
    "amount": MEASURED,
    **dict.fromkeys(("time", "condition", "modifier"), ("timed",)),
    **dict.fromkeys(("table", "highest", "critical", "clumsy"), (BOLT,)),
}


def choice(name: str, **options: Any) -> forms.ChoiceField:
    column: Any = Spell._meta.get_field(name)
    return forms.ChoiceField(choices=[("", "—")] * column.blank + column.choices, required=False, **options)


@register
class WriteSpell(Equipping):
    """With a `spell` it changes that one."""

    slug = "spell"
    title = "Write a spell"
    rule = "H11"

    name = Name()
    lore = forms.ChoiceField()
    cost = Number.of(Spell, "cost", label="Magic Points")
    effect = forms.ChoiceField(choices={"": "None: the table tells what it does", **KINDS}, required=False)
    amount = Name.of(Spell, "amount", help_text="A figure. For HP also dice or a share: 2d10, or 25%.")
    time = RolledSpan(label="For how long", required=False, help_text="Such as 3 rounds or 1d10 minutes.")
    condition = choice("condition")
    modifier = Number.of(Spell, "modifier", label="Modifier to rolls", required=False)
    table = choice("table", label="Attack table")
    highest = Number.of(Spell, "highest", label="Highest result", required=False)
    critical = choice("critical")
    clumsy = Number.of(Spell, "clumsy", label="Clumsy up to", required=False)
    notes = Name.of(Spell, "notes")

    def prepare(self) -> None:
        super().prepare()
        best_first = sorted(map(self.patient.skill, LORES), key=lambda lore: -lore.bonus)
        self.options("lore", {lore.key: lore.name for lore in best_first})
        spell = Spell(lore=self.initial["lore"])
        if self.asked.get("spell"):
            spell = self.fixed("spell", self.patient.spells)
            self.title, self.fields["remove"] = spell.name, flag("Remove this spell")
        self.initial.update({name: getattr(spell, name) for name in self.declared_fields})
        for name, effects in PARTS.items():
            self.fields[name].widget.attrs["data-when"] = f"effect={'|'.join(effects)}"

    def written(self) -> dict[str, Any]:
        data, blank = self.cleaned_data, Spell()
        values = {name: data[name] for name in self.declared_fields}
        for name, effects in PARTS.items():
            if data["effect"] not in effects or values[name] in (None, ""):
                values[name] = getattr(blank, name)
        if data["effect"] in MEASURED:
            try:
                values["amount"] = read_amount(data["amount"], data["effect"])
            except ValueError as error:
                raise Refusal(str(error), "amount") from None
        if data["effect"] == "timed" and not data["time"]:
            raise Refusal("Say how long it lasts.", "time")
        return values

    def perform(self, dice: Dice) -> None:
        spells, spell = self.patient.spells, self.cleaned_data.get("spell")
        if spell and self.cleaned_data.get("remove"):
            spells.remove(spell)
            self.who.tell(lines.SPELL_REMOVED, spell=spell.name)
            return
        values = self.written()
        if any(one is not spell and fold(one.name) == fold(values["name"]) for one in spells):
            raise Refusal(f"{self.who} already has a spell of that name.", "name")
        if not spell:
            if len(spells) >= MOST_SPELLS:
                raise Refusal(f"A sheet holds at most {MOST_SPELLS} spells.")
            spells.append(spell := Spell(patient=self.patient))
        for name, value in values.items():
            setattr(spell, name, value)
        self.who.tell(
            lines.SPELL_WRITTEN, spell=spell.name, lore=spell.lore_name, cost=spell.cost, does=spell.does
        )


@register
class ChangeMagicPoints(Equipping):
    slug = "mp"
    title = "Magic Points"
    rule = "H10"
    is_slight = True

    by = Number(-10_000, 10_000, label="Change by", help_text="Such as +3 or -2.")

    def perform(self, dice: Dice) -> None:
        self.patient.change_mp(self.cleaned_data["by"])
