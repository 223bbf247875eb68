"""What the outlook says of a Darkmaster character."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from campaign.dice import Dice
from campaign.lines import LineKind, Phrase
from campaign.time.clock import DAY, NEVER, Activity, Scene
from campaign.words import capital, count, listing
from characters.models import Character
from health.darkmaster import supplies
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.afflictions.models.bout import Bout
from health.darkmaster.fight.models.struck import FREEINGS
from health.darkmaster.hero.spellbook import spell_needs
from health.darkmaster.models import Patient
from health.darkmaster.supplies import Remedy
from health.darkmaster.wounds.models.injury import MINOR, Injury
from health.outlook.forks import packs_at_hand
from health.outlook.prognosis import Need, Prognosis, Urgency
from herbarium.models import Outing
from herbarium.shared_pack import packs_for

SAFE_SCENES = (Scene.SAFE.value, Scene.HAVEN.value)
TAKING_TIME = {"stanch", "treat_bleeding", "treat_injury", "cleanse", "cure"}

INJURY_EASES = LineKind("darkmaster.injury_eases", "{who}’s {injury} {heals:?heals|eases}")
HP_BACK = LineKind("darkmaster.hp_back", "{who}’s HP are back")
MP_BACK = LineKind("darkmaster.mp_back", "{who}’s Magic Points are back")


class DarkmasterPrognosis:
    points_name = "HP"
    fit_means = (
        "Fit to travel means able to act, not Dying, Bruised or Weary, free of Bleeding, convalescence, "
        "Exhaustion, poison and disease, and with no Injury worse than Minor."
    )
    scenes: Mapping[str, str] = {Scene.SAFE.value: "in camp", Scene.HAVEN.value: "in a Safe Haven"}

    def points(self, patient: Patient) -> tuple[int, int]:
        return patient.hp, patient.total_hp

    def points_alike(self, patient: Patient, activity: str) -> range:
        return patient.hp_alike(activity)

    def set_points(self, patient: Patient, points: int) -> None:
        patient.damage = patient.total_hp - points

    def reserves(self, patient: Patient) -> list[str]:
        return [f"{patient.mp} of {whole} MP"] if (whole := patient.total_mp) else []

    def is_fit(self, patient: Patient) -> bool:
        # A cordial and a decoction only hide what they are taken for, so their effects are left out.
        return not (
            patient.bouts
            or patient.wounds
            or patient.weary
            or patient.convalescence
            or patient.exhaustion
            or any(injury.stage is not MINOR for injury in patient.injuries)
            or patient.own_conditions() - {"prone"}
            or patient.conditions & {"dying", *patient.HELPLESS}
        )

    def is_whole(self, patient: Patient) -> bool:
        return patient.damage <= 0 and not patient.injuries

    def is_at_risk(self, patient: Patient) -> bool:
        return bool(patient.bouts or patient.dying_counts or patient.hungry)

    def can_die_unwarned(self, patient: Patient) -> bool:
        return bool(
            patient.dying_counts or patient.hungry or any(bout.fail_exhaustion for bout in patient.bouts)
        )

    def is_stuck(self, patient: Patient) -> bool:
        untreated = patient.wounds or not all(injury.heals for injury in patient.injuries)
        return bool(untreated or patient.held or patient.out_cold or any(map(_needs_curing, patient.bouts)))

    def mystery(self, patient: Patient) -> str:
        known = {one.key for one in patient.party.all(Affliction) if one.known} if patient.bouts else ()
        return listing(str(bout) for bout in patient.bouts if bout.key not in known)

    def begin_jump(self, patient: Patient, rounds: int, activity: str) -> Callable[[Dice], None]:
        return partial(patient.conclude, patient.elapse(rounds, activity))

    def hindrances(self, patient: Patient, activity: str) -> list[str]:
        found = ["Weary while hungry, so nothing heals before a meal"] * bool(patient.hungry)
        found += [f"{text} until the GM ends it" for text in _left_by_strikes(patient).values()]
        if patient.flowing:
            found.append(f"Bleeding {patient.flowing} HP a round")
        elif patient.wounds:
            found.append("The Bleeding is stanched, not treated: no HP come back")
        found += [
            f"{capital(str(one))} will not heal until treated" for one in patient.injuries if not one.heals
        ]
        for bout in patient.bouts:
            if _needs_curing(bout):
                found.append(f"{bout} lasts until it is cured")
            elif bout.holds_weary:
                found.append(f"Weary while {bout} lasts, so nothing heals")
        return found + list(_slowed(patient, activity))

    def awaited(self, patient: Patient) -> dict[Phrase, Callable[[], bool]]:
        found: dict[Phrase, Callable[[], bool]] = {
            INJURY_EASES(who=patient, injury=injury, heals=injury.stage is MINOR): partial(
                _has_eased, injury, injury.penalty
            )
            # Of two with one name, the one that is further on stays.
            for injury in sorted(patient.injuries, key=lambda one: -one.time_left)
            if injury.heals
        }
        if patient.damage > 0:
            found[HP_BACK(who=patient)] = lambda: patient.damage <= 0
        if patient.mp_back_in < NEVER:
            found[MP_BACK(who=patient)] = lambda: not patient.mp_spent
        return found

    def food_need(self, company: Sequence[Character], text: str) -> tuple[Character, Need]:
        def skill(one: Any) -> tuple[bool, int]:
            can = not (one.patient.helpless or Outing.is_done(one))
            return can, max(one.patient.skill(key).bonus for key in Patient.FOOD_SKILLS) + one.patient.penalty

        best = max(company, key=skill)
        missing = "Ration" * (not skill(best)[0])
        return best, Need(Urgency.UNTREATED, text, "find_food", "Forage", {"by": best}, missing)

    def needs(self, patient: Patient) -> list[Need]:
        kinds = _for_strikes, _for_bleeding, _for_bouts, _for_hunger, _for_injuries, _for_hp, spell_needs
        return [need for kind in kinds for need in kind(patient)]


def _has_eased(injury: Injury, penalty: int) -> bool:
    return injury.penalty < penalty


def _needs_curing(bout: Bout) -> bool:
    return bout.left is None and bout.care is None and not (bout.first_save and bout.pass_cures)


def _slowed(patient: Patient, activity: str) -> Iterator[str]:
    rates = patient.rates(activity, patient.party.now)
    if activity != Activity.REST:
        if patient.damage > 0 or patient.weary or patient.convalescence or patient.exhaustion:
            yield "Not resting: HP, Weary, convalescence and Exhaustion all wait for rest"
        if patient.mp_spent:
            yield "Magic Points come back only with rest"
    elif patient.damage > 0 and not patient.wounds:
        if patient.character.scene not in SAFE_SCENES:
            yield "No HP come back where it is not safe"
        elif patient.barred:
            yield f"No HP come back yet: {patient.barred}"
        elif patient.is_weary and not any(bout.holds_weary for bout in patient.bouts):
            yield "No HP come back while Weary"
        elif rates.hp == 0:
            yield "Total HP are too few for rest to bring any back"
    if any(bout.holds_weary for bout in patient.bouts) or not any(one.heals for one in patient.injuries):
        return
    if patient.is_weary:
        yield "Injuries do not heal while Weary"
    if rates.spoiled:
        yield "Injuries do not heal on a day with exertion in it, such as today"


def _at_hand(patient: Patient, remedies: Sequence[Remedy]) -> bool:
    packs = packs_for(*packs_at_hand(patient.character))
    return any(remedy.held_in(one) for remedy in remedies for one in packs)


def _haven_can(patient: Patient, need: Need) -> bool:
    if patient.character.scene != Scene.HAVEN:
        return False
    is_untried = need.slug == "cure" and not need.values["bout"].has_tried(None)
    return is_untried or need.slug in ("treat_bleeding", "treat_injury")


def _need(patient: Patient, remedies: Sequence[Remedy], *need: Any, rank: int = 0, **values: Any) -> Need:
    wanted = Need(*need)
    wanted = wanted._replace(values=values, rank=rank, takes_time=wanted.slug in TAKING_TIME)
    if _at_hand(patient, remedies) or _haven_can(patient, wanted):
        return wanted
    herb = next((remedy for remedy in remedies if remedy.key not in supplies.SUPPLIES), Remedy(""))
    missing = listing(map(str, remedies), "or")
    return wanted._replace(missing=missing, herb_kind=herb.key, poison=herb.poison)


def _left_by_strikes(patient: Patient) -> dict[str, str]:
    """What no time ends, by its key in `FREEINGS`."""
    lasting = ("held", "Held", patient.held), ("out", "Out cold", patient.out_cold)
    return {key: text for key, text, holds in lasting if holds}


def _for_strikes(patient: Patient) -> Iterator[Need]:
    if not patient.character.dead and (effect := patient.timed("dying")):
        text, rank = f"Dying of {effect.label}", effect.left
        yield Need(Urgency.DYING, text, "free", "End the count", {"of": "dying"}, rank=rank)
    for key, text in _left_by_strikes(patient).items():
        yield Need(Urgency.UNTREATED, text, "free", FREEINGS[key], {"of": key})


def _for_bleeding(patient: Patient) -> Iterator[Need]:
    if not patient.wounds:
        return
    flowing, remedies = patient.flowing, patient.severity.remedies
    if not flowing:
        text = f"Bleeding {patient.stanched} stanched, not treated"
        yield _need(patient, remedies, Urgency.UNTREATED, text, "treat_bleeding", "Treat", rank=-NEVER)
        return
    dying_in = patient.dying_in
    urgency, rank = (
        (Urgency.WORSENING, patient.hp // flowing) if dying_in is None else (Urgency.DYING, dying_in)
    )
    text = f"Bleeding {flowing} a round"
    can_treat = patient.character.scene in SAFE_SCENES and _at_hand(patient, remedies)
    # Stanching needs no roll, so it comes first when rounds count.
    if patient.character.scene == Scene.HAVEN or (can_treat and dying_in is None):
        yield _need(patient, remedies, urgency, text, "treat_bleeding", "Treat", rank=rank)
    else:
        yield _need(patient, supplies.STANCHERS, urgency, text, "stanch", "Stanch", rank=rank)


def _for_bouts(patient: Patient) -> Iterator[Need]:
    for bout in patient.bouts:
        urgency = Urgency.DYING if bout.dying is not None else Urgency.WORSENING
        if bout.dying is None and (bout.left or bout.care is not None):
            urgency = Urgency.UNTREATED
        text = f"{'Dying of ' * (bout.dying is not None)}{bout}{', under care' * (bout.care is not None)}"
        rank = bout.dying or NEVER
        remedy = _need(patient, bout.remedies, urgency, text, "remedy", "Give remedy", rank=rank, bout=bout)
        if not bout.is_understood:
            remedy = remedy._replace(poison="")
        cure = _need(patient, [supplies.KIT], urgency, text, "cure", "Cure", rank=rank, bout=bout)
        first, second = sorted([remedy, cure], key=lambda need: bool(need.missing))
        yield first
        other = "a remedy would give another save against" if second is remedy else "a healer could also cure"
        is_vital = urgency == Urgency.DYING and not second.missing
        yield second._replace(urgency=urgency if is_vital else Urgency.HELPFUL, text=f"{other} {bout}")


def _for_hunger(patient: Patient) -> Iterator[Need]:
    if patient.hungry:
        text, missing = (
            f"hungry for {count(patient.hungry, 'day')}",
            "Ration" * (not patient.has_food_to_hand),
        )
        yield Need(Urgency.WORSENING, text, "eat", "Eat", missing=missing, rank=NEVER, takes_time=True)


def _for_injuries(patient: Patient) -> Iterator[Need]:
    kit, herbs = [supplies.KIT], [supplies.MENDING]
    for injury in patient.injuries:
        name = f"{injury} (−{injury.penalty})"
        values: dict[str, Any] = {"rank": -injury.penalty, "injury": injury}
        if not injury.heals:
            yield _need(patient, kit, Urgency.UNTREATED, name, "treat_injury", "Treat", **values)
        elif injury.can_be_treated and (_at_hand(patient, kit) or patient.character.scene == Scene.HAVEN):
            yield _need(patient, kit, Urgency.HELPFUL, name, "treat_injury", "Treat", **values)
        if injury.lingering:
            yield _need(patient, herbs, Urgency.HELPFUL, f"{name} is Lingering", "cleanse", "Clean", **values)
        if injury.treated and not injury.herbs and (injury.stage is not MINOR or _at_hand(patient, herbs)):
            text, doses = f"{name} could mend faster", partial(_doses_for, injury)
            yield _need(patient, herbs, Urgency.HELPFUL, text, "mend", "Mend", doses=doses, **values)


def _doses_for(injury: Injury) -> int:
    """As many as one healer can draw on, up to what this stage can use."""
    hurt = injury.patient.character
    carried = max(supplies.MENDING.count(one, hurt) for one in packs_at_hand(hurt))
    return max(1, min(carried, (injury.eases_in or 0) // (2 * DAY)))


def _for_hp(patient: Patient) -> Iterator[Need]:
    if patient.convalescence:
        herb = [supplies.FRESH_CLOTTING]
        yield _need(patient, herb, Urgency.HELPFUL, "convalescing", "close_wound", "Apply herb")
    elif patient.dying_hp is not None and not patient.barred:
        text, rank = "Dying of wounds", patient.dying_hp
        yield _need(patient, [supplies.SALVE], Urgency.DYING, text, "salve", "Salve", rank=rank)
    elif patient.hp < patient.bruised_value and not patient.barred and _at_hand(patient, [supplies.SALVE]):
        yield _need(patient, [supplies.SALVE], Urgency.HELPFUL, "Bruised", "salve", "Salve")


PROGNOSIS: Prognosis = DarkmasterPrognosis()
