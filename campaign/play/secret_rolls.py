from campaign.dice import Dice
from campaign.forms.fields import flag
from campaign.lines import LineKind
from campaign.play.action import Action
from campaign.play.log import Offer

ROLLS_IN_SECRET = LineKind("rolls_in_secret", "{member} makes a roll that only the GM sees.")


class MayBeSecret(Action):
    """A roll whose result can be the GM's alone. Name it first among an action's bases."""

    secret = flag("In secret", "Only the GM sees the result.")

    @property
    def is_secret(self) -> bool:
        return bool(self.cleaned_data.get("secret"))

    def run(self, dice: Dice) -> None:
        super().run(dice)
        # A fork is for the odds, which a secret roll has like any other.
        if not self.is_secret or self.party.twins:
            return
        log = self.party.log
        for line in log.lines:
            line.secret = True
        # What can be chosen after a roll would tell how it went.
        log.offers[:] = map(_for_the_gm, log.offers)
        log.rerolls = {kind: _for_the_gm(offer) for kind, offer in log.rerolls.items()}
        if not self.member.is_gm:
            log.tell(ROLLS_IN_SECRET, member=self.member)


def _for_the_gm(offer: Offer) -> Offer:
    return offer._replace(gm_only=True, seat=None)
