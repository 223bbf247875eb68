from functools import partialmethod

from campaign.play.action import actions_of
from health.battleaxe.actions.checks import LONGEST_RUN
from health.battleaxe.models import Chase
from tests.cases import game


class Game(game.Game):
    def join(self, name, height=0, **sheet):
        # The form wants a height, and an inch gives the same grid as none.
        self.gm.do("new_character", name=name, height=f"{height or 1} in", **sheet)

    def pack(self, who, pack):
        """No rule here spends a supply, so one is carried as any other thing."""
        things = {key: count for key, count in pack.items() if count and "_" not in key}
        for name, count in things.items():
            self.gm.do("add_item", who=who, name=name, count=count)
        super().pack(who, {key: count for key, count in pack.items() if key not in things})

    def care(self, slug, fields):
        self.act(slug, {"by": fields["who"]} | fields)

    def act(self, slug, fields):
        if fields.get("hero") and "hero" not in actions_of("battleaxe")[slug].base_fields:
            raise game.StepRefused("the form has no check to spend a hero point on")
        super().act(slug, fields)

    step_hit = partialmethod(act, "hit")
    step_exert = partialmethod(act, "exert")
    step_check = partialmethod(act, "check")
    step_heal = partialmethod(act, "heal")
    step_collapse = partialmethod(act, "collapse")
    step_first_aid = partialmethod(care, "first_aid")
    step_stanch = partialmethod(care, "stanch")
    step_tend = partialmethod(care, "tend")

    def step_fall(self, fields):
        self.act("fall", {"tumble": True} | fields)

    def step_run(self, fields):
        """A run that really outlasted the form's limit would leave dice over, and fail."""
        self.act("run", fields | {"minutes": min(fields.get("minutes", 1), LONGEST_RUN)})

    def step_chase(self, fields):
        posted = {"gap": fields["gap"], "ground": "obstacles" if fields.get("obstacles", True) else "open"}
        for side in ("quarry", "chaser"):
            runner = fields[side] | {"gait": "set"}
            if "who" in runner:
                runner["who"] = self.gm.character(runner["who"])
            posted |= {f"{side}_{name}": value for name, value in runner.items()}
        self.act("chase", posted | {"hero": fields.get("hero")})

    def step_chase_round(self, fields):
        self.act("chase_round", fields or {})

    def read_table(self, party):
        chase = Chase.latest(party)
        return super().read_table(party) | {"gap": chase and chase.gap, "chase": chase and chase.stage}

    def read_character(self, character):
        patient, found = character.patient, super().read_character(character)
        found["pack"].update({item.name: item.count for item in character.items})
        return found | {
            "grid": patient.left,
            "size": list(patient.size),
            "locked": list(patient.locked[:4]),
            "hero_points": patient.hero_points,
        }
