import json
from contextlib import suppress
from datetime import date
from typing import Any

from django import forms
from django.utils import timezone

from campaign.forms.dates import DateFields
from campaign.forms.fields import Chips, ManyChips, Name
from campaign.journal import saving
from campaign.journal.editing.editor import Editor, Prose
from campaign.journal.entry_topics import read_tags
from campaign.journal.models import Entry, Revision, Visibility
from campaign.journal.topic_types import NOTES, Values
from campaign.models import Member
from campaign.refusal import Refusal

MOST_TAGS, LONGEST_TAG = 20, 40
DATED = ("day", "month", "year", "played_on")


def offer(form: forms.Form, name: str, choices: Any) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


class EntryForm(Editor, DateFields):
    naming = ("name", "kind")

    name = Name.of(Entry, "name", label="Title")
    kind = forms.ChoiceField(choices=Entry.Kind.choices, widget=Chips)
    played_on = forms.DateField(
        label="Real date", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    text = Prose("Text")
    tags = Name(
        max_length=1000, required=False, help_text="Separated by commas, such as rumour, Heron Marsh."
    )
    visibility = forms.ChoiceField(label="Who reads it", choices=Visibility.choices, widget=Chips)
    chosen = forms.TypedMultipleChoiceField(
        label="Chosen players",
        coerce=int,
        required=False,
        widget=ManyChips,
        help_text="GMs read it too.",
    )
    # The months' labels when the form was drawn, since it posts a month by its number.
    months = forms.JSONField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        campaign, entry = self.member.campaign, self.row
        self.use_calendar(campaign.calendar, campaign.calendar.date(campaign.clock))
        self._follow_months()
        # The calendar may no longer have the day or the month of the date that it has now.
        self.written = self.calendar.read(entry.game_date) if entry.game_date else None
        if self.written and not self.written.month:
            month = self.calendar.reword(entry.game_date).split(" ", 1)[1].rsplit(" ", 1)[0]
            offer(self, "month", [(0, month), *self.fields["month"].choices])  # type: ignore[attr-defined]
        for name in DATED:
            self.fields[name].widget.attrs["data-when"] = "kind=entry"
        if not entry.pk:
            self.initial.update(visibility=Visibility.EVERYONE, played_on=timezone.localdate())
        if not entry.is_kept_by(self.member):
            del self.fields["visibility"], self.fields["chosen"]
            return
        kept = {one.pk for one in entry.chosen.all()} if entry.pk else set()
        seats = Member.objects.filter(campaign=campaign)
        players = [one for one in seats if not one.is_gm or one.pk in kept]
        offer(self, "chosen", [(one.pk, one.name + " (empty seat)" * (not one.user_id)) for one in players])
        if entry.author_id != self.member.pk:
            offer(self, "visibility", [choice for choice in Visibility.choices if choice[0] != "private"])
        if entry.author and not (entry.author.is_gm or entry.as_gm):
            self.fields["visibility"].help_text = (
                "Whichever you choose, you read it too."
                if entry.author_id == self.member.pk
                else f"{entry.author} began it and reads it too, unless you change this to leave them out."
            )

    def _follow_months(self) -> None:
        self.initial["months"] = [labels[-1] for labels in self.calendar.labels]
        if not self.is_bound:
            return
        with suppress(ValueError, TypeError, LookupError):
            label = dict(enumerate(json.loads(self.data["months"]), 1))[int(self.data["month"])]
            self._show("month", self.calendar.read(f"1 {label} 1").month)
        self._show("months", json.dumps(self.initial["months"]))

    def clean_tags(self) -> list[str]:
        tags = read_tags(self.cleaned_data["tags"])
        if len(tags) > MOST_TAGS or any(len(tag) > LONGEST_TAG for tag in tags):
            raise forms.ValidationError(
                f"Give at most {MOST_TAGS} tags of {LONGEST_TAG} characters each, separated by commas."
            )
        return tags

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if self.written and data.get("date") == self.written:
            self.errors.pop("day", None)
        if data.get("kind") != Entry.Kind.ENTRY:
            for name in DATED:
                self.errors.pop(name, None)
        if data.get("visibility") == Visibility.CHOSEN and data.get("chosen") == []:
            self.add_error("chosen", "Choose at least one player.")
        return data

    def comparable(self, values: Values) -> Values:
        written = values["game_date"]
        if written and (day := self.calendar.read(written)).month:
            written = self.calendar.write(day)
        return values | {"tags": read_tags(values["tags"]), "game_date": written}

    def current(self, row: Entry) -> Values:
        values = self.comparable(super().current(row))
        if "visibility" in self.fields:
            values["visibility"], values["chosen"] = self.topic_type.audience(row)
        return values

    def typed(self) -> Values:
        data = self.cleaned_data
        dated = data["kind"] == Entry.Kind.ENTRY
        played_on: date | None = data["played_on"] if dated else None
        values: Values = {
            name: data[name] for name in ("name", "kind", "text", "tags", "gm_notes") if name in data
        }
        values["game_date"] = ""
        if dated:
            values["game_date"] = (
                self.calendar.write(data["date"]) if data["date"].month else self.row.game_date
            )
        values["played_on"] = played_on and played_on.isoformat()
        if "visibility" in data:
            values["visibility"] = data["visibility"]
            values["chosen"] = sorted(data["chosen"]) if data["visibility"] == Visibility.CHOSEN else []
        return values

    def as_fields(self, values: Values) -> dict[str, Any]:
        day = self.calendar.read(values["game_date"])._asdict() if values.get("game_date") else {}
        return values | day | {"tags": ", ".join(values.get("tags", []))}

    def to_write(self, changes: Values) -> Values:
        if changes.get("visibility") == Visibility.PRIVATE and self.row.pk:
            # Asked of what the author can see alone, so that the answer never betrays a GM's notes.
            written = Revision.objects.filter(topic__entry=self.row).readable_by(self.member)
            if written.exclude(author=self.member).exclude(author=None).exists():
                raise Refusal("Others have written in this, so it cannot become yours alone.", "visibility")
            if self.row.gm_notes and not self.member.is_gm:
                saving.set_notes_apart(self.row)
                changes = changes | {NOTES: ""}
        if self._shuts_author_out(changes):
            changes = changes | {"author": None}
        return changes | ({"tags": ", ".join(changes["tags"])} if "tags" in changes else {})

    def _shuts_author_out(self, changes: Values) -> bool:
        """A GM who restricts a player's page means it, though an author could otherwise always read."""
        author = self.row.author
        if not author or author.is_gm or not self.member.is_gm:
            return False
        drawn, typed = self.cleaned_data["base"], self.typed()
        if all(drawn.get(name) == typed[name] for name in ("visibility", "chosen")):
            return False
        visibility, chosen = self.topic_type.audience(self.row)
        was_named = visibility != Visibility.CHOSEN or author.pk in chosen
        if changes.get("visibility", visibility) == Visibility.CHOSEN:
            return was_named and author.pk not in changes.get("chosen", chosen)
        return changes.get("visibility") == Visibility.GM
