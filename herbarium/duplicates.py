"""Merging two entries of the Herbarium that turn out to be one herb."""

from campaign.journal import index, writing
from campaign.journal.shelves import NOTES, Values, shelf_of
from campaign.models import Member
from campaign.refusal import Refusal
from herbarium.models import Herb


def _joined(*texts: str) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def merge(duplicate: Herb, kept: Herb, member: Member) -> None:
    """`kept` gains the duplicate's words, links and doses, and the facts that it lacked. Hold the lock."""
    if kept.hidden and not duplicate.hidden:
        raise Refusal(f"The players cannot see {kept}, and would lose {duplicate}. Merge them the other way.")
    # Merging reveals nothing: what was hidden joins the GM-only notes.
    secret = duplicate.hidden and not kept.hidden
    values: Values = {
        "description": _joined(kept.description, "" if secret else duplicate.description),
        NOTES: _joined(kept.gm_notes, duplicate.description if secret else "", duplicate.gm_notes),
    }
    if len(values["description"]) > writing.LONGEST_TEXT:
        raise Refusal("Together their descriptions are too long. Shorten one first.")
    if not secret:
        facts = ["environment", "season", "picture_id"]
        facts += ["found_by_id", "found_in_id", "found_at"] if kept.found_at is None else []
        lacking = [name for name in facts if not getattr(kept, name) and getattr(duplicate, name) is not None]
        values |= {name: getattr(duplicate, name) for name in lacking}
        if "environment" in values:
            values["environment"] = values["environment"].name
    index.hand_on(index.topic_of(duplicate), index.topic_of(kept), secret)
    writing.save(kept, member, values)
    shelf_of(duplicate).write(duplicate, {"binned": True, "merged_into": kept})
    duplicate.duplicates.update(merged_into=kept)
