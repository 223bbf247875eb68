"""Typing over a skill's parts, and choosing the skills that the sheet opens on."""

import re
from typing import Any

from django import forms
from django.http import Http404

from campaign.forms.fields import Name, Number
from campaign.lines import LineKind
from campaign.play.action import register
from campaign.refusal import Refusal
from campaign.words import titled
from health.darkmaster.forms import AboutPatient
from health.darkmaster.hero.actions.sheet import SheetEdit
from health.darkmaster.hero.figures import SKILLS_AND_LORES, STATS
from health.darkmaster.hero.models.sheet import LONGEST_SKILL, MOST_BODY, MOST_BONUS, SKILL_PARTS, Skill
from health.forms import Pinning

MOST_OWN_SKILLS = 30
# Clear of the keys that other new skills in the same post may have.
KEYS_APART = 4
LABELS = titled(("name", "stat", *SKILL_PARTS)) | {"bonus": "Finished bonus"}
OWN = re.compile("own[0-9]{1,5}")

ADDS_NOTHING = LineKind(
    "darkmaster.adds_nothing", "{who}’s {skill} is a finished bonus, so its {part} adds nothing."
)


@register
class EditSkills(SheetEdit):
    """Asks for the parts of the one `skill` that its link names, or else for every finished bonus.

    A field is named for a skill and a part, and any such field may be posted.
    """

    slug = "edit_skills"
    template = "darkmaster/skills_fields.html"

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.who}’s skills"
        if key := self.asked.get("skill"):
            if not self.has_part(key, "bonus"):
                raise Http404
            self.title = f"{self.who}: {self.name_of(key)}"
            self.fields["skill"] = forms.CharField(widget=forms.HiddenInput, required=False)
            names = [f"{key}_{part}" for part in LABELS]
        else:
            names = [f"{skill.key}_bonus" for skill in self.patient.all_skills]
        for name in [*names, *self.asked]:
            key, _, part = name.partition("_")
            if self.has_part(key, part):
                self.fields[name] = self.field_for(part, f"{self.name_of(key)} {part}")
                self.initial[name] = self.patient.skills.get(key, {}).get(part)

    @staticmethod
    def has_part(key: str, part: str) -> bool:
        is_figure = part in (*SKILL_PARTS, "bonus")
        return is_figure if key in SKILLS_AND_LORES else bool(OWN.fullmatch(key)) and part in LABELS

    def name_of(self, key: str) -> str:
        is_known = key in SKILLS_AND_LORES or key in self.patient.skills
        return self.patient.skill(key).name if is_known else "New skill"

    @staticmethod
    def field_for(part: str, label: str) -> forms.Field:
        if part == "name":
            return Name(
                label=label, max_length=LONGEST_SKILL, required=False, help_text="Empty: no such skill."
            )
        if part == "stat":
            stats = {"": "No stat", **titled(STATS)}
            return forms.ChoiceField(label=label, choices=stats, required=False)
        least, most = (0, 200) if part == "ranks" else (-MOST_BONUS, MOST_BODY)
        return Number(least, most, label=label, required=False)

    def parts(self) -> list[forms.BoundField]:
        fields = self.visible_fields()
        for field in fields:
            field.label = LABELS[field.name.partition("_")[2]]
        return fields

    def groups(self) -> list[tuple[str, list[tuple[Skill, forms.BoundField]]]]:
        return [
            (name, [(skill, self[f"{skill.key}_bonus"]) for skill in skills])
            for name, skills in self.patient.skills_by_category
        ]

    def other_fields(self) -> list[forms.BoundField]:
        """Parts that were posted with the list, as an entry that is being corrected may have."""
        listed = {f"{skill.key}_bonus" for skill in self.patient.all_skills}
        return [one for one in self.visible_fields() if one.name not in listed and one.value()]

    def next_page(self) -> str:
        return "" if "skill" in self.fields else super().next_page()

    def edit(self, edits: dict[str, Any]) -> None:
        patient, had = self.patient, len(self.patient.own_skill_keys)
        # A new skill's key may since have been taken by someone else's.
        named = [key for key in patient.own_skill_keys if f"{key}_name" in edits]
        taken = [key for key in named if not self.asked.get(f"initial-{key}_name")]
        free = max((int(key[3:]) for key in patient.own_skill_keys), default=0) + KEYS_APART
        moved = {key: f"own{free + n}" for n, key in enumerate(taken)}
        for name, value in edits.items():
            key, part = name.split("_")
            is_finished = f"{key}_bonus" not in edits and "bonus" in patient.skills.get(key, {})
            stays = key not in moved and self.cleaned_data.get(f"{key}_name", True)
            if is_finished and stays and self.moves_finished:
                if part == "ranks":
                    patient.set_ranks(key, value)
                elif part != "name":
                    skill = patient.skill(key).name
                    patient.tell(ADDS_NOTHING, skill=skill, part=part)
            patient.set_skill(moved.get(key, key), **{part: value})
        for key in patient.own_skill_keys:
            if "name" in patient.skills[key]:
                continue
            if f"{key}_name" not in edits:
                raise Refusal("Give this skill a name.", f"{key}_name")
            patient.set_skill(key, **dict.fromkeys(patient.skills[key]))
        if len(patient.own_skill_keys) > max(MOST_OWN_SKILLS, had):
            raise Refusal(f"A sheet holds at most {MOST_OWN_SKILLS} skills of its own.")


@register
class PinSkills(Pinning, AboutPatient):
    def skills(self) -> dict[str, str]:
        return {skill.key: skill.name for skill in sorted(self.patient.all_skills, key=lambda one: one.name)}
