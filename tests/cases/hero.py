"""The steps that make and raise a Darkmaster hero."""

from health.darkmaster.hero.actions.making import BACKGROUNDS, COMBAT, LORE_RANKS
from health.darkmaster.hero.choices import SPECIALS
from health.darkmaster.hero.figures import SKILLS, SKILLS_AND_LORES, STATS, skill_key
from tests.cases.game import StepRefused


def bought(fields):
    ranks = {f"buy_{skill_key(name)}": count for name, count in fields.get("buy", {}).items()}
    return ranks | {"mp": fields.get("mp")}


def in_turn(names, values):
    if len(values) > len(names):
        raise StepRefused("the form has no field for so many")
    return dict(zip(names, values, strict=False))


class HeroSteps:
    def join_finished(self, name, body, healer=0, nature=0, tsr=0, move=15, skills=None, **sheet):
        """Skills and saves are given as totals, not by their parts."""
        self.gm.do("new_character", name=name, body=body, tsr=tsr, xp=10)
        who = self.gm.character(name)
        figures = {key: sheet[key] for key in ("swiftness", "level", "drive") if key in sheet}
        figures |= {"base_move": move, "mp_bonus": sheet.get("mp", 0)}
        # A save that is sent as new beside the level stands as typed.
        self.gm.edit("edit_sheet", who=who, wsr_bonus=0, **figures, **{"initial-tsr_bonus": ""})
        bonuses = dict.fromkeys(SKILLS.keys() - {"body"}, 0) | {"healer": healer, "nature": nature}
        bonuses |= {skill_key(skill): bonus for skill, bonus in (skills or {}).items()}
        self.gm.do("edit_skills", who=who, **{f"{key}_bonus": bonus for key, bonus in bonuses.items()})

    def step_make(self, fields):
        form = {key: fields.get(key) for key in ("kin", "culture", "vocation", "dice")} | bought(fields)
        form |= in_turn(STATS, fields["stats"]) if fields.get("stats") else {"rolled": True}
        form |= in_turn(COMBAT, [skill_key(name) for name in fields.get("combat", [])])
        lores = [skill_key(name) for name, ranks in fields.get("lores", {}).items() for _ in range(ranks)]
        ranks, special = fields.get("ranks", {}), fields.get("special", {})
        for names, name in zip(BACKGROUNDS, ranks | special, strict=False):
            key = name if name in SPECIALS else skill_key(name)
            form |= in_turn(names, ["", key, ranks.get(name), special.get(name)])
        self.act("make_hero", form | in_turn(LORE_RANKS, lores) | {"name": fields["who"]})

    def step_level(self, fields):
        self.act("level_up", {"who": fields["who"]} | bought(fields))

    def step_award(self, fields):
        self.act("award", fields)

    def read_hero(self, patient):
        skills = {name: patient.skill(key).bonus for key, (name, _) in SKILLS_AND_LORES.items()}
        return {
            "stats": [getattr(patient, stat) for stat in STATS],
            "skills": skills | {"Body": patient.body},
            "saves": [save.bonus for save in patient.saves],
            **{name: getattr(patient, name) for name in ("wealth", "level", "xp", "drive")},
        }
