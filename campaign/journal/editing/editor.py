"""The form that every shared text is edited in. It carries what it was drawn with, to merge from."""

import json
from typing import Any, ClassVar

from django import forms
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeString

from campaign.accounts.access import Request
from campaign.journal import index, saving
from campaign.journal.editing.audience import AUDIENCE, would_uncover
from campaign.journal.editing.merge import Clash, merge_lists, merge_text
from campaign.journal.gist import gist_of
from campaign.journal.models import Figure, Revision, Visibility
from campaign.journal.rendering import Written, draw, sources_for
from campaign.journal.secrets import secret_boxes
from campaign.journal.secrets.secret_links import Veiled
from campaign.journal.topic_types import NOTES, Values, type_of
from campaign.models import Member
from campaign.pictures.fields import PictureField
from campaign.play.pipeline import locked, new_key
from campaign.refusal import Refusal

MOST_LINKS = 5000
# In a form's base: how many saves under its key that base already has.
SAVES = "saves"
NO_SECRETS = (
    "Only a GM’s secret box is hidden: all who read this text would see yours. "
    "Make it a [!note], or move it to a page with fewer readers."
)
UNCLEAR_SECRET = (
    "It is not clear which words a secret mark is for. Begin a new paragraph with > [!secret], "
    "and each line of the secret under it with >."
)


def plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\n").rstrip()


class Prose(forms.CharField):
    """Markdown. It has no `maxlength`, since a browser would cut a long paste off without a word."""

    def __init__(
        self, label: str, longest: int = saving.LONGEST_TEXT, rows: int = 14, **options: Any
    ) -> None:
        widget = forms.Textarea({"rows": rows, "data-longest": longest})
        super().__init__(label=label, required=False, strip=False, widget=widget, **options)
        self.longest = longest

    def to_python(self, value: Any) -> str:
        text = plain_lines(super().to_python(value) or "")
        if len(text) > self.longest:
            raise forms.ValidationError(
                f"This has {len(text):,} characters, and at most {self.longest:,} fit. Move some elsewhere."
            )
        if text.count("[[") > MOST_LINKS:
            raise forms.ValidationError(f"A text holds at most {MOST_LINKS:,} links.")
        if gist_of(text).is_too_intricate:
            raise forms.ValidationError(
                "This has too much formatting for one text, such as a vast table. Move some elsewhere."
            )
        return text


