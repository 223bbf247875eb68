"""The notes on sheets, and characters as things that the journal links to and finds."""

from django.db.models import QuerySet
from django.http import HttpResponse

from campaign.accounts.access import Request, seated
from campaign.journal.editing.editor import Editor, Prose
from campaign.journal.topic_types import NOTES, TopicType
from campaign.journal.views.editing import edit_existing
from campaign.models import Member
from characters.models import Character


class SheetTopics(TopicType):
    key, label, model, text = "character", "Character", Character, "notes"
    route, list_route, folder = "sheet", "cast", "Characters"
    fields = {"notes": "Notes", NOTES: "GM-only notes"}

    def visible_to(self, member: Member) -> QuerySet[Character]:
        """A foe has no sheet for players."""
        characters = Character.objects.visible_to(member)
        return characters if member.is_gm else characters.filter(foe=False)

    def may_edit(self, row: Character, member: Member) -> bool:
        return row.is_run_by(member)

    def audience(self, row: Character) -> tuple[str, list[int]]:
        return "gm" if row.hidden or row.foe else "everyone", []


class NotesForm(Editor):
    notes = Prose("Notes", rows=8, help_text="Everyone who can open this sheet reads these.")
    notes.widget.attrs["autofocus"] = True


@seated
def edit_notes(request: Request, member: Member, character_id: int) -> HttpResponse:
    return edit_existing(request, "character", character_id, NotesForm, "journal/edit_notes.html")
