"""A member's "only me" entries, which no GM's export holds, brought back from their own."""

from typing import IO

from campaign.archive.archive_file import Archive, opened
from campaign.archive.rows import Row
from campaign.forms.text import numbered_if_taken
from campaign.journal import index
from campaign.journal.models import Entry, Figure, Visibility
from campaign.journal.saving import create_entry
from campaign.models import Member
from campaign.models.pacing import giving_way
from campaign.play.pipeline import locked
from campaign.refusal import Refusal


def bring_own_entries(member: Member, file: IO[bytes]) -> int:
    """How many were added. One that is here already stays as it is, so sending a zip twice adds nothing."""
    with opened(file) as archive:
        entries = archive.rows["journal.entry"]
        wanted = (Visibility.PRIVATE, archive.seat, False)
        own = [row["id"] for row in entries if (row["visibility"], row["author"], row["binned"]) == wanted]
        if not own:
            raise Refusal("That export holds no “only me” entries. Use the one that you downloaded yourself.")
        return sum(_bring(member, archive, entries[number - 1]) for number in giving_way(own))


def _bring(member: Member, archive: Archive, row: Row) -> bool:
    here = Entry.objects.filter(campaign=member.campaign_id, author=member, created=row["created"])
    if here.exists():
        return False
    rows = archive.rows
    topics = {topic["id"] for topic in rows["journal.topic"] if topic["entry"] == row["id"]}
    figures = (one for one in rows["journal.figure"] if one["topic"] in topics and one["written"])
    for figure in figures:
        # An upload of the member's, which the text takes as it is saved.
        picture = archive.picture(figure["picture"]).keep(member)
        Figure.objects.create(campaign=member.campaign, uploader=member, picture=picture, name=figure["name"])
    tags = [tag["name"] for tag in rows["journal.tag"] if tag["entry"] == row["id"]]
    kept = ("kind", "game_date", "played_on", "visibility", "pinned", "created", "text")
    values = {name: row[name] for name in kept}
    if notes := row.get("gm_notes"):
        values |= {"gm_notes": notes} if member.is_gm else {"text": f"{row['text']}\n\n{notes}"}
    index.read_ahead(Entry(), values)
    with locked(member):
        if here.exists():
            return False
        pages = Entry.objects.visible_to(member).filter(at=None).values_list("name", flat=True)
        create_entry(
            member, numbered_if_taken(row["name"], pages if row["at"] is None else ()), tags=tags, **values
        )
    return True
