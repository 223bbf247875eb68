"""Making a hero and raising one (H1-H4), and the whole of their Magic Points (H10)."""

from django.db import models

from campaign.forms.bounds import bounds_of, within
from campaign.lines import LineKind
from campaign.refusal import Refusal
from campaign.words import figure, titled
from health.darkmaster.hero.choices import SPECIALS, Background, HeroChoices
from health.darkmaster.hero.development import STARTING_XP, Development, xp_for
from health.darkmaster.hero.figures import CATEGORIES, LORES, SKILLS, STATS
from health.darkmaster.hero.models.sheet import MOST_DRIVE, MOST_FIGURE, MOST_LEVEL, Skill
from health.darkmaster.hero.models.vitals import Vitals
from health.darkmaster.hero.origins import KINS, VOCATIONS, Vocation, spelled_as_in

MOST_STARTING_WEALTH = 4
LONGEST_BACKGROUNDS = 3000

GAIN = LineKind("darkmaster.level_gain", "{name} {was:figure} → {now:figure}{ranks:? ({ranks:count rank})}")
LEVEL = LineKind(
    "darkmaster.level_taken",
    "{who} reaches level {level}.",
    "{gains:join ; }",
    rule="H4",
    tone="good",
    story="level",
)
XP = LineKind(
    "darkmaster.xp_gained",
    "{who} gains {xp} XP{level:?, and can take level {level}}.",
    "{was} + {xp} = {now} XP",
    rule="H4",
)


