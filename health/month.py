"""A month of the calendar, with its reminders and what falls due in it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.dice.sources import DieNeeded, NoDice
from campaign.journal.quests import Standing, open_quests
from campaign.lines import LineKind
from campaign.models import Member
from campaign.play.party import Party
from campaign.time.calendar import Date
from campaign.time.clock import DAY, LONGEST_SPAN, Activity, Scene
from characters.models import Character
from health.models import Reminder, patient_of
from health.outlook.forks import keep_loaded, mystery, narrowed
from health.passing_time import pass_exposed
from health.road import food
from health.road.mess import Mess
from herbarium.models.dose import Picked, SharedDose, bundles

DICE_DECIDE = LineKind("dice_decide", "The dice decide from here: {roll}.")


class Due(NamedTuple):
    at: int
    text: str
    tone: str = ""
    secret: bool = False
    reminder: Reminder | None = None
    quest: Standing | None = None


class CalendarDay(NamedTuple):
    date: Date
    # Negative in the past, and 0 today.
    days_off: int
    due: list[Due]


def _alone(character: Character) -> Character:
    """Their twin on a fork of their own, out of any fight, with the rations that would fall to them."""
    party = character.party
    fork = narrowed(party, [character]).fork()
    if fork.campaign.scene == Scene.FIGHT:
        fork.campaign.scene = Scene.SAFE.value
    twin = fork.twin(character)
    twin.doses.clear()
    food.leave_only(twin, Mess.of(character, fork.campaign.scene).share(character))
    return twin


def foresee(character: Character, end: int, member: Member) -> Iterator[Due]:
    """What the rules bring one who rests from now on, as far as the first die."""
    party = character.party
    # Herbs wilt whatever the dice do.
    yield from _wilting(character.doses, f"{character}’s", end, character.hidden)
    if mystery(character, member):
        return
    twin = _alone(character)
    fork = twin.party
    patient_of(twin).watch()
    try:
        while fork.now < end:
            pass_exposed(fork, end - fork.now, lambda _: Activity.REST, NoDice())
    except DieNeeded as die:
        twin.tell(DICE_DECIDE, roll=die.label, secret=die.secret)
    keep_loaded(party, fork)
    # What is told of the whole party, such as its meals, would hold only this one's part.
    own = [line for line in fork.log.lines if line.character]
    yield from (Due(line.at, line.text, line.tone, line.secret) for line in own)


def _wilting(doses: Sequence[Picked], whose: str, end: int, secret: bool = False) -> Iterator[Due]:
    for dose, count in bundles(doses):
        if dose.party.now < (at := dose.party.now + dose.wilts_in) <= end:
            yield Due(at, f"In {whose} pack, {count} × {dose.name or dose.use} wilts.", secret=secret)


def falling_due(party: Party, member: Member, end: int) -> list[Due]:
    on_stage = [one for one in party.visible_to(member) if not (one.waits or one.foe)]
    end = min(end, party.now + LONGEST_SPAN)
    found = [due for character in on_stage for due in foresee(character, end, member)]
    found += _wilting(party.all(SharedDose), "the party’s", end)
    return [due for due in found if member.is_gm or not due.secret]


def days_of(party: Party, member: Member, year: int, month: int) -> list[CalendarDay]:
    calendar = party.campaign.calendar
    start, length = calendar.moment(Date(year, month, 1)), calendar.months[month - 1].days
    end = start + length * DAY
    # A line that sums up a long rest carries the time of its last part, so look past the month's end.
    found = falling_due(party, member, end + DAY) if end > party.now else []
    if member.is_gm:
        dealt_with = Reminder.objects.filter(campaign=party.campaign, done=True, at__range=(start, end))
        found += [Due(one.at, one.text, reminder=one) for one in [*party.all(Reminder), *dealt_with]]
    quests = open_quests(member)
    found += [Due(one.due, one.name, quest=one) for one in quests if one.due is not None]
    by_day = defaultdict(list)
    for due in sorted(found, key=lambda due: due.at):
        by_day[due.at // DAY].append(due)
    days = range(start // DAY, end // DAY)
    return [
        CalendarDay(Date(year, month, n), day - party.now // DAY, by_day[day])
        for n, day in enumerate(days, 1)
    ]
