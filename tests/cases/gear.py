"""Darkmaster's steps for gear, Drive and magic."""

from functools import partialmethod

from campaign.dice.rerolls import Payment
from campaign.models import Line
from health.darkmaster.hero.figures import skill_key
from health.darkmaster.hero.models.sheet import limb
from tests.cases import game
from tests.cases.game import NO_SUCH_ROW, StepRefused
from tests.seat import complaints


class GearSteps(game.Game):
    # What the latest action asked for after its roll, should the roll allow it.
    asked = None, None

    def equip(self, name, weapon=None, armor=(), load=None):
        who = self.gm.character(name)
        for slug, field, value in (
            ("wield", "weapon", weapon),
            ("wear", "armor", armor),
            ("load", "load", load),
        ):
            if value:
                self.gm.do(slug, who=who, **{field: value})

    def choose(self, choice, dice=()):
        """Take up an offer of the latest action. `dice` are the faces that it must add."""
        kept = Payment.read(choice).at if Payment.read(choice) else len(self.event.faces)
        response = self.gm.choose(self.event, choice, dice=" ".join(map(str, dice)))
        if response.status_code != 302:
            raise StepRefused(complaints(response))
        self.event = self.gm.latest
        if not self.trying:
            assert [face[2] for face in self.event.faces[kept:]] == list(dice), "the step rolled other dice"

    def choose_if_offered(self, choice, dice=()):
        self.asked = self.event, choice
        if choice in [offer[0] for offer in self.event.offers]:
            self.choose(choice, dice)
        else:
            assert not dice, "the step rolled fewer dice than it lists"

    step_wear = partialmethod(game.Game.act, "wear")
    step_wield = partialmethod(game.Game.act, "wield")
    step_load = partialmethod(game.Game.act, "load")

    def step_drive(self, fields):
        self.act("spend_drive", {"who": fields["who"], "on": fields.get("boost", "ignore")})

    def step_skill_roll(self, fields):
        self.act("roll", fields | {"who": fields["by"], "skill": skill_key(fields["skill"]), "difficulty": 0})

    def step_reroll(self, fields):
        """An offer does not say who pays for it, so the roll's own line does."""
        kind = "critical" if fields.get("critical") else "roll"
        offers = [offer[0] for offer in self.event.offers] if self.event else []
        choice = next((one for one in offers if one.startswith(f"again:{kind}")), None)
        rolls = Line.objects.filter(event=self.event).exclude(total=None)
        if (
            not choice
            or fields["who"] != (rolls.first().character if kind == "critical" else rolls.last().actor).name
        ):
            raise StepRefused("no such roll is offered to them")
        self.choose(choice, fields.get("dice", ()))
        if self.asked[0] == self.event:
            self.choose_if_offered(self.asked[1])

    def step_spell(self, fields):
        fields = fields | {"lore": skill_key(fields["lore"])}
        if "table" in fields:
            fields |= {"effect": "bolt", "highest": fields["max"]}
        elif fields.get("effect") == "stun":
            fields |= {"effect": "timed", "condition": "stunned"}
        self.act("spell", fields)

    def step_cast(self, fields):
        spells = self.gm.patient(fields.get("by", fields["who"])).spells
        spell = next((one for one in spells if one.name == fields["spell"]), NO_SUCH_ROW)
        dice, later = fields.get("dice", []), []
        if dice and fields.get("grant"):
            # The GM grants an effect after the roll, so its dice are thrown only then.
            faces = iter(dice)
            check = spell.check_for([("modifier", fields.get("modifier", 0))])
            if check.judge(check.cup.throw(lambda sides: next(faces))).band.key == "partial":
                later = list(faces)
        self.act("cast", self.aimed(fields) | {"spell": spell, "dice": dice[: len(dice) - len(later)]})
        if fields.get("grant"):
            self.choose_if_offered("grant", later)

    def aimed(self, fields):
        """With the rows that `injury` and `of` name."""
        patient, fields = self.gm.patient(fields["who"]), dict(fields)
        if "injury" in fields:
            fields["injury"] = dict(enumerate(patient.injuries, 1)).get(fields["injury"], NO_SUCH_ROW)
        if "of" in fields:
            fields["bout"] = next((b for b in patient.bouts if b.key == fields["of"]), NO_SUCH_ROW)
        return fields

    def read_table(self, party):
        told = (
            Line.objects.filter(event=self.event, kind="darkmaster.spell_save").first()
            if self.event
            else None
        )
        return super().read_table(party) | {
            "scene": party.campaign.scene,
            "spell_save": told and told.values["save"],
        }

    def read_character(self, character):
        patient = character.patient
        return super().read_character(character) | {
            "mp": patient.mp,
            "path": patient.path,
            "weapon": patient.weapon and patient.weapon.name,
            "defense": [patient.defense.bonus, patient.ranged_defense.bonus],
            "lost": [part for part in patient.lost if limb(part) == part or limb(part) not in patient.lost],
        }
