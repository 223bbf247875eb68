"""What a span of time would do to the party, from rehearsing the very action that would pass it."""

from collections import Counter
from typing import NamedTuple

from campaign.play.action import Action
from campaign.play.party import Party
from campaign.time.clock import Activity, spell
from campaign.words import figure, listing, signed
from characters.models import Character
from health.actions.rest import Rest
from health.models import Patient, patient_of
from health.models.patient import BECOMES, IS_NO_LONGER
from health.outlook.dice import BEST, Loaded
from health.outlook.forks import in_view, patients_for, rehearse, told_to, unforeseeable
from health.outlook.needs.tasks import Task, tasks_for
from health.outlook.odds.deaths import DeathRisk, Fate, death_risks, fates_of
from health.outlook.prognosis import Urgency, prognosis_for
from health.outlook.projection import Solo, projection_of
from health.outlook.until import UNTIL_FIT, UNTIL_MORNING, everyone_is_fit
from herbarium.shared_pack import packs_for

MOST_AWAITED = 4
MOST_EVENTS = 4


class CharacterChange(NamedTuple):
    """Where dice decide, `after` is with the best of luck, and `at_worst` says what else could be."""

    character: Character
    before: str
    after: str
    at_worst: str
    events: list[str]
    hindrances: list[str]
    task: Task | None = None


class SpanPreview(NamedTuple):
    rounds: int
    ends_at: int
    # Why it ends sooner than was asked, if it does.
    stop: str
    is_certain: bool
    death_risks: list[DeathRisk]
    # The most urgent thing to do, if anyone is getting worse or could be treated first.
    warning: Task | None
    changes: list[CharacterChange]
    unchanged: list[Character]
    wilting: list[str]
    unforeseeable: list[str]


def standing(character: Character) -> str:
    """Such as "12 of 60 HP, −50, Bruised"."""
    if character.dead:
        return "Dead"
    patient, prognosis = patient_of(character), prognosis_for(character.party)
    points, most = prognosis.points(patient)
    penalty = [signed(patient.penalty)] if patient.penalty else []
    figures = f"{figure(points)} of {figure(most)} {prognosis.points_name}"
    return ", ".join([figures, *prognosis.reserves(patient), *penalty, *patient.names_of(patient.conditions)])


def preview_span(action: Action) -> SpanPreview:
    """Raises Refusal as the action would."""
    party, member, dice = action.party, action.member, Loaded(BEST)
    fork = rehearse(action, dice, in_view(party, member))
    pressing = [task for task in tasks_for(party, member) if task.need.urgency < Urgency.HELPFUL]
    first = {id(task.character): task for task in reversed(pressing)}
    warning = next((task for task in pressing if task.need.urgency <= Urgency.WORSENING), None)
    warning = warning or next((task for task in pressing if not task.need.missing), None)
    changes, unchanged = [], []
    is_certain = not (dice.used and action.cleaned_data.get("until_fit"))
    place = {id(task.character): index for index, task in reversed(list(enumerate(pressing)))}
    for character in sorted(patients_for(party, member), key=lambda one: place.get(id(one), len(pressing))):
        fates = fates_of(action, character) if dice.used else []
        is_certain &= _agree(fates)
        change = _change(action, character, fork, fates)
        if (task := first.get(id(character))) is not warning:
            change = change._replace(task=task)
        if change.before != change.after or change.at_worst or change.events or change.hindrances:
            changes.append(change)
        else:
            unchanged.append(character)
    return SpanPreview(
        rounds=fork.now - party.now,
        ends_at=fork.now,
        stop=_stop(action, fork),
        is_certain=is_certain,
        death_risks=death_risks(action),
        warning=warning,
        changes=changes,
        unchanged=unchanged,
        wilting=_wilting(patients_for(party, member), fork),
        unforeseeable=unforeseeable(party, member),
    )


def _change(action: Action, character: Character, fork: Party, fates: list[Fate]) -> CharacterChange:
    twin, prognosis = fork.twin(character), prognosis_for(fork)
    # For one who is sure to mend, a hindrance that ends on the way is none.
    mends = len(fates) < 2 and prognosis.points(twin.patient) > prognosis.points(character.patient)
    solo = Solo(twin if mends else character, fork.campaign.scene, _activity(action, character))
    lines = [told for told in told_to(action.member, fork) if told.character is twin and told.tone]
    # Conditions are in the standing already, and lucky rolls are nothing to count on.
    events = (
        [] if len(fates) > 1 else [line.text for line in lines if line.kind not in (BECOMES, IS_NO_LONGER)]
    )
    return CharacterChange(
        character,
        before=standing(character),
        after=standing(twin),
        at_worst=_at_worst(fates, action.party.now, fork.now, standing(twin)),
        events=events[-MOST_EVENTS:],
        hindrances=prognosis.hindrances(solo.patient, solo.activity),
    )


def _wilting(characters: list[Character], fork: Party) -> list[str]:
    doses = [(dose, pack) for pack in packs_for(*characters) for dose in pack.doses]
    wilting = [(dose, pack) for dose, pack in doses if 0 < dose.wilts_in <= fork.now - dose.party.now]
    alike = Counter(f"{dose.name or dose.use} ({pack})" for dose, pack in wilting)
    return [f"{number} × {name}" for name, number in alike.items()]


def _activity(action: Action, character: Character) -> str:
    return action.plan(character) if isinstance(action, Rest) else Activity.REST.value


def _agree(fates: list[Fate]) -> bool:
    """Whether luck changes nothing, as when the only die is thrown over the dead."""
    return len({(fate.stops_at, standing(fate.character)) for fate in fates}) < 2


def _at_worst(fates: list[Fate], start: int, end: int, at_best: str) -> str:
    if _agree(fates):
        return ""
    worst = min(fates[1:], key=lambda fate: fate.stops_at)
    state = standing(worst.character)
    if worst.stops_at <= end:
        return f"{state} after {spell(worst.stops_at - start, 2)}, which stops the clock"
    # Taken alone, they went on past the moment at which something else stops the span.
    return "" if state == at_best else state if worst.fork.now == end else f"{state}, if the span goes on"


def _grave_conditions(patient: Patient) -> str:
    return listing(patient.names_of(patient.conditions & {"dead", "dying", patient.DOWN}))


def _stop(action: Action, fork: Party) -> str:
    lines = told_to(action.member, fork)
    if not any(told.rule == "T6" for told in lines):
        return ""
    fallen = [
        f"{twin} will be {_grave_conditions(twin.patient) or min(new)}"
        for one in patients_for(action.party, action.member)
        if (new := (twin := fork.twin(one)).patient.dangers() - patient_of(one).dangers())
    ]
    return listing(fallen) or next((told.text for told in lines if told.rule == "T6" and told.secret), "")


def shortcuts(action: Rest) -> dict[str, str]:
    """Things to rest until, each with what to type for it. The form is bound, and need not be valid."""
    action.is_valid()
    party, found = action.party, {UNTIL_MORNING: UNTIL_MORNING}
    if not everyone_is_fit(party):
        found[UNTIL_FIT] = UNTIL_FIT
    if "activity" not in action.cleaned_data:
        return found
    scene = action.cleaned_data.get("scene", party.campaign.scene)
    awaited = [
        (moment - party.now, str(what))
        for one in patients_for(party, action.member)
        for what, moment in projection_of(one, scene, action.plan(one)).awaited.items()
    ]
    return found | {f"until {label}": spell(rounds) for rounds, label in sorted(awaited)[:MOST_AWAITED]}
