"""Finding and spending what treatment needs (T10)."""

from collections.abc import Iterable
from typing import NamedTuple

from campaign.lines import LineKind
from campaign.refusal import Refusal
from campaign.words import listing
from characters.models import Character
from health.road.food import RATION, RATION_NAMES
from herbarium.models import Dose

SUPPLIES = {
    "bandage": "Bandage",
    "tourniquet": "Tourniquet",
    "kit": "Healer’s Kit use",
    "salve": "Healing Salve",
    "cordial": "Reviving Cordial draught",
    "antidote": "Antidote",
    RATION: "Ration",
}
KIT_USES = 3
OTHER_NAMES = {
    **RATION_NAMES,
    **{f"{whose} kit": ("kit", KIT_USES) for whose in ("healer’s", "healer", "healing", "first aid")},
    "kit use": ("kit", 1),
    "kit": ("kit", KIT_USES),
    "cordial": ("cordial", 2),
    "reviving cordial": ("cordial", 2),
    "cordial draught": ("cordial", 1),
}

SPENT = LineKind("darkmaster.spent", "1 × {thing} from {who}’s pack: {left} left.", rule="T10")


class Remedy(NamedTuple):
    """A supply's key, or a kind of herb with what else its dose must be."""

    key: str
    conserved: bool | None = None
    poison: str = ""

    def __str__(self) -> str:
        if self.key in SUPPLIES:
            return SUPPLIES[self.key]
        state = {None: "", True: "conserved ", False: "fresh "}[self.conserved]
        return f"{state}{self.key}{'' if self.poison else ' herb'}".capitalize()

    def count(self, *packs: Character) -> int:
        if self.key in SUPPLIES:
            return sum(one.carries(self.key) for one in {id(one): one for one in packs}.values())
        return len(self._doses(packs))

    def require(self, healer: Character, patient: Character, count: int = 1) -> None:
        if (carried := self.count(healer, patient)) < count:
            whose = f"{healer}’s pack" if healer is patient else f"the packs of {healer} and {patient}"
            found = f"only {carried}" if carried else "none"
            raise Refusal(f"This needs {count} × {self}, and there is {found} in {whose}.", "with")

    def spend(self, healer: Character, patient: Character, count: int = 1) -> None:
        self.require(healer, patient, count)
        for _ in range(count):
            giver = healer if self.count(healer) else patient
            if self.key in SUPPLIES:
                giver.spend(self.key)
                used: object = str(self)
            else:
                dose = self._doses([giver])[0]
                dose.spend()
                used = dose
            giver.tell(SPENT, thing=used, left=self.count(giver))

    def _doses(self, packs: Iterable[Character]) -> list[Dose]:
        return Dose.usable(packs, self.key, conserved=self.conserved, poison=self.poison)


KIT, SALVE, CORDIAL, CLOTTING, MENDING = map(Remedy, ("kit", "salve", "cordial", "clotting", "mending"))
FRESH_CLOTTING = Remedy("clotting", conserved=False)
DECOCTION = Remedy("rejuvenating", conserved=True)
# Cheapest first, which is the order in which forms suggest them.
STANCHERS = (Remedy("tourniquet"), Remedy("bandage"), SALVE, CLOTTING, KIT)
# D27: what a conserved dose makes, and how much.
RECIPES = {"salve": (Remedy("clotting", conserved=True), 1), "cordial": (DECOCTION, 2)}


def in_the_party(patient: Character, remedies: Iterable[Remedy]) -> str:
    """Who in sight carries any of these: "Bandage: Ann 2 and Bo 1"."""
    company = [
        one
        for one in patient.party.characters
        if one is patient or not (one.hidden or one.foe or one.waits or one.apart != patient.apart)
    ]
    found = [(r, [f"{one} {n}" for one in company if (n := r.count(one))]) for r in remedies]
    return "; ".join(f"{remedy}: {listing(holders)}" for remedy, holders in found if holders)
