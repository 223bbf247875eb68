"""What the outlook says of a Battle-axe character."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from campaign.dice import Dice
from campaign.lines import LineKind, Phrase
from campaign.time.clock import Activity, Scene, spell
from campaign.words import count, listing
from characters.models import Character
from health.battleaxe.columns import KEYS, LIFE, NAMES, WOUND, WOUNDS
from health.battleaxe.models import Patient
from health.battleaxe.models.care import FOR_FIRST_AID, FOR_STANCHING, FOR_TENDING
from health.battleaxe.models.recovery import FULL_SPEED
from health.outlook.forks import packs_at_hand
from health.outlook.prognosis import Need, Prognosis, Urgency

# The Wound points that a traveller can be short of.
BEARABLE = 2
UNFIT = {"dying", "unconscious", "deaths_door", "wounded", "exhausted"}
TAKING_TIME = {"stanch", "first_aid"}

POINT_BACK = LineKind("battleaxe.point_back", "{who} regains a {column} point")
STAMINA_BACK = LineKind("battleaxe.stamina_back", "{who}’s stamina is back")


class BattleaxePrognosis:
    points_name = "points"
    fit_means = (
        "Fit to travel means not Dying, unconscious, Wounded, exhausted or at death’s door, "
        f"with no Life point lost and at most {BEARABLE} Wound points. A Safe Haven heals no faster."
    )
    scenes: Mapping[str, str] = {Scene.SAFE.value: "anywhere"}

    def points(self, patient: Patient) -> tuple[int, int]:
        return sum(patient.left), sum(patient.size)

    def points_alike(self, patient: Patient, activity: str) -> range:
        return range(points := sum(patient.left), points + 1)

    def set_points(self, patient: Patient, points: int) -> None:
        """A sum does not say which columns hold it."""

    def reserves(self, patient: Patient) -> list[str]:
        return []

    def is_fit(self, patient: Patient) -> bool:
        return not (patient.lost[LIFE] or patient.lost[WOUND] > BEARABLE or patient.conditions & UNFIT)

    def is_whole(self, patient: Patient) -> bool:
        return not patient.is_hurt

    def is_at_risk(self, patient: Patient) -> bool:
        return bool(patient.dying_counts)

    def can_die_unwarned(self, patient: Patient) -> bool:
        # Running on with no stamina costs Wound points, but never Life.
        return self.is_at_risk(patient)

    def is_stuck(self, patient: Patient) -> bool:
        return False

    def mystery(self, patient: Patient) -> str:
        return ""

    def begin_jump(self, patient: Patient, rounds: int, activity: str) -> Callable[[Dice], None]:
        return partial(patient.advance, rounds, activity)

    def hindrances(self, patient: Patient, activity: str) -> list[str]:
        found = ["Bleeding to death"] if patient.dying is not None else []
        if activity == Activity.STRENUOUS and patient.is_hurt:
            return [*found, "Nothing comes back during strenuous activity"]
        for column in WOUNDS:
            if patient.lost[column] and (rate := patient.rates(activity)[column]) < FULL_SPEED:
                pace = "come back at half speed" if rate else "do not come back"
                found.append(f"{NAMES[column]} points {pace} while the hurt part is in use")
        if locked := sum(patient.locked[:WOUND]):
            found.append(f"Lost wounds keep {count(locked, 'stamina point')} locked")
        return found

    def awaited(self, patient: Patient) -> dict[Phrase, Callable[[], bool]]:
        found: dict[Phrase, Callable[[], bool]] = {
            POINT_BACK(who=patient, column=NAMES[column]): partial(_regains, patient, column, lost)
            for column in WOUNDS
            if (lost := patient.lost[column])
        }
        if not found and patient.is_hurt:
            found[STAMINA_BACK(who=patient)] = lambda: not patient.is_hurt
        return found

    def food_need(self, company: Sequence[Character], text: str) -> tuple[Character, Need]:
        return company[0], Need(Urgency.UNTREATED, text, "restock", "Restock")

    def needs(self, patient: Patient) -> list[Need]:
        return list(_needs(patient)) if any(patient.lost[WOUND:]) else []


def _regains(patient: Patient, column: int, lost: int) -> bool:
    return bool(patient.lost[column] < lost)


def _needs(patient: Patient) -> Iterator[Need]:
    if patient.dying is not None:
        text = "bleeding to death"
        yield _need(patient, FOR_STANCHING, Urgency.DYING, text, "stanch", "Stanch", rank=patient.dying)
    if blow := patient.blow_to_aid:
        text, rank = f"first aid can help for {spell(blow.aid_left, 1)}", blow.aid_left
        yield _need(patient, FOR_FIRST_AID, Urgency.UNTREATED, text, "first_aid", "First aid", rank=rank)
    for column in WOUNDS:
        # Tending adds a point to the next recovery, which is no use if that returns them all.
        if patient.can_be_tended(column) and patient.next_recovery(column) < patient.lost[column]:
            text = f"{count(patient.lost[column], f'{NAMES[column]} point')} lost, not tended"
            yield _need(
                patient, FOR_TENDING, Urgency.HELPFUL, text, "tend", "Tend", rank=-column, column=KEYS[column]
            )


def _need(patient: Patient, herbs: tuple[str, ...], *need: Any, rank: int, **values: Any) -> Need:
    wanted = Need(*need)
    wanted = wanted._replace(values=values, rank=rank, takes_time=wanted.slug in TAKING_TIME)
    if any(patient.dose_from(one, herbs) for one in packs_at_hand(patient.character)):
        return wanted
    return wanted._replace(missing=f"a {listing(herbs, 'or')} herb", herb_kind=herbs[0])


PROGNOSIS: Prognosis = BattleaxePrognosis()
