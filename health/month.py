"""A month of the calendar, with its reminders and what falls due in it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from campaign.dice.sources import DieNeeded, NoDice
from campaign.journal.quests import Standing, open_quests
from campaign.lines import LineKind
from campaign.models import Member
from campaign.play.log import Log
from campaign.play.party import Party
from campaign.time.calendar import Date
from campaign.time.clock import DAY, LONGEST_SPAN, Activity, Scene
from characters.models import Character
from health.models import Reminder, patient_of
from health.outlook.prognosis import prognosis_for
from health.passing_time import pass_time
from herbarium.models.dose import bundles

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


def foresee(fork: Party, character: Character, start: int, end: int, member: Member) -> Iterator[Due]:
    """What the rules bring one who rests from `start` on, as far as the first die. It uses up `fork`."""
    fork.campaign.clock, fork.characters[:], fork.log = start, [character], Log(fork.campaign)
    # Herbs wilt whatever the dice do.
    for dose, count in bundles(character.doses):
        if 0 < dose.wilts_in <= end - start:
            text = f"In {character}’s pack, {count} × {dose.name or dose.use} wilts."
            yield Due(start + dose.wilts_in, text, secret=character.hidden)
    if not member.is_gm and prognosis_for(fork).mystery(character.patient):
        return
    character.doses.clear()
    patient_of(character).watch()
    try:
        while fork.now < end:
            pass_time(fork, end - fork.now, lambda _: Activity.REST, NoDice())
    except DieNeeded as die:
        character.tell(DICE_DECIDE, roll=die.label, secret=die.secret)
    yield from (Due(line.at, line.text, line.tone, line.secret) for line in fork.log.lines)


def falling_due(party: Party, member: Member, end: int) -> list[Due]:
    fork = party.fork()
    if fork.campaign.scene == Scene.FIGHT:
        fork.campaign.scene = Scene.SAFE.value
    on_stage = [one for one in fork.visible_to(member) if not (one.waits or one.foe)]
    end = min(end, party.now + LONGEST_SPAN)
    found = [due for character in on_stage for due in foresee(fork, character, party.now, end, member)]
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
