"""Which of the party's spells could help a patient now."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from campaign.refusal import objection
from campaign.time.clock import NEVER
from campaign.words import percent, total
from health.darkmaster.hero.models.spell import WORKS, Spell
from health.darkmaster.hero.spell_effects import EFFECTS
from health.darkmaster.models import Patient
from health.outlook.dice import check_chances
from health.outlook.forks import packs_at_hand
from health.outlook.prognosis import Need, Urgency

MENDING = [key for key in EFFECTS if key != "timed"]


def targets_in(patient: Patient, spell: Spell) -> list[Any]:
    rows: dict[str, list[Any]] = {"patient": [patient], "injury": patient.injuries, "bout": patient.bouts}
    return rows[spell.aimed_at]


class Casting(NamedTuple):
    spell: Spell
    target: Any

    @property
    def values(self) -> dict[str, Any]:
        """What opens the form for it."""
        if self.spell.aimed_at == "patient":
            return {"spell": self.spell, "who": self.target.character}
        return {"spell": self.spell, self.spell.aimed_at: self.target}

    @property
    def label(self) -> str:
        aim = "" if self.spell.aimed_at == "patient" else f" on {self.target}"
        return f"Cast {self.spell}{aim} ({self.spell.patient}, {self.spell.cost} MP, {percent(self.chance)})"

    @property
    def chance(self) -> float:
        check = self.spell.check_for([])
        return sum(chance for throw, chance in check_chances(check) if check.judge(throw).band is WORKS)


def castings_for(patient: Patient) -> Iterator[Casting]:
    """The surest casters first."""
    company: list[Any] = packs_at_hand(patient.character)[1:]
    spells = [spell for one in company for spell in one.patient.spells if spell.effect in MENDING]
    useful = [Casting(one, aim) for one in spells for aim in targets_in(patient, one) if one.has_use_for(aim)]
    ready = [one for one in useful if not objection(one.spell.require_castable)]
    yield from sorted(ready, key=lambda one: -total(one.spell.check_for([]).parts))


def spell_needs(patient: Patient) -> Iterator[Need]:
    """For each thing that a spell could do, the surest spell that does it."""
    seen = set()
    for casting in castings_for(patient):
        spell, target = casting
        if (spell.effect, id(target)) not in seen:
            seen.add((spell.effect, id(target)))
            urgency, trouble = _trouble(spell.effect, patient, target)
            # Beside what a kit or a herb would do for the same trouble, and after it.
            rank = patient.dying_in or NEVER
            yield Need(urgency, trouble, "cast", f"Cast {spell}", casting.values, rank=rank)


def _trouble(effect: str, patient: Patient, target: Any) -> tuple[Urgency, str]:
    match effect:
        case "clot":
            return (
                Urgency.DYING if patient.dying_blood else Urgency.WORSENING,
                f"Bleeding {patient.flowing} a round",
            )
        case "heal":
            urgency = Urgency.UNTREATED if patient.hp <= 0 else Urgency.HELPFUL
            return Urgency.DYING if patient.dying_hp else urgency, f"{patient.damage} HP lost"
        case "restore_soul":
            return (
                Urgency.DYING if patient.dying_soul else Urgency.UNTREATED,
                f"{patient.soul_damage} Soul Damage",
            )
        case "save" | "cure":
            return Urgency.DYING if target.dying else Urgency.UNTREATED, str(target)
        case "step_down":
            return Urgency.HELPFUL if target.heals else Urgency.UNTREATED, f"{target} (−{target.penalty})"
        case "cleanse":
            return Urgency.HELPFUL, f"{target} is Lingering"
    return Urgency.HELPFUL, effect.removeprefix("end_").title()
