"""What a spell can do (H11). Each effect says when it has nothing to act on, and what it does otherwise."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from campaign.dice import Dice
from campaign.refusal import Refusal
from health.darkmaster.afflictions.models.bout import Bout
from health.darkmaster.hero import lines
from health.darkmaster.hero.models.vitals import Vitals
from health.darkmaster.wounds.models.injury import Injury

if TYPE_CHECKING:
    from health.darkmaster.hero.models.spell import Spell


class SpellEffect(NamedTuple):
    """`on` is what it is aimed at: a "patient", an "injury" or a "bout". `does` may name the amount."""

    name: str
    does: str
    on: str
    apply: Callable[["Spell", Any, Dice], None]
    require: Callable[["Spell", Any], None] = lambda spell, target: None


def _share(spell: "Spell", patient: Vitals) -> int:
    return patient.total_hp * int(spell.amount[:-1]) // 100


def _require_hurt(spell: "Spell", patient: Vitals) -> None:
    patient.require_healable()
    if spell.amount.endswith("%") and _share(spell, patient) < 1:
        raise Refusal(f"{spell.amount} of {patient}’s Total HP is less than 1.")


def _heal(spell: "Spell", patient: Vitals, dice: Dice) -> None:
    if spell.amount.endswith("%"):
        patient.heal(_share(spell, patient), sums=f"{spell.amount} of {patient.total_hp}")
    else:
        throw = spell.patient.character.roll_effect(spell.amount, lines.EFFECT_DICE(spell=spell), dice)
        patient.heal(throw.value, sums=throw.shown)


def _require_flowing(spell: "Spell", patient: Vitals) -> None:
    if not patient.flowing:
        raise Refusal(f"{patient} is losing no blood.")


def _clot(spell: "Spell", patient: Vitals, dice: Dice) -> None:
    was, left = patient.flowing, int(spell.amount)
    for wound in sorted((one for one in patient.wounds if not one.stanched), key=lambda one: -one.rate):
        taken = min(left, wound.rate)
        wound.rate, left = wound.rate - taken, left - taken
    patient.wounds[:] = [wound for wound in patient.wounds if wound.rate]
    patient.tell(lines.CLOTTED, was=was, now=patient.flowing)


def _require_lingering(spell: "Spell", injury: Injury) -> None:
    if not injury.lingering:
        raise Refusal(f"{injury.patient}’s {injury} is not Lingering in itself.")


def _cleanse(spell: "Spell", injury: Injury, dice: Dice) -> None:
    injury.lingering = False
    injury.patient.tell(lines.CLEANSED, injury=str(injury))


def _save(spell: "Spell", bout: Bout, dice: Dice) -> None:
    bout.shake_off(dice, [])


def _require_weary(spell: "Spell", patient: Vitals) -> None:
    if not patient.is_weary:
        raise Refusal(f"{patient} is not Weary.")
    if cause := patient.kept_weary_by:
        raise Refusal(f"No spell ends Weary while {cause} lasts.")


def _end_weary(spell: "Spell", patient: Vitals, dice: Dice) -> None:
    patient.set_weary(False, None)


def _require_stunned(spell: "Spell", patient: Vitals) -> None:
    if not any(effect.condition == "stunned" for effect in patient.character.effects):
        is_stunned = "stunned" in patient.conditions
        raise Refusal(f"{patient} is {'Stunned by an affliction' if is_stunned else 'not Stunned'}.")


def _end_stunned(spell: "Spell", patient: Vitals, dice: Dice) -> None:
    effects = patient.character.effects
    for effect in [one for one in effects if one.condition == "stunned"]:
        effect.condition = ""
        if not effect.modifier:
            effects.remove(effect)


def _require_drained(spell: "Spell", patient: Vitals) -> None:
    if not patient.soul_damage:
        raise Refusal(f"{patient} has no Soul Damage.")


def _restore_soul(spell: "Spell", patient: Vitals, dice: Dice) -> None:
    patient.restore_soul(int(spell.amount))


def _set_timed(spell: "Spell", patient: Vitals, dice: Dice) -> None:
    rounds = spell.patient.character.roll_time(spell.time, lines.EFFECT_DICE(spell=spell), dice).value
    patient.add_effect(spell.name, rounds, spell.condition, spell.modifier)


EFFECTS = {
    "heal": SpellEffect("Restore HP", "restores {} HP", "patient", _heal, _require_hurt),
    "clot": SpellEffect("Lessen Bleeding", "takes {} off the Bleeding", "patient", _clot, _require_flowing),
    "step_down": SpellEffect(
        "Ease an Injury", "eases an Injury by a stage", "injury", lambda spell, injury, dice: injury.ease()
    ),
    "cleanse": SpellEffect("End Lingering", "ends Lingering", "injury", _cleanse, _require_lingering),
    "save": SpellEffect("Give a save against a poison or disease", "gives a new save", "bout", _save),
    "cure": SpellEffect(
        "End a poison or disease", "ends a poison or disease", "bout", lambda spell, bout, dice: bout.end()
    ),
    "end_weary": SpellEffect("End Weary", "ends Weary", "patient", _end_weary, _require_weary),
    "end_stunned": SpellEffect("End Stunned", "ends Stunned", "patient", _end_stunned, _require_stunned),
    "restore_soul": SpellEffect(
        "Remove Soul Damage", "removes {} Soul Damage", "patient", _restore_soul, _require_drained
    ),
    "timed": SpellEffect("Set a timed effect", "gives {}", "patient", _set_timed),
}
# Its attack is its only roll.
BOLT = "bolt"
# The effects that take an amount.
MEASURED = ("heal", "clot", "restore_soul")