class Editor(forms.Form):
    # Fields that a player's form lacks, so that posting them changes nothing.
    gm_fields: ClassVar[tuple[str, ...]] = (NOTES,)
    # Changing one of these can make a name clash.
    naming: ClassVar[tuple[str, ...]] = ("name",)

    base = forms.JSONField(widget=forms.HiddenInput, required=False)
    key = forms.RegexField(r"^[\w-]{0,64}$", widget=forms.HiddenInput, required=False)
    figure = PictureField(label="Add a picture to the text", required=False)
    gm_notes = Prose("GM-only notes", saving.LONGEST_NOTES, 4, help_text="Players never see these.")

    def __init__(
        self, request: Request, row: Any, *, bound: bool = False, start: Values | None = None
    ) -> None:
        """`row` may be unsaved. `start` fills in the form of a new one, and may name its "draft"."""
        data, files = (request.POST.copy(), request.FILES) if bound else (None, None)
        super().__init__(data, files, label_suffix="", use_required_attribute=False)
        self.request, self.member, self.row, self.topic_type = request, request.member, row, type_of(row)
        self.namesake: Any = None
        self.has_moved_secrets = False
        # Each with the label of its field, and the name of that if it is a text.
        self.clashes: list[tuple[str, str, Clash]] = []
        for name in () if self.member.is_gm else self.gm_fields:
            del self.fields[name]
        self.prepare()
        values = self.current(row) if row.pk else start or {}
        self.initial.update(self.as_fields(values), base=values if row.pk else None, key=new_key())

    def prepare(self) -> None:
        """Offer choices, and take away the fields that are not this member's."""

    def current(self, row: Any) -> Values:
        """What the member may change of `row`, as `typed` would give it."""
        values = self.topic_type.read(row)
        texts = {self.topic_type.text: self._veiled(values).text, NOTES: plain_lines(values[NOTES])}
        return {name: value for name, value in (values | texts).items() if self.member.is_gm or name != NOTES}

    def _veiled(self, values: Values) -> Veiled:
        written = Written(self.topic_type.topic_id(self.row), plain_lines(values[self.topic_type.text]))
        return sources_for(self.member, [written])[0]

    def _with_links(self, values: Values) -> Values:
        """Put back the links of which this member was shown only the words."""
        name = self.topic_type.text
        if not self.row.pk or name not in values:
            return values
        return values | {name: self._veiled({name: getattr(self.row, name)}).with_links(values[name])}

    def typed(self) -> Values:
        return {name: self.cleaned_data[name] for name in self.topic_type.fields if name in self.fields}

    def as_fields(self, values: Values) -> dict[str, Any]:
        """The reverse of `typed`."""
        return dict(values)

    def to_write(self, changes: Values) -> Values:
        """The changes as its topic type takes them. This runs under the campaign's lock, and may refuse."""
        return changes

    def texts(self) -> list[forms.BoundField]:
        return [self[name] for name in (self.topic_type.text, NOTES) if name in self.fields]

    @property
    def draft_key(self) -> str:
        """Where the browser keeps what is typed here, for this account alone."""
        if self.member.borrowed:
            return ""
        page = self.row.pk or self.initial.get("draft") or self.request.get_full_path()
        return salted_hmac(
            "draft", f"{self.member.user_id} {self.member.pk} {self.topic_type.key} {page}", algorithm="sha1"
        ).hexdigest()

    def clean(self) -> dict[str, Any]:
        super().clean()
        # Kept even if the form has errors, since a browser does not fill a file in again.
        if picture := self.cleaned_data.get("figure"):
            figure = Figure.of(picture, str(self.files["figure"]), self.member)
            name = self.topic_type.text
            self._show(name, plain_lines(f"{self.data.get(name, '')}\n\n{figure.markdown}"))
            if name in self.cleaned_data:
                self.cleaned_data[name] = self.data[name]
        if self.topic_type.text in self.cleaned_data:
            self._set_secrets_apart(self.topic_type.text)
        return self.cleaned_data

    def _set_secrets_apart(self, name: str) -> None:
        """A box that is marked as secret never reaches the open text."""
        data, text = self.cleaned_data, self.cleaned_data[name]
        if not self.member.is_gm:
            before = secret_boxes.secret_boxes(getattr(self.row, name))
            if len(secret_boxes.secret_boxes(text)) > len(before):
                self.add_error(name, NO_SECRETS)
        elif secret_boxes.has_unclear_mark(text):
            self.add_error(name, UNCLEAR_SECRET)
        elif NOTES in data:
            data[name], data[NOTES] = secret_boxes.move_to_notes(text, data[NOTES])
            self.has_moved_secrets = data[name] != text
            if len(data[NOTES]) > saving.LONGEST_NOTES:
                self.add_error(
                    NOTES, "With the secret boxes of the text, this is too long. Move some elsewhere."
                )

    def preview(self) -> list[tuple[forms.BoundField, SafeString]]:
        """The texts as they will look. What is still to be filled in is no error yet."""
        for name in set(self.errors) - {"figure", *(field.name for field in self.texts())}:
            del self.errors[name]
        fields = [field for field in self.texts() if self.cleaned_data.get(field.name)]
        source = self.topic_type.topic_id(self.row)
        written = [Written(source, self.cleaned_data[one.name], one.name == NOTES) for one in fields]
        readers = (
            Visibility.GM if self.cleaned_data.get("hidden") else self.cleaned_data.get("visibility", "")
        )
        return list(zip(fields, draw(self.member, written, readers), strict=True))

    def save(self) -> bool:
        """Save this valid form, or leave it showing why not."""
        self._rehearse()
        try:
            with locked(self.member):
                self._save()
                Figure.objects.sweep(self.member.campaign_id)
        except Refusal as refusal:
            self.add_error(refusal.field if refusal.field in self.fields else None, str(refusal))
            return False
        return True

    def clean_base(self) -> Values:
        return base if isinstance(base := self.cleaned_data["base"], dict) else {}

    def _rehearse(self) -> None:
        """Do the slow work before the lock. It is done again only if someone else saves meanwhile."""
        base, theirs = self.cleaned_data["base"], self.current(self.row) if self.row.pk else {}
        texts = {field.name: self.cleaned_data[field.name] for field in self.texts()}
        for name, my in texts.items():
            if name in theirs and isinstance(was := base.get(name), str) and was != theirs[name]:
                texts[name] = merge_text(was, theirs[name], my)[0]
        index.read_ahead(self.row, self._with_links(texts))

    def _save(self) -> None:
        mine, base, key = self.typed(), self.cleaned_data["base"], self.cleaned_data["key"]
        if not self.row.pk and key:
            made = Revision.objects.filter(
                key=key, author=self.member, **{f"topic__{self.topic_type.key}__gt": 0}
            )
            # The form came twice, perhaps with more typed since. Under another name it is a new thing.
            if first := made.filter(values__name=mine["name"]).first():
                self.row = first.topic.row
                base = base or self.current(self.row) | self._as_edited(first) | {SAVES: 1}
                base = {name: value for name, value in base.items() if name not in AUDIENCE}
        changes = values = mine
        if self.row.pk:
            row = self.topic_type.visible_to(self.member).filter(pk=self.row.pk).first()
            if not row:
                raise Refusal("This has been moved to the bin or hidden, so nothing was saved.")
            self.row, theirs = row, self.current(row)
            base, mine = self._after_own_saves(base, mine)
            values = theirs | self._merge(base, theirs, mine)
            changes = {name: value for name, value in values.items() if value != theirs[name]}
        is_renamed = set(changes) & set(self.naming)
        if is_renamed and (reason := self.topic_type.name_in_use(self.row, values, self.member)):
            self.namesake = self.topic_type.namesakes(self.row, self.member, values).first()
            raise Refusal(reason, "name")
        saving.save(self.row, self.member, self.to_write(self._with_links(changes)), key)

    def _as_edited(self, revision: Revision) -> Values:
        values = self.comparable(revision.values_for(self.member))
        return values | {self.topic_type.text: self._veiled(values).text}

    def _after_own_saves(self, base: Values, mine: Values) -> tuple[Values, Values]:
        """A form whose answer was lost is sent again, perhaps changed, and follows on from its own save."""
        key, base, mine = self.cleaned_data["key"], dict(base), dict(mine)
        revisions = Revision.objects.filter(topic=self.topic_type.topic_id(self.row)).order_by("pk")
        revisions = revisions.readable_by(self.member)
        own = list(revisions.filter(key=key, author=self.member)) if key else []
        for revision in own[done if type(done := base.get(SAVES)) is int else 0 :]:
            if earlier := revisions.filter(pk__lt=revision.pk).last():
                before, after = self._as_edited(earlier), self._as_edited(revision)
                for name in (name for name in mine if name in base and before.get(name) != after.get(name)):
                    if isinstance(self.fields.get(name), Prose) and isinstance(base[name], str):
                        # That save was merged with what others had written by then.
                        mine[name] = merge_text(base[name], before[name], mine[name])[0]
                    elif isinstance(mine[name], list) and isinstance(base[name], list):
                        mine[name] = merge_lists(base[name], before[name], mine[name])
                    base[name] = after[name]
        return base | {SAVES: len(own)}, mine

    def last_writer(self) -> Member | None:
        revisions = Revision.objects.filter(topic=self.topic_type.topic_id(self.row)).readable_by(self.member)
        last = revisions.defer("values").order_by("pk").last()
        return last.author if last else None

    def comparable(self, values: Values) -> Values:
        """A revision's values, as `current` would give them."""
        return values

    def _merge(self, base: Values, theirs: Values, mine: Values) -> Values:
        merged, too_long = {name: mine[name] for name in AUDIENCE if name in mine and name in theirs}, False
        is_stale = would_uncover(merged, base, theirs)
        is_blank = not base.keys() - {SAVES}
        for name in [name for name in mine if name in theirs.keys() - merged and (name in base or is_blank)]:
            was, their, my = base.get(name, ...), theirs[name], mine[name]
            if my in (was, their):
                merged[name] = their
            elif their == was:
                merged[name] = my
            elif isinstance(field := self.fields.get(name), Prose) and isinstance(was, str):
                merged[name], clashes = merge_text(was, their, my)
                self.clashes += [(str(field.label), name, clash) for clash in clashes]
                too_long |= len(merged[name]) > field.longest
            elif isinstance(my, list) and isinstance(was, list):
                merged[name] = merge_lists(was, their, my)
            else:
                merged[name] = my
                sides = (self.topic_type.in_words(name, side, self.member.campaign) for side in (their, my))
                self.clashes.append(
                    (self.topic_type.fields.get(name) or str(self[name].label), "", Clash(*sides))
                )
        if self.clashes or too_long or is_stale:
            merged |= {name: theirs[name] for name in AUDIENCE if is_stale and name in merged}
            for name, value in self.as_fields(theirs | merged).items():
                self._show(name, value)
            self._show("base", json.dumps(theirs | {SAVES: base[SAVES]}))
            if is_stale:
                raise Refusal(
                    "Who reads this was changed while you were writing. Nothing is saved yet. "
                    "The form now shows who reads it: check that, and save again."
                )
            raise Refusal(
                "Someone changed the same thing while you were writing. Nothing is saved yet."
                if self.clashes
                else "Together with what someone else has added, this is too long. Shorten it and save again."
            )
        return merged

    def _show(self, name: str, value: Any) -> None:
        """Change what the bound form is drawn with."""
        values = value if isinstance(value, list) else [] if value is None or value is False else [value]
        self.data.setlist(name, [str(one) for one in values])  # type: ignore[attr-defined]
