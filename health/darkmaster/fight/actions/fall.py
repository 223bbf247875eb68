from campaign.dice import Dice
from campaign.forms.fields import Number
from campaign.play.action import register
from health.darkmaster.fight.blow import Blow
from health.darkmaster.fight.forms import OnTheTables
from health.darkmaster.models import Patient
from health.forms import Harm


@register
class Fall(OnTheTables, Harm):
    slug = "fall"
    title = "Fall"
    rule = "F9"
    # The dice decide, and asking afterwards would offer a second throw.
    asks_first = False
    more_fields = ("modifier", "secret")

    metres = Number(1, 10_000, label="Metres fallen")

    def _blow(self, patient: Patient) -> Blow:
        data = self.cleaned_data
        return patient.falling(data["metres"], data["modifier"] or 0, self.edition.tables)

    def blows(self) -> list[Blow]:
        return [self._blow(one.patient) for one in self.cleaned_data["who"]]

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        self._blow(patient).land(dice)