class Growth(Vitals):
    wealth = models.IntegerField(default=0, validators=within(0, 100))
    backgrounds = models.TextField(blank=True, default="", max_length=LONGEST_BACKGROUNDS)
    large = models.BooleanField(default=False)
    # F5: the steps by which a Critical Strike's severity falls.
    milder_criticals = models.IntegerField(default=0, validators=within(0, 5))
    mp_per_level = models.IntegerField(default=0, validators=within(0, 100))
    mp_stat = models.CharField(max_length=10, blank=True, default="", choices=titled(STATS))
    mp_kin = models.IntegerField(default=0, validators=within(-MOST_FIGURE, MOST_FIGURE))
    mp_bought = models.IntegerField(default=0, validators=within(0, MOST_FIGURE))
    mp_special = models.IntegerField(default=0, validators=within(-MOST_FIGURE, MOST_FIGURE))
    mp_bonus = models.IntegerField(null=True, validators=within(0, MOST_FIGURE))
    # The keys of the skills that the sheet opens on.
    favourites = models.JSONField(default=list)

    class Meta:
        abstract = True

    @property
    def magic_points(self) -> Skill:
        if self.mp_bonus is not None:
            return Skill("mp", "Magic Points", [("Finished figure", self.mp_bonus)])
        parts = [(f"Vocation ({self.mp_per_level} × level {self.level})", self.mp_per_level * self.level)]
        if self.mp_stat:
            tens = max(0, getattr(self, self.mp_stat)) // 10
            parts.append((f"{self.mp_stat.title()} ({tens} × level {self.level})", tens * self.level))
        parts += [("Kin", self.mp_kin), ("Bought", self.mp_bought), ("Special", self.mp_special)]
        if (whole := sum(value for _, value in parts)) < 0:
            parts.append(("Never below 0", -whole))
        return Skill("mp", "Magic Points", [part for part in parts if part[1]])

    @property
    def favourite_skills(self) -> list[Skill]:
        return [self.skill(key) for key in self.skill_keys if key in self.favourites]

    @property
    def skills_by_category(self) -> list[tuple[str, list[Skill]]]:
        skills = {skill.key: skill for skill in self.all_skills}
        groups = {name.title(): keys for name, keys in CATEGORIES.items() if len(keys) > 1}
        groups |= {"Body and Armor": ["body", "armor"], "Your own": self.own_skill_keys}
        found = [(name, [skills[key] for key in keys if key in skills]) for name, keys in groups.items()]
        return [group for group in found if group[1]]

    @property
    def free_skill_key(self) -> str:
        return f"own{max((int(key[3:]) for key in self.own_skill_keys), default=0) + 1}"

    @property
    def known_vocation(self) -> Vocation | None:
        return VOCATIONS.get(spelled_as_in(VOCATIONS, self.vocation))

    def take_after(self, name: str) -> None:
        """Fill in a kin's HP and traits, which the player can then change."""
        if kin := KINS.get(name):
            self.set_skill("body", kin=kin.hp)
            for field, value in kin.traits._asdict().items():
                setattr(self, field, value)

    def take_kin_bonuses(self) -> None:
        if kin := KINS.get(self.kin):
            self.mp_kin = kin.mp
            for key in SKILLS.keys() - {"body"}:
                self.set_skill(key, kin=kin.skills.get(key))

    def take_vocation_bonuses(self) -> None:
        """All but the combat bonuses, which are the player's to place."""
        if vocation := self.known_vocation:
            self.mp_per_level, self.mp_stat = vocation.mp, vocation.mp_stat
            self.spell_bonus = vocation.spell_bonus
            for key in SKILLS.keys() - CATEGORIES["combat"]:
                self.set_skill(key, vocation=vocation.skills.get(key))

    def gain_ranks(self, key: str, ranks: int) -> None:
        if ranks:
            self.set_ranks(key, self.skills.get(key, {}).get("ranks", 0) + ranks)

    def add_background(self, background: Background) -> None:
        key, special = background.key, background.special
        self.backgrounds = f"{self.backgrounds}\n{background}".strip()
        if key in SPECIALS:
            field = SPECIALS[key][1]
            setattr(self, field, getattr(self, field) + special)
        elif key:
            self.gain_ranks(key, background.ranks)
            self.set_skill(key, special=self.skills.get(key, {}).get("special", 0) + special or None)

    def develop(self, development: Development) -> None:
        for key, ranks in development.ranks.items():
            self.gain_ranks(key, ranks)
        self.mp_bought += development.mp
        if self.mp_bonus is not None:
            self.mp_bonus += development.mp

    def fill_in(self, choices: HeroChoices) -> None:
        """Give a blank sheet what has been chosen so far, allowed or not."""
        kin, culture, vocation = choices.kin, choices.culture, choices.vocation
        self.xp = STARTING_XP
        self.wealth = min(MOST_STARTING_WEALTH, sum(one.wealth for one in (kin, culture) if one))
        for stat, value in zip(STATS, choices.stats, strict=True):
            setattr(self, stat, value + (kin.stats[stat] if kin else 0))
        if kin:
            self.kin, self.backgrounds = kin.name, kin.note
            self.take_after(kin.name)
            self.take_kin_bonuses()
        if culture:
            self.culture = culture.name
            for key, ranks in [*culture.ranks.items(), *((lore, 1) for lore in choices.lores)]:
                self.gain_ranks(key, ranks)
        if vocation:
            self.vocation = vocation.name
            self.take_vocation_bonuses()
            for key, bonus in zip(choices.combat, vocation.combat_bonuses, strict=False):
                self.set_skill(key, vocation=bonus)
        for background in choices.backgrounds:
            self.add_background(background)
        self.develop(choices.development)

    def make(self, choices: HeroChoices) -> None:
        choices.require_stats()
        choices.require_talents()
        choices.require_development()
        self.fill_in(choices)
        self.require_body()
        # Attacks and spells have panels of their own.
        plain = {"body", "armor", "perception", *CATEGORIES["combat"], *LORES}
        best = sorted((one for one in self.all_skills if one.key not in plain), key=lambda one: -one.bonus)
        self.favourites = ["perception", *(skill.key for skill in best[:3])]

    def require_body(self) -> None:
        if self.body < 1:
            raise Refusal(f"That would make Body {figure(self.body)}. It must be at least 1.")

    @property
    def next_level_xp(self) -> int:
        return xp_for(self.level + 1)

    @property
    def can_level_up(self) -> bool:
        return self.xp >= self.next_level_xp and self.level < MOST_LEVEL

    @property
    def development_points(self) -> dict[str, int]:
        return vocation.points if (vocation := self.known_vocation) else {}

    def require_next_level(self) -> None:
        self.character.require_alive()
        if self.xp < self.next_level_xp:
            raise Refusal(f"Level {self.level + 1} needs {self.next_level_xp} XP, and {self} has {self.xp}.")
        if not self.can_level_up:
            raise Refusal(f"The sheet holds no level above {self.level}.")

    def level_up(self, development: Development) -> None:
        self.require_next_level()
        development.require_affordable()
        hp, total_hp = self.hp, self.total_hp
        keys = [key for key, ranks in development.ranks.items() if ranks]
        before = [*map(self.skill, keys), *self.saves, self.magic_points]
        self.set_level(self.level + 1)
        self.develop(development)
        after = [*map(self.skill, keys), *self.saves, self.magic_points]
        gains = [
            GAIN(name=new.name, was=old.bonus, now=new.bonus, ranks=development.ranks.get(new.key, 0))
            for old, new in zip(before, after, strict=True)
            if old.bonus != new.bonus or new.key in keys
        ]
        self.tell(LEVEL, level=self.level, gains=gains)
        if self.total_hp != total_hp:
            self.body_changed(hp)

    def gain_xp(self, xp: int) -> None:
        self.character.require_alive()
        if self.xp + xp > bounds_of(type(self), "xp")[1]:
            raise Refusal(f"That is more XP than {self}’s sheet can hold.")
        self.xp += xp
        self.tell(XP, xp=xp, was=self.xp - xp, now=self.xp, level=self.can_level_up and self.level + 1)

    def gain_drive(self, points: int) -> None:
        self.character.require_alive()
        if self.drive == MOST_DRIVE:
            raise Refusal(f"{self} already has {MOST_DRIVE} Drive, which is the most.", "drive")
        self.change_drive(min(points, MOST_DRIVE - self.drive))
