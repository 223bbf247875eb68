from collections.abc import Iterable
from copy import copy
from typing import Any, Self

from django.db import models

from campaign.lines import LineKind, Phrase
from campaign.models import State
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.time.calendar import Season
from campaign.time.clock import DAY, NEVER
from characters.models import Character
from characters.models.character import Carrier
from herbarium.models.herb import Environment, Herb, Kind

WILT_WARNING = DAY
MOST_DOSES = 300

UNKNOWN_POISON = "an unknown poison"
# What a mistaken find is, if it is no herb at all.
WEED = "weed"
# What a dose is. While the players do not know, each has its real value under "true_" and its name.
NATURE = ("herb_id", "name", "kind", "poison", "poison_name", "effect")
NO_NATURE: dict[str, Any] = dict.fromkeys(NATURE, "") | {"herb_id": None}
NO_TRUTH = {f"true_{name}": value for name, value in NO_NATURE.items()}

DOSE = LineKind("dose", "{name:?{name} ({state} {use})|{state} {use}}")
HERB_USE = LineKind("herb_use", "{kind} herb")
ANTITOXIN_USE = LineKind("antitoxin_use", "antitoxin for {poison}")
UNIDENTIFIED = LineKind("unidentified_herb", "unidentified herb ({look})")
A_WEED = LineKind("weed", "useless weed")
DOSE_USED = LineKind("dose_used", "{who}’s {dose} is used.{effect:? {effect}}", rule="D26")
IDENTIFIES = LineKind(
    "identifies", "{who} finds that the {seemed} is really {dose}.", rule="D26", story="found"
)
HERB_NAMED = LineKind(
    "herb_named",
    "{name} enters the Herbarium: {use}, found in {season}.",
    rule="D30",
    recap="the Herbarium gains a new herb, {name}",
)


class Picked(State):
    """One dose of a herb (D26). It copies what it is, so that editing a herb never changes it."""

    herb = models.ForeignKey(Herb, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=80, blank=True)
    kind = models.CharField(max_length=20, choices=Kind, blank=True)
    poison = models.CharField(max_length=80, blank=True)
    poison_name = models.CharField(max_length=80, blank=True)
    # What a special herb does.
    effect = models.CharField(max_length=500, blank=True)
    conserved = models.BooleanField(default=False)
    picked_at = models.BigIntegerField()
    # Rounds spent offstage, and the year's length when picked: a new calendar moves no timer.
    waited = models.BigIntegerField(default=0)
    year_days = models.IntegerField()
    # Where it was found, for naming it later.
    finder = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    area = models.ForeignKey("herbarium.Area", models.SET_NULL, null=True, related_name="+")
    environment = models.ForeignKey(Environment, models.SET_NULL, null=True, related_name="+")
    season = models.CharField(max_length=10, choices=Season, blank=True)
    # All that players know of an unidentified dose, which has no name or kind.
    look = models.CharField(max_length=120, blank=True, default="")
    # The day of the clock on which someone last failed to identify it.
    examined_on = models.BigIntegerField(null=True)
    # For GMs alone, of an unidentified or mistaken dose. Rules go by the columns above.
    true_herb = models.ForeignKey(Herb, models.SET_NULL, null=True, related_name="+")
    true_name = models.CharField(max_length=80, blank=True, default="")
    true_kind = models.CharField(
        max_length=20, choices=[*Kind.choices, (WEED, "Weed")], blank=True, default=""
    )
    true_poison = models.CharField(max_length=80, blank=True, default="")
    true_poison_name = models.CharField(max_length=80, blank=True, default="")
    true_effect = models.CharField(max_length=500, blank=True, default="")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.mention)

    @property
    def mention(self) -> Phrase:
        if self.kind == WEED:
            return A_WEED()
        state = "wilted" if self.wilted else "conserved" if self.conserved else "fresh"
        return DOSE(name=self.name, state=state, use=self.use)

    @property
    def use(self) -> Phrase:
        if self.look:
            return UNIDENTIFIED(look=self.look)
        if self.kind != Kind.ANTITOXIN:
            return HERB_USE(kind=self.kind)
        # Where the ruleset has no poisons, the key is the name as it was typed, and no secret.
        if self.poison == self.poison_name:
            return ANTITOXIN_USE(poison=self.poison_name)
        poison = self.party.secret(self.poison_name, UNKNOWN_POISON, f"affliction:{self.poison}")
        return ANTITOXIN_USE(poison=poison)

    def foreseen(self) -> dict[str, Any]:
        return NO_TRUTH if self.true_kind else {}

    @property
    def is_mistaken(self) -> bool:
        return bool(self.true_kind and not self.look)

    @property
    def truth(self) -> dict[str, Any]:
        return {name: vars(self)[f"true_{name}"] for name in NATURE}

    @property
    def really(self) -> Phrase | None:
        """For GMs alone: what it will turn out to be."""
        if not self.true_kind:
            return None
        double = copy(self)
        setattr(double, self.parent, getattr(self, self.parent))
        vars(double).update(self.truth, look="")
        return double.mention

    def disguise(self, look: str) -> None:
        self.mistake_for({name: vars(self)[name] for name in NATURE})
        self._become(NO_NATURE | {"look": look})

    def mistake_for(self, nature: dict[str, Any]) -> None:
        """It goes on passing for what it seemed, and is really this."""
        self._become({f"true_{name}": value for name, value in (NO_NATURE | nature).items()})

    def find_out(self) -> None:
        self._become(self.truth | NO_TRUTH | {"look": ""})

    def _become(self, columns: dict[str, Any]) -> None:
        # Setting a link's id also forgets the row that it pointed to.
        for name, value in columns.items():
            setattr(self, name, value)

    @property
    def wilts_in(self) -> int:
        campaign = self.party.campaign
        if not self.conserved:
            days: int = campaign.rule("fresh_days")
        elif campaign.rule("conserved_last_a_year"):
            days = self.year_days
        else:
            return NEVER
        return self.picked_at + self.waited + days * DAY - campaign.clock

    @property
    def wilted(self) -> bool:
        return self.wilts_in <= 0

    @property
    def keeps(self) -> bool:
        return self.wilts_in == NEVER

    @property
    def wilts_soon(self) -> bool:
        return 0 < self.wilts_in <= WILT_WARNING

    @property
    def can_be_named(self) -> bool:
        return not self.name and self.environment_id is not None

    @property
    def is_new_find(self) -> bool:
        return self.can_be_named and self.party.now - self.picked_at < DAY

    @property
    def likeness(self) -> tuple:
        """Doses that share this are shown, handed over and dropped as one bundle."""
        age = 0 if self.wilted or self.keeps else self.wilts_in
        seems = self.herb_id, self.name, self.kind, self.poison, self.effect, self.look
        return (
            *seems,
            self.wilted,
            self.conserved and not self.wilted,
            self.can_be_named and self.area_id,
            age,
        )

    @property
    def pack(self) -> list[Any]:
        raise NotImplementedError

    @property
    def bundle(self) -> list[Self]:
        return [dose for dose in self.pack if dose.likeness == self.likeness]

    def some(self, count: int) -> list[Self]:
        if count > len(bundle := self.bundle):
            raise Refusal(f"{getattr(self, 'character', 'The party')} has only {len(bundle)}.", "count")
        return bundle[:count]

    def spend(self) -> None:
        self.pack.remove(self)

    def hand(self, to: Character | Party | None, count: int) -> None:
        """Some of this one's bundle: to a character, to the party's pack, or away."""
        for dose in self.some(count):
            dose.spend()
            facts = {field.attname: getattr(dose, field.attname) for field in Picked._meta.fields}
            if isinstance(to, Party):
                SharedDose.put(to, **facts)
            elif isinstance(dose, Dose) and to:
                dose.character = to
                dose._stow()
            elif to:
                Dose(character=to, **facts)._stow()

    def _stow(self) -> None:
        if len(self.pack) >= MOST_DOSES:
            raise Refusal(f"A pack holds at most {MOST_DOSES} doses.", "count")
        self.pack.append(self)


