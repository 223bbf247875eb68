from django import forms
from django.utils.text import Truncator

from campaign.forms.text import one_line
from campaign.models import Member
from herbarium.lists.cells import CODE_PAGES, MOST_MEGABYTES, MOST_ROWS
from herbarium.lists.preview import MEANINGS, ImportPreview, column_key, type_key
from herbarium.models import Kind

# A column with more than this holds prose and not types. The rest keep their guesses.
MOST_TYPES_ASKED = 100


class ListForm(forms.Form):
    file = forms.FileField(
        label="CSV file",
        help_text=f"With commas, semicolons or tabs. Up to {MOST_ROWS:,} herbs and {MOST_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv"}),
    )


class OldListForm(ListForm):
    """Asked only once a file has proved not to be Unicode."""

    code_page = forms.ChoiceField(
        label="Saved on",
        choices={"": "Any computer, as UTF-8", **CODE_PAGES},
        required=False,
        help_text="The preview then shows whether its accents are right.",
    )


class MeaningsForm(forms.Form):
    """It only draws the questions. `ImportPreview` reads the answers, since they decide what is asked."""

    def __init__(self, preview: ImportPreview, member: Member) -> None:
        super().__init__(label_suffix="", use_required_attribute=False)
        sheet = preview.sheet
        if sheet.headed is not None:
            rows = {"yes": "Headings", "no": "A herb"}
            self._ask("headed", "The first row is", rows, "yes" if sheet.headed else "no")
        self.columns = [
            self._ask(
                column_key(n),
                sheet.headings[n] or f"Column {n + 1}",
                MEANINGS,
                preview.fields[n],
                "".join(cells[:1]),
            )
            for n, cells in enumerate(preview.columns)
            if cells or sheet.headings[n]
        ]
        kinds = {"": "No kind"} | {kind: Kind(kind).label for kind in member.campaign.ruleset.herb_kinds}
        asked = list(preview.types.items())[:MOST_TYPES_ASKED]
        self.types = [self._ask(type_key(typed), typed, kinds, kind) for typed, kind in asked]

    def _ask(
        self, name: str, label: str, choices: dict[str, str], answer: str, sample: str = ""
    ) -> forms.BoundField:
        self.fields[name] = forms.ChoiceField(
            label=_short(label), choices=choices, initial=answer, help_text=_short(sample)
        )
        return self[name]


def _short(text: str) -> str:
    return Truncator(one_line(text[:200])).chars(40)
