"""What each herb could do for a patient now."""

from collections.abc import Iterator
from typing import Any

from campaign.refusal import objection
from characters.models import Item
from health.battleaxe.columns import WOUNDS
from health.battleaxe.models import Patient
from health.battleaxe.models.care import FOR_FIRST_AID, FOR_STANCHING, FOR_TENDING
from herbarium.models import Dose


def is_usable(thing: Item | Dose) -> bool:
    kinds = (*FOR_STANCHING, *FOR_FIRST_AID, *FOR_TENDING)
    return isinstance(thing, Dose) and thing.kind in kinds and not thing.wilted


def uses_of(dose: Dose, patient: Patient) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each action's slug, a label, and what fills its form."""
    if dose.kind in FOR_STANCHING and not objection(patient.require_stanchable):
        yield "stanch", f"Stanch {patient}’s bleeding", {}
    if dose.kind in FOR_FIRST_AID and not objection(patient.require_aidable):
        yield "first_aid", f"First aid for {patient}", {}
    if dose.kind in FOR_TENDING and any(map(patient.can_be_tended, WOUNDS)):
        yield "tend", f"Tend {patient}", {}
