"""The sheet (D5), lost parts (D20), and the rolls that a character makes from them."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.db import models

from campaign.dice import Check, Dice, Roll
from campaign.forms.bounds import within
from campaign.lines import Keyed, LineKind, Secret
from campaign.refusal import Refusal
from campaign.words import Parts, figure, total
from health import models as health
from health.darkmaster.hero.figures import LORES, SKILLS, SKILLS_AND_LORES, STATS, stepped
from health.darkmaster.rolls import save_check, skill_check

SKILL_PARTS = ("ranks", "vocation", "kin", "item", "special")
SAVES = {"tsr": ("Toughness Save", "fortitude"), "wsr": ("Willpower Save", "wisdom")}
MOST_DRIVE, MOST_LEVEL, MOST_BONUS, MOST_MOVE, MOST_BODY = 5, 100, 500, 1000, 5000
# Well beyond what play reaches, and small enough that no forecast runs on for ever.
MOST_FIGURE = 10_000
LONGEST_SKILL = 40
BODY_PARTS = {
    f"{side}_{part}": f"{side} {part}"
    for part in ("eye", "hand", "arm", "foot", "leg")
    for side in ("left", "right")
}
LIMB_OF = {"hand": "arm", "foot": "leg"}
# What a lost part costs 20 on, and what else follows.
HANDICAPS = {
    "eye": ("ranged attacks and seeing", ""),
    "arm": ("whatever needs both hands", "No two-handed weapons."),
    "leg": ("Movement Actions", "Half Move Rate, and no Swiftness in Defense."),
}
MOVEMENT_SKILLS = ("athletics", "acrobatics", "stealth", "ride", "wandering", "armor")

FINISHED_MOVES = LineKind(
    "darkmaster.finished_moves", "{who}’s finished {name}: {was:figure} → {now:figure}.", rule="D5"
)
DRIVE = LineKind("darkmaster.drive", "{who}’s Drive: {was} → {now}.")
SKILL_ROLL = LineKind("darkmaster.skill_roll", "{who}’s {skill} Roll")
SAVE = LineKind("darkmaster.save", "{who}’s {against:?save against {against}|{save}}")
LOSES_PART = LineKind(
    "darkmaster.loses_part", "{who} loses the {part}.", tone="bad", story="fell", rule="D20", plain=True
)
PART_RESTORED = LineKind(
    "darkmaster.part_restored", "{who}’s {part} is restored.", tone="good", rule="T12", plain=True
)


class Skill(NamedTuple):
    key: str
    name: str
    parts: Parts

    @property
    def bonus(self) -> int:
        return total(self.parts)


def limb(part: str) -> str:
    """The limb that a part belongs to: the left arm, for the left hand."""
    side, name = part.split("_")
    return f"{side}_{LIMB_OF.get(name, name)}"


class Sheet(health.Patient):
    kin = models.CharField(max_length=40, blank=True)
    culture = models.CharField(max_length=40, blank=True)
    vocation = models.CharField(max_length=40, blank=True)
    level = models.IntegerField(default=1, validators=within(0, MOST_LEVEL))
    xp = models.IntegerField(default=0, validators=within(0, 999_999_999))
    brawn = models.IntegerField(default=0, validators=within(-MOST_FIGURE, MOST_FIGURE))
    swiftness = models.IntegerField(default=0, validators=within(-MOST_FIGURE, MOST_FIGURE))
    fortitude = models.IntegerField(default=0, validators=within(-MOST_FIGURE, MOST_FIGURE))
    wits = models.IntegerField(default=0, validators=within(-MOST_FIGURE, MOST_FIGURE))
    wisdom = models.IntegerField(default=0, validators=within(-MOST_FIGURE, MOST_FIGURE))
    bearing = models.IntegerField(default=0, validators=within(-MOST_FIGURE, MOST_FIGURE))
    # By key, whichever of SKILL_PARTS are filled in, or a finished "bonus". A skill of the
    # character's own is keyed "own" and a number, and also has a "name" and a "stat".
    skills = models.JSONField(default=dict)
    # The vocation's bonus to every Spell Lore.
    spell_bonus = models.IntegerField(default=0, validators=within(-MOST_BONUS, MOST_BONUS))
    body_cap = models.IntegerField(null=True, validators=within(1, MOST_BODY))
    tsr_kin = models.IntegerField(default=0, validators=within(-MOST_BONUS, MOST_BONUS))
    tsr_special = models.IntegerField(default=0, validators=within(-MOST_FIGURE, MOST_FIGURE))
    tsr_bonus = models.IntegerField(null=True, validators=within(-MOST_BONUS, MOST_BONUS))
    wsr_kin = models.IntegerField(default=0, validators=within(-MOST_BONUS, MOST_BONUS))
    wsr_special = models.IntegerField(default=0, validators=within(-MOST_FIGURE, MOST_FIGURE))
    wsr_bonus = models.IntegerField(null=True, validators=within(-MOST_BONUS, MOST_BONUS))
    armor_limit = models.IntegerField(null=True, validators=within(0, 500))
    defense_extra = models.IntegerField(default=0, validators=within(-MOST_FIGURE, MOST_FIGURE))
    base_move = models.IntegerField(default=15, validators=within(0, MOST_MOVE))
    sleep_hours = models.IntegerField(default=8, validators=within(1, 24))
    disease_immune = models.BooleanField(default=False)
    disease_bonus = models.IntegerField(default=0, validators=within(-MOST_BONUS, MOST_BONUS))
    drive = models.IntegerField(default=1, validators=within(0, MOST_DRIVE))
    nature = models.CharField(max_length=300, blank=True)
    allegiance = models.CharField(max_length=300, blank=True)
    motivation = models.CharField(max_length=300, blank=True)
    lost = models.JSONField(default=list)

    class Meta:
        abstract = True

    @property
    def stats(self) -> Parts:
        return [(stat.title(), getattr(self, stat)) for stat in STATS]

    @property
    def passions(self) -> list[tuple[str, str]]:
        written = {"Nature": self.nature, "Allegiance": self.allegiance, "Motivation": self.motivation}
        return [(name, text) for name, text in written.items() if text]

    @property
    def own_skill_keys(self) -> list[str]:
        return sorted(
            (key for key in self.skills if key not in SKILLS_AND_LORES), key=lambda key: int(key[3:])
        )

    def skill(self, key: str) -> Skill:
        entry = self.skills.get(key, {})
        name, stat = SKILLS_AND_LORES.get(key) or (entry["name"], entry.get("stat", ""))
        if "bonus" in entry:
            return Skill(key, name, [("Finished bonus", entry["bonus"])])
        parts = [(stat.title(), getattr(self, stat))] if stat else []
        parts.append((f"Ranks ({entry.get('ranks', 0)})", stepped(entry.get("ranks", 0))))
        parts += [(part.title(), entry[part]) for part in SKILL_PARTS[1:] if part in entry]
        if key in LORES and "vocation" not in entry and self.spell_bonus:
            parts.append(("Vocation", self.spell_bonus))
        if key == "body" and self.body_cap is not None and total(parts) > self.body_cap:
            parts.append(("Kin’s cap", self.body_cap - total(parts)))
        return Skill(key, name, parts)

    @property
    def skill_keys(self) -> list[str]:
        """Of the Lores, only those that the character has begun."""
        return [*SKILLS, *(key for key in LORES if key in self.skills), *self.own_skill_keys]

    @property
    def all_skills(self) -> list[Skill]:
        return [self.skill(key) for key in self.skill_keys]

    def set_skill(self, key: str, **figures: Any) -> None:
        """A figure of None is cleared."""
        entry = {name: v for name, v in (self.skills.get(key, {}) | figures).items() if v not in (None, "")}
        self.skills = {k: kept for k, kept in (self.skills | {key: entry}).items() if kept}

    def set_ranks(self, key: str, ranks: int | None) -> None:
        """A finished bonus moves by what the change is worth, whatever the kin's cap."""
        entry = self.skills.get(key, {})
        self.set_skill(key, ranks=ranks)
        if "bonus" in entry:
            worth = stepped(ranks or 0) - stepped(entry.get("ranks", 0))
            self.set_skill(key, bonus=self._moved(self.skill(key).name, entry["bonus"], worth, MOST_BODY))

    def set_level(self, level: int) -> None:
        worth, self.level = stepped(level) - stepped(self.level), level
        for key, (name, _) in SAVES.items():
            if (finished := getattr(self, f"{key}_bonus")) is not None:
                setattr(self, f"{key}_bonus", self._moved(name, finished, worth, MOST_BONUS))

    def _moved(self, name: str, finished: int, by: int, most: int) -> int:
        if not -MOST_BONUS <= finished + by <= most:
            raise Refusal(f"That would make {name} {figure(finished + by)}, which the sheet cannot hold.")
        if by:
            self.tell(FINISHED_MOVES, name=name, was=finished, now=finished + by)
        return finished + by

    def save_bonus(self, key: str) -> Skill:
        name, stat = SAVES[key]
        if (finished := getattr(self, f"{key}_bonus")) is not None:
            return Skill(key, name, [("Finished bonus", finished)])
        parts = [(stat.title(), getattr(self, stat)), ("Level", stepped(self.level))]
        return Skill(
            key, name, parts + [(p.title(), getattr(self, f"{key}_{p}")) for p in ("kin", "special")]
        )

    @property
    def saves(self) -> list[Skill]:
        return [self.save_bonus(key) for key in SAVES]

    def change_drive(self, by: int) -> None:
        if not 0 <= self.drive + by <= MOST_DRIVE:
            raise Refusal(f"Drive runs from 0 to {MOST_DRIVE}, and {self} has {self.drive}.")
        self.tell(DRIVE, was=self.drive, now=self.drive + by)
        self.drive += by

    def skill_check(self, key: str, extras: Parts) -> Check:
        skill = self.skill(key)
        parts = [(skill.name, skill.bonus), *extras, *self.penalty_parts]
        return skill_check(SKILL_ROLL(who=self, skill=Keyed.of(key, skill.name)), parts)

    def roll_bonus(self, key: str) -> int:
        """What a plain roll of that skill would add now, with every penalty."""
        return total(self.skill_check(key, []).parts)

    def search_check(self, modifiers: Parts, modifier: int) -> Check:
        return self.skill_check("nature", [*modifiers, ("modifier", modifier)])

    def make_save(
        self, key: str, level: int, extras: Parts, dice: Dice, against: Secret | None = None
    ) -> Roll:
        """D3. Penalties do not apply."""
        save = self.save_bonus(key)
        label = SAVE(who=self, save=Keyed.of(key, save.name), against=against)
        wins_ties = self.party.campaign.rule("saves_win_ties")
        check = save_check(label, [(key.upper(), save.bonus), *extras], level, wins_ties)
        if against:
            check = check._replace(goal=replace(against, value=check.goal, cover=""))
        return self.character.roll(check, dice, "D3")

    def has_lost(self, kind: str) -> bool:
        return bool(self.lost) and any(limb(part).endswith(kind) for part in self.lost)

    @property
    def is_lame(self) -> bool:
        return self.has_lost("leg")

    @property
    def can_adventure(self) -> bool:
        gone = {limb(part) for part in self.lost}
        eyes = sum(part.endswith("eye") for part in gone)
        return eyes < 2 and len(gone) - eyes < 2

    @property
    def losses(self) -> list[tuple[str, str, str]]:
        """Each lost part's key and name, and what follows from it."""
        follows = {kind: f"−20 to {what}. {more}".strip() for kind, (what, more) in HANDICAPS.items()}
        return [(part, BODY_PARTS[part], follows[limb(part).split("_")[1]]) for part in self.lost]

    def handicaps(self, skill: str) -> list[str]:
        """The kinds of loss that may bear on a skill. The table says whether they do."""
        bears = {
            "eye": skill in ("ranged", "perception") or skill not in SKILLS,
            "arm": True,
            "leg": skill in MOVEMENT_SKILLS or skill not in SKILLS,
        }
        return [kind for kind in HANDICAPS if bears[kind] and self.has_lost(kind)]

    def lose(self, part: str) -> None:
        if part in self.lost or limb(part) in self.lost:
            raise Refusal(f"{self} has already lost that.", "part")
        self.lost = [*self.lost, part]
        self.tell(LOSES_PART, part=BODY_PARTS[part])

    def restore(self, part: str) -> None:
        if part not in self.lost:
            raise Refusal(f"{self} has not lost that.", "part")
        self.lost = [other for other in self.lost if other != part]
        self.tell(PART_RESTORED, part=BODY_PARTS[part])
