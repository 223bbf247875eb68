"""What the figure of the body shows."""

from collections.abc import Iterator

from campaign.models import Member
from health.body.figure import ActionLink, Sign
from health.darkmaster.models import Patient


def signs(patient: Patient, member: Member) -> Iterator[Sign]:
    alive = not patient.character.dead
    for wound in patient.wounds:
        yield Sign("bleeding", wound.name, str(wound), links=(ActionLink("treat_bleeding", "Treat"),) * alive)
    for injury in patient.injuries:
        slug, label = ("treat_injury", "Treat") if injury.can_be_treated else ("mend", "Herbs")
        note = f"−{injury.penalty}, {'treated' if injury.treated else 'untreated'}"
        yield Sign(
            "injury", injury.name, str(injury), note, (ActionLink(slug, label, {"injury": injury}),) * alive
        )
    for _, name, _ in patient.losses:
        yield Sign("lost", name, f"Lost {name}")
