"""What the figure of the body shows."""

from collections.abc import Iterator

from campaign.models import Member
from health.battleaxe.models import Patient
from health.body.figure import ActionLink, Sign


def signs(patient: Patient, member: Member) -> Iterator[Sign]:
    character = patient.character
    mine = character.is_run_by(member) and (member.is_gm or not character.dead)
    care = () if character.dead else tuple(ActionLink(*care) for care in patient.care_needed[:1])
    for hurt in patient.hurts:
        if hurt.is_open:
            may_rest = mine and hurt.can_be_rested and not (hurt.rested or character.dead)
            rest = (ActionLink("note_hurt", "Rest it", {"hurt": hurt, "rest": 1}),) * may_rest
            yield Sign("injury", hurt.part, str(hurt), hurt.points + ", rested" * hurt.rested, care + rest)
    for mark in patient.marks:
        day = patient.party.campaign.calendar.day_name(mark.at)
        if mark.is_offered:
            choose = (ActionLink("scar", "Keep a scar?", {"mark": mark}),) * mine
            yield Sign("scar", mark.part, mark.part, f"Healed {day}", choose)
        else:
            reword = (ActionLink("scar", "Reword", {"mark": mark}),) * (mine and member.is_gm)
            note = ". ".join(
                filter(None, [mark.words, f"Out of action since {day}" if mark.missing else day])
            )
            yield Sign("lost" if mark.missing else "scar", mark.part, str(mark), note, reword)
