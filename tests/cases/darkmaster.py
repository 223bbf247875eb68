from functools import partialmethod

from health.darkmaster.afflictions.models.affliction import Affliction
from tests.cases import game
from tests.cases.game import NO_SUCH_ROW, StepRefused
from tests.cases.hero import HeroSteps
from tests.cases.road import RoadSteps


class Game(HeroSteps, RoadSteps):
    def join(self, name, weapon=None, armor=(), load=None, creature=None, **sheet):
        if creature:
            self.gm.do("add_foes", name=name, creature=creature, count=1)
            return
        self.join_finished(name, **sheet)
        self.equip(name, weapon, armor, load)

    def care(self, slug, fields):
        fields = self.aimed({"by": fields["who"]} | fields)
        bout = fields.get("bout", NO_SUCH_ROW)
        # A form with a single remedy has no field through which to ask for another.
        if bout != NO_SUCH_ROW and fields.get("with") not in [None, *(r.key for r in bout.remedies)]:
            raise StepRefused("the form does not offer that remedy")
        self.act(slug, fields)
        self.choose_if_offered(fields.get("complication") or ("spread" if fields.get("spread") else None))

    step_damage = partialmethod(game.Game.act, "damage")
    step_soul_damage = partialmethod(game.Game.act, "soul_damage")
    step_restore_soul = partialmethod(game.Game.act, "restore_soul")
    step_heal = partialmethod(game.Game.act, "heal")
    step_bleed = partialmethod(game.Game.act, "bleed")
    step_injure = partialmethod(game.Game.act, "injure")
    step_weary = partialmethod(game.Game.act, "weary")
    step_kill = partialmethod(game.Game.act, "kill")
    step_lose = partialmethod(game.Game.act, "lose")
    step_stanch = partialmethod(care, "stanch")
    step_treat_bleeding = partialmethod(care, "treat_bleeding")
    step_treat_injury = partialmethod(care, "treat_injury")
    step_cleanse = partialmethod(care, "cleanse")
    step_cure = partialmethod(care, "cure")
    step_remedy = partialmethod(care, "remedy")
    step_close_wound = partialmethod(care, "close_wound")
    step_rouse = partialmethod(care, "rouse")
    step_salve = partialmethod(care, "salve")
    step_cordial = partialmethod(care, "cordial")

    def step_mend(self, fields):
        self.care("mend", {"doses": 1} | fields)

    def step_craft(self, fields):
        self.act("craft", {"who": fields["by"], "item": fields["item"]})

    def step_expose(self, fields):
        affliction = next(one for one in self.gm.party.all(Affliction) if one.key == fields["to"])
        self.act("expose", fields | {"to": affliction})

    def step_set_body(self, fields):
        who = self.gm.character(fields["who"])
        if who.dead:
            # The GM may edit the dead under T12, so ask as the one who may not.
            owner = self.gm.invite()
            self.gm.send(f"characters/{who.pk}/hand-over/", owner=owner.member)
            raise StepRefused(
                owner.refused("edit_sheet", **owner.filled("edit_sheet", who=who, body=fields["body"]))
            )
        # Sent as new, so that it is an action and a finished figure even if Body already comes to that.
        self.gm.edit("edit_sheet", who=who, body=fields["body"], **{"initial-body": ""})
        self.event = None

    def read_character(self, character):
        patient = character.patient
        return (
            super().read_character(character)
            | self.read_hero(patient)
            | {
                "hp": patient.hp,
                "total": patient.total_hp,
                "bleeding": patient.flowing,
                "stanched": patient.stanched,
                "convalescing": bool(patient.convalescence),
                "injuries": [injury.penalty for injury in patient.injuries],
                "treated": [injury.penalty for injury in patient.injuries if injury.treated],
                "lingering": [injury.penalty for injury in patient.injuries if injury.lingers],
                "afflictions": [bout.key for bout in patient.bouts],
                "exhaustion": patient.exhaustion,
                "move": patient.move_rate,
                "can_adventure": patient.can_adventure,
                "rises_in": patient.rises_in,
            }
        )
