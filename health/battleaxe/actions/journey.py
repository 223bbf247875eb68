from campaign.play.action import register
from campaign.time.clock import Activity
from health.actions import journey


@register
class Journey(journey.Journey):
    # T4: here even walking is strenuous.
    travel = Activity.STRENUOUS

    def meanings(self) -> str:
        return f"{super().meanings()} The scene has no bearing on recovery."
