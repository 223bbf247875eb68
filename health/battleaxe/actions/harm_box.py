"""The harm box's words."""

from campaign.play.action import register
from campaign.refusal import Refusal
from health.battleaxe.columns import MOST_POINTS
from health.battleaxe.models import Patient
from health.fight.actions import harm
from health.fight.harm_words import MAYBE_TIME, NUMBER, TIME, HarmTerm, Word

KINDS = {"piercing": "piercing", "skip": "skip_breather", "aimed": "day_first"}
CONDITIONS = {"stun": "stunned", "out": "unconscious"}


@register
class HarmBox(harm.HarmBox):
    rule = "B5"
    example = "7 piercing (left arm) stun2"
    long_form = ("hit", "Hit")
    words = (
        Word("damage dmg hit", "7 (left arm)", "{n} damage{name:? to the {name}}", NUMBER, MOST_POINTS, True),
        Word("piercing pierce missile p", "7 piercing", "half of it straight to wounds", needs="damage"),
        Word("skip skips", "7 skip", "skipping Breather", needs="damage"),
        Word("aimed aim", "7 aimed", "aimed at Day", needs="damage"),
        Word("exert ex x", "x3", "exertion for {n} stamina", NUMBER, MOST_POINTS),
        Word("stun stunned", "stun2", "Stunned for {n:?{n:span}|1 round}", MAYBE_TIME),
        Word("prone", "prone", "Prone"),
        Word("out unconscious ko", "out 10m", "Unconscious for {n:span}", TIME),
        Word("dies die", "dies6", "dies in {n:span}", TIME),
    )

    def inflict(self, patient: Patient, part: HarmTerm, keys: set[str]) -> None:
        match part.word.key:
            case "damage":
                kind, *others = [KINDS[key] for key in keys & KINDS.keys()] or ["ordinary"]
                if others:
                    raise Refusal("A hit is of one kind: piercing, skip or aimed.", "harm")
                patient.hit(part.n, kind, part.name)
            case "exert":
                patient.exert(part.n)
            case "prone":
                patient.prone = True
            case "dies":
                patient.add_effect("a mortal wound", part.n, "dying")
            case "stun" | "out" as key:
                patient.add_effect("", part.n or 1, CONDITIONS[key])