class SharedDose(Picked):
    """In the party's pack."""

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")

    @property
    def pack(self) -> list["SharedDose"]:
        return self.party.all(SharedDose)

    @staticmethod
    def put(party: Party, **facts: object) -> "SharedDose":
        """It is picked now, unless the facts say when."""
        now = {"picked_at": party.now, "year_days": party.campaign.calendar.year_days}
        dose = SharedDose(campaign=party.campaign, **now | facts)
        dose.party = party
        dose._stow()
        return dose


class Dose(Picked):
    """In a character's pack."""

    parent, kept_in = "character", "doses"

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    @property
    def pack(self) -> list["Dose"]:
        return self.character.doses

    @staticmethod
    def pick(character: Character, **fields: object) -> "Dose":
        campaign = character.campaign
        dose = Dose(character=character, picked_at=campaign.clock, year_days=campaign.calendar.year_days)
        for name, value in fields.items():
            setattr(dose, name, value)
        dose._stow()
        return dose

    @staticmethod
    def usable(
        packs: Iterable[Carrier], kind: str, *, conserved: bool | None = None, poison: str = ""
    ) -> list[Picked]:
        """In the order of use: pack by pack (T10), and in each the oldest fresh dose first (D26)."""
        found: list[Picked] = []
        for pack in packs:
            doses = [
                dose
                for dose in pack.doses
                if (dose.kind, dose.poison) == (kind, poison)
                and conserved in (None, dose.conserved)
                and not dose.wilted
            ]
            found += sorted(doses, key=lambda dose: (dose.conserved, dose.picked_at + dose.waited))
        return found

    def use_special(self) -> None:
        if self.kind != Kind.SPECIAL or self.wilted:
            raise Refusal(f"A {self} has no special effect.")
        self.spend()
        self.character.tell(DOSE_USED, dose=self, effect=self.effect)

    def name_herb(self, name: str, story: str = "found") -> Herb:
        """D30: enter this find in the Herbarium, with the place and season in which it was picked."""
        if self.name:
            raise Refusal(f"This herb is already called {self.name}.")
        herb = Herb(
            name=name, kind=self.kind, poison=self.poison, season=self.season, found_at=self.picked_at
        )
        herb.environment_id, herb.found_in_id = self.environment_id, self.area_id
        herb.found_by_id = self.finder_id
        self.herb, self.name = self.party.add(herb), name
        self.party.log.tell(HERB_NAMED, name=name, use=self.use, season=self.season, story=story)
        return herb


def bundles(doses: Iterable[Picked]) -> list[tuple[Picked, int]]:
    """One dose of each bundle, with the bundle's size."""
    found: dict[tuple, list[Picked]] = {}
    for dose in doses:
        found.setdefault(dose.likeness, []).append(dose)
    return [(bundle[0], len(bundle)) for bundle in found.values()]
