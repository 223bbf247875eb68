"""Darkmaster's steps for creatures and blows."""

from functools import partialmethod

from campaign.lines import Reader
from campaign.models import Line
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.fight.wording import BLOW
from tests.cases.game import StepRefused
from tests.cases.gear import GearSteps


class FightSteps(GearSteps):
    def act(self, slug, fields):
        if "helpers" in fields:
            fields = fields | {"helpers": [self.gm.character(name) for name in fields["helpers"]]}
        super().act(slug, fields)

    step_parry = partialmethod(act, "parry")
    step_stand = partialmethod(act, "stand")
    step_fall = partialmethod(act, "fall")

    def step_free(self, fields):
        self.act("free", {"of": "held"} | fields)

    def step_attack(self, fields):
        venom = next((one for one in self.gm.party.all(Affliction) if one.key == fields.get("venom")), None)
        self.act("attack", {"by": fields["who"]} | fields | {"side": fields.get("from"), "venom": venom})

    def blow(self):
        return Line.objects.filter(event=self.event, kind=BLOW.key).first() if self.event else None

    def step_reroll(self, fields):
        if not fields.get("critical"):
            super().step_reroll(fields)
            return
        blow = self.blow()
        offers = [offer[0] for offer in self.event.offers if "again:critical" in offer[0]] if blow else []
        if not offers or blow.character.name != fields["who"]:
            raise StepRefused("no such roll is offered to them")
        self.choose(offers[0], fields.get("dice", ()))

    def read_table(self, party):
        table = super().read_table(party)
        if blow := self.blow():
            values = Reader(is_gm=True).share(blow.phrase).values
            table |= {"roll": values["score"], "outcome": values["result"]}
        return table

    def read_character(self, character):
        return super().read_character(character) | {"parry": character.patient.parry}
