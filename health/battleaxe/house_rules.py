"""Both readings of what the chapter says twice, and the tables that it has lost."""

from functools import partial

from django import forms

from campaign.forms.fields import Number
from campaign.models.rulesets import HouseRule
from health.battleaxe.fields import TableRow

FORMULAS = {
    "example": "Constitution + twice the height in feet",
    "printed": "Twice (Constitution + height in feet)",
}
ORDERS = {"strict": "One column after another", "across": "A point from each column in turn"}
PACES = range(2, 6)

HOUSE_RULES = [
    HouseRule(
        "wounds_formula",
        "example",
        partial(
            forms.ChoiceField,
            label="Wounds",
            choices=FORMULAS,
            widget=forms.RadioSelect,
            help_text="The game’s examples use the first, and its text the second. Grids resize at once.",
        ),
    ),
    HouseRule(
        "stamina_order",
        "strict",
        partial(forms.ChoiceField, label="Order of losing stamina", choices=ORDERS, widget=forms.RadioSelect),
    ),
    HouseRule("bleed_out_minutes", 30, partial(Number, 1, 10_000, label="Minutes to bleed to death")),
    HouseRule(
        "success_levels",
        [1, 3, 7, 12],
        partial(
            TableRow,
            4,
            1,
            100,
            rising=True,
            label="Success levels",
            help_text="The least margin for levels 1 to 4.",
        ),
    ),
    HouseRule(
        "running_costs",
        [1, 2, 4, 8],
        partial(
            TableRow,
            len(PACES),
            0,
            100,
            label="Cost of running",
            help_text="Stamina a minute, at paces 2 to 5.",
        ),
    ),
    HouseRule(
        "running_difficulties",
        [7, 9, 11, 13],
        partial(TableRow, len(PACES), 0, 100, label="Difficulty of running", help_text="At paces 2 to 5."),
    ),
    HouseRule(
        "damage_levels",
        [1, 4, 9, 15, 25, 40, 60, 85],
        partial(TableRow, 8, 0, 1000, label="Damage levels", help_text="Points for levels 0 to 7 of a fall."),
    ),
]
