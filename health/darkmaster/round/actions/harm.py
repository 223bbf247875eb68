"""The harm box's words."""

from campaign.play.action import register
from health.darkmaster.models import Patient
from health.darkmaster.wounds.actions.harm import MOST_BLEEDING, MOST_HP, MOST_PENALTY, require_room
from health.fight.actions import harm
from health.fight.harm_words import MAYBE_TIME, NUMBER, TIME, HarmTerm, Word

TIMED = {"stun": "stunned", "prone": "prone", "held": "held"}
NAMED = "{name:? ({name})}"


@register
class HarmBox(harm.HarmBox):
    rule = "F7"
    example = "22 b6 i30 stun1"
    long_form = ("critical", "Critical Strike")
    words = (
        Word("damage dmg hp", "22", "{n} damage", NUMBER, MOST_HP),
        Word("soul", "soul5", "{n} Soul Damage", NUMBER, MOST_HP),
        Word("bleeding bleed bl b", "b6", f"Bleeding {{n}}{NAMED}", NUMBER, MOST_BLEEDING, True, True),
        Word(
            "injury inj i", "i30 (left arm)", f"an Injury at −{{n}}{NAMED}", NUMBER, MOST_PENALTY, True, True
        ),
        Word("lingering ling", "i30 lingering", "Lingering", needs="injury"),
        Word("stun stunned", "stun1", "Stunned for {n:?{n:span}|this round and the next}", MAYBE_TIME),
        Word("prone", "prone", "Prone {n:?for {n:span}|until they stand}", MAYBE_TIME),
        Word("held hold", "held", "Held {n:?for {n:span}|until freed}", MAYBE_TIME),
        Word(
            "out ko incapacitated",
            "out 10m",
            "Incapacitated {n:?for {n:span}|until brought round}",
            MAYBE_TIME,
        ),
        Word("weary", "weary", "Weary"),
        Word("dies die", "dies6", "dies in {n:span}", TIME),
    )

    def inflict(self, patient: Patient, part: HarmTerm, keys: set[str]) -> None:
        match part.word.key:
            case "damage":
                patient.take_damage(part.n)
            case "soul":
                patient.take_soul_damage(part.n)
            case "bleeding":
                require_room(patient.wounds)
                patient.bleed(part.n, part.name)
            case "injury":
                require_room(patient.injuries)
                patient.injure(part.n, part.name, "lingering" in keys)
            case "weary":
                patient.become_weary()
            case "dies":
                patient.doom(part.n)
            case "out":
                patient.knock_out(part.n or None)
            case key if key in TIMED and part.n:
                patient.add_effect("", part.n, TIMED[key])
            case "stun":
                patient.stun()
            case "prone":
                patient.knock_down()
            case "held":
                patient.hold()
