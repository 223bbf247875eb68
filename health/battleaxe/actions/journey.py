from campaign.play.action import register
from campaign.time.clock import Activity
from health.actions import journey
from health.battleaxe.forms import patient_in
from health.battleaxe.models import Chase


@register
class Journey(journey.Journey):
    # T4: here even walking is strenuous.
    travel = Activity.STRENUOUS

    def meanings(self) -> str:
        return f"{super().meanings()} The scene has no bearing on recovery."

    def set_out(self) -> None:
        if (chase := Chase.latest(self.party)) and chase.is_on:
            chase.call_off()
        for character in self.party.characters:
            if not (character.apart or character.waits or character.dead):
                patient = patient_in(character)
                patient.prone = False
                patient.settle()
