"""Taking an Injury (D15)."""

from typing import Any, cast

from campaign.lines import LineKind
from health.darkmaster.hero.models.vitals import Vitals
from health.darkmaster.wounds.models.injury import MINOR, Injury

INJURED = LineKind(
    "darkmaster.injured",
    "{who} takes a {lingering:?Lingering }{stage} Injury at −{penalty}{name:?: {name}}.",
    tone="bad",
    rule="D15",
    recap="{who} suffers a {lingering:?lingering }{stage:lower} injury{name:? ({name})}",
)


class Injured(Vitals):
    class Meta:
        abstract = True

    def injure(self, penalty: int, name: str = "", lingering: bool = False) -> Injury:
        injury = Injury(patient=cast(Any, self), name=name, penalty=penalty, lingering=lingering)
        self.injuries.append(injury)
        self.roused = False
        story = "" if injury.stage is MINOR or self.character.foe else "fell"
        self.tell(
            INJURED, lingering=lingering, stage=injury.stage.name, penalty=penalty, name=name, story=story
        )
        return injury
