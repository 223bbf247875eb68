"""Finding and spending what treatment needs (T10)."""

from collections.abc import Iterable
from typing import NamedTuple

from campaign.lines import LineKind
from campaign.refusal import Refusal
from campaign.words import listing
from characters.models import Character
from characters.models.character import Carrier
from health.road.food import RATION, RATION_NAMES
from herbarium.models import Dose
from herbarium.models.dose import Picked
from herbarium.shared_pack import SharedPack, holding, packs_for, within_reach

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

SPENT = LineKind(
    "darkmaster.spent", "1 × {thing} from {shared:?the party|{who}}’s pack: {left} left.", rule="T10"
)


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

    def held_in(self, pack: Carrier) -> int:
        return pack.carries(self.key) if self.key in SUPPLIES else len(self._doses(pack))

    def count(self, *characters: Character) -> int:
        """All that they can draw on."""
        return sum(map(self.held_in, packs_for(*characters)))

    def require(self, healer: Character, patient: Character, count: int = 1) -> None:
        if (carried := self.count(healer, patient)) < count:
            whose = f"{healer}’s pack" if healer is patient else f"the packs of {healer} and {patient}"
            whose += ", counting the party’s" * any(map(self.held_in, within_reach(healer, patient)))
            found = f"only {carried}" if carried else "none"
            raise Refusal(f"This needs {count} × {self}, and there is {found} in {whose}.", "with")

    def spend(self, healer: Character, patient: Character, count: int = 1) -> None:
        self.require(healer, patient, count)
        for _ in range(count):
            pack = next(filter(self.held_in, packs_for(healer, patient)))
            if self.key in SUPPLIES:
                pack.spend(self.key)
                used: object = str(self)
            else:
                dose = self._doses(pack)[0]
                dose.spend()
                used = dose
            giver = pack.user if isinstance(pack, SharedPack) else pack
            giver.tell(SPENT, thing=used, left=self.held_in(pack), shared=giver is not pack)

    def _doses(self, pack: Carrier) -> list[Picked]:
        return Dose.usable([pack], self.key, conserved=self.conserved, poison=self.poison)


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
    found = [(r, [holding(one, n) for one in packs_for(*company) if (n := r.held_in(one))]) for r in remedies]
    return "; ".join(f"{remedy}: {listing(holders)}" for remedy, holders in found if holders)
