"""Merging two entries of the Herbarium that turn out to be one herb."""

from campaign.journal import index, saving
from campaign.journal.topic_types import NOTES, Values, type_of
from campaign.models import Member
from campaign.play.pipeline import locked
from campaign.refusal import Refusal
from campaign.words import fold
from herbarium.models import FormerPin, Herb, Pin


def _joined(*texts: str) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def _texts(duplicate: Herb, kept: Herb) -> Values:
    """Merging reveals nothing: what was hidden joins the GM-only notes."""
    secret = duplicate.hidden and not kept.hidden
    return {
        "description": _joined(kept.description, "" if secret else duplicate.description),
        NOTES: _joined(kept.gm_notes, duplicate.description if secret else "", duplicate.gm_notes),
    }


def _pair(member: Member, duplicate_id: int, kept_id: int) -> tuple[Herb, Herb]:
    herbs = Herb.objects.visible_to(member).in_bulk([duplicate_id, kept_id])
    if len(herbs) < 2:
        raise Refusal("Choose the herb to keep.")
    return herbs[duplicate_id], herbs[kept_id]


def merge(member: Member, duplicate_id: int, kept_id: int) -> Herb:
    """The kept herb gains the duplicate's words, links, pins and doses, and the facts that it lacked."""
    duplicate, kept = _pair(member, duplicate_id, kept_id)
    index.read_ahead(kept, _texts(duplicate, kept))
    with locked(member):
        _merge(*_pair(member, duplicate_id, kept_id), member)
    return kept


def _merge(duplicate: Herb, kept: Herb, member: Member) -> None:
    if kept.hidden and not duplicate.hidden:
        raise Refusal(f"The players cannot see {kept}, and would lose {duplicate}. Merge them the other way.")
    if kept.kind and duplicate.kind and kept.kind != duplicate.kind:
        raise Refusal(
            f"{duplicate} is {duplicate.kind} and {kept} is {kept.kind}. "
            "If they are one herb, correct a kind first."
        )
    if kept.poison and duplicate.poison and fold(kept.poison) != fold(duplicate.poison):
        raise Refusal(
            f"{duplicate} and {kept} work on different poisons. If they are one herb, correct a poison first."
        )
    secret, values = duplicate.hidden and not kept.hidden, _texts(duplicate, kept)
    if len(values["description"]) > saving.LONGEST_TEXT:
        raise Refusal("Together their descriptions are too long. Shorten one first.")
    if not secret:
        facts = ["kind", "poison", "season", "picture_id"]
        facts += ["found_by_id", "found_in_id", "found_at"] if kept.found_at is None else []
        lacking = [name for name in facts if not getattr(kept, name) and getattr(duplicate, name) is not None]
        values |= {name: getattr(duplicate, name) for name in lacking}
        if duplicate.places and duplicate.places != kept.places:
            values["environment"] = ", ".join(filter(None, [kept.places, duplicate.places]))
    index.hand_on(index.topic_of(duplicate), index.topic_of(kept), secret)
    handed_on = {"topic": index.topic_of(kept)} | ({"secret": True} if secret else {})
    for model in (Pin, FormerPin):
        model.objects.filter(topic=index.topic_of(duplicate)).update(**handed_on)
    saving.save(kept, member, values)
    type_of(duplicate).write(duplicate, {"binned": True, "merged_into": kept})
    duplicate.duplicates.update(merged_into=kept)
