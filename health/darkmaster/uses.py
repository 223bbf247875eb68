"""What each supply and herb could do for a patient now."""

from collections.abc import Iterator, Sequence
from typing import Any

from campaign.refusal import objection
from characters.models import Item
from health.darkmaster import supplies
from health.darkmaster.models import Patient
from health.darkmaster.supplies import KIT, MENDING, Remedy
from herbarium.models import Dose, Kind

Use = tuple[str, str, dict[str, Any]]


def is_usable(thing: Item | Dose) -> bool:
    if isinstance(thing, Item):
        return bool(thing.as_supply[0])
    return not (thing.wilted or thing.kind == Kind.SPECIAL)


def uses_of(thing: Item | Dose, patient: Patient) -> Iterator[Use]:
    """Each action's slug, a label, and what fills its form."""
    for remedies, (slug, label, values) in _treatments(thing, patient):
        if remedy := next((one for one in remedies if _serves(thing, one)), None):
            yield slug, label, values | {"with": remedy.key}
    for key, (herb, _) in supplies.RECIPES.items():
        if patient.character is thing.character and _serves(thing, herb):
            yield "craft", f"Make a {key}", {"item": key}


def _serves(thing: Item | Dose, remedy: Remedy) -> bool:
    if isinstance(thing, Item):
        return thing.as_supply[0] == remedy.key
    return (thing.kind, thing.poison) == (remedy.key, remedy.poison) and remedy.conserved in (
        None,
        thing.conserved,
    )


def _treatments(thing: Item | Dose, patient: Patient) -> Iterator[tuple[Sequence[Remedy], Use]]:
    if patient.flowing:
        yield supplies.STANCHERS, ("stanch", f"Stanch {patient}’s Bleeding", {})
    if patient.wounds:
        yield patient.severity.remedies, ("treat_bleeding", f"Treat {patient}’s Bleeding", {})
    if patient.convalescence:
        yield [supplies.FRESH_CLOTTING], ("close_wound", f"End {patient}’s convalescence", {})
    for injury in patient.injuries:
        if injury.can_be_treated:
            yield [KIT], ("treat_injury", f"Treat {patient}’s {injury}", {"injury": injury})
        if injury.treated:
            yield [MENDING], ("mend", f"Mend {patient}’s {injury}", {"injury": injury})
        if injury.lingering:
            yield [MENDING], ("cleanse", f"Clean {patient}’s {injury}", {"injury": injury})
    for bout in patient.bouts:
        yield [KIT], ("cure", f"Cure {patient}’s {bout}", {"bout": bout})
        yield bout.remedies, ("remedy", f"Against {patient}’s {bout}", {"bout": bout})
    if _serves(thing, supplies.SALVE) and not objection(patient.require_healable):
        yield [supplies.SALVE], ("salve", f"Restore {patient}’s HP", {})
    if _serves(thing, supplies.CORDIAL) and not objection(patient.require_refreshable):
        yield [supplies.CORDIAL], ("cordial", f"Lift {patient}’s Weary", {})
    if _serves(thing, supplies.DECOCTION) and not objection(patient.require_rousable):
        yield [supplies.DECOCTION], ("rouse", f"Rouse {patient}", {})
