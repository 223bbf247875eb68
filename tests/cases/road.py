"""Darkmaster's steps for food, camps and Travel."""

from functools import partialmethod

from health.road.models.travel import Travel
from herbarium.models import Area
from tests.cases.fight import FightSteps


class RoadSteps(FightSteps):
    has_travelled = False

    step_eat = partialmethod(FightSteps.act, "eat")

    def step_provisions(self, living):
        self.act("provisions", {"living": living})

    def step_forage(self, fields):
        self.act("find_food", fields | {"skill": fields["skill"].lower()})

    def step_camp(self, fields):
        self.act("camp", {"ground": "normal"} | fields)

    def step_travel(self, fields):
        if fields.get("resume"):
            self.act("go_on", fields)
            return
        searches, areas = {}, {area.name: area for area in self.gm.party.all(Area)}
        for one in self.gm.party.characters:
            search = fields.get("search", {}).get(one.name, "")
            if isinstance(search, dict):
                searches[f"where_{one.ref}"] = areas[search["area"]]
                search = ":".join(filter(None, [search["kind"], search.get("poison")]))
            searches[f"doing_{one.ref}"] = search.lower()
        self.act("travel", fields | searches | {"start": "on", "search": None})
        self.has_travelled = True

    def read_table(self, party):
        travel = Travel.of(party)
        return super().read_table(party) | {
            "km_left": travel.left if travel else 0 if self.has_travelled else None
        }

    def read_character(self, character):
        return super().read_character(character) | {"hungry": character.patient.hungry}
