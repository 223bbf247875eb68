"""What needs doing, most urgent first."""

from functools import partial
from typing import NamedTuple

from django.http import QueryDict

from campaign.models import Member
from campaign.play.action import actions_of
from campaign.play.party import Party
from campaign.play.script import as_posted
from campaign.time.clock import Scene
from characters.models import Character
from health.outlook.forks import on_stage
from health.outlook.prognosis import Need, Urgency, prognosis_for
from health.road import food


class Task(NamedTuple):
    character: Character
    need: Need

    @property
    def is_only_a_tip(self) -> bool:
        return self.need.urgency == Urgency.HELPFUL and bool(self.need.missing)

    @property
    def waits(self) -> bool:
        return self.need.takes_time and self.character.scene == Scene.FIGHT

    @property
    def asked(self) -> QueryDict:
        values = {name: one() if isinstance(one, partial) else one for name, one in self.need.values.items()}
        return as_posted({"who": self.character, **values})

    @property
    def url(self) -> str:
        return self.character.campaign.action_url(self.need.slug, **self.asked.dict())


def tasks_for(party: Party, member: Member) -> list[Task]:
    needs = prognosis_for(party).needs
    tasks = [Task(one, need) for one in on_stage(party, member) for need in needs(one.patient)]
    actions = actions_of(party.campaign.ruleset_key)
    tasks = [task for task in tasks if member.is_gm or not actions[task.need.slug].gm_only]
    if shortage := food.running_low(party):
        everyone = food.company(party)
        own = [one for one in everyone if one.is_run_by(member)]
        tasks.append(Task(*prognosis_for(party).food_need(own or everyone, shortage)))
    return sorted(tasks, key=lambda task: (task.need.urgency, task.need.rank))
