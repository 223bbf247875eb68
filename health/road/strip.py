"""What the Table says of the road, or of the Haven that the party is in."""

from itertools import accumulate
from typing import Any

from campaign.models import Member
from campaign.play.party import Party
from campaign.time.clock import Scene
from health.outlook.forks import mystery
from health.outlook.prognosis import prognosis_for
from health.outlook.projection import projection_of
from health.road import food
from health.road.models.larder import Larder
from health.road.models.travel import Travel


def strip_of(party: Party, member: Member) -> dict[str, Any]:
    campaign, everyone = party.campaign, food.company(party)
    # A template is slow to find that a key is missing.
    strip: dict[str, Any] = {"travel": None, "counts_food": False}
    strip["in_haven"] = campaign.scene == Scene.HAVEN and bool(everyone)
    if strip["in_haven"]:
        strip["fit_in"] = _fit_in(party, member)
    if travel := Travel.of(party):
        ends = list(accumulate(leg.km for leg in travel.legs))
        strip |= {
            "travel": travel,
            "share": 100 * travel.made // travel.km,
            "marks": [(100 * km // travel.km, km <= travel.made) for km in (0, *ends)],
            "own": [(one, travel.searcher_for(one)) for one in everyone if one.owner_id == member.pk],
        }
    if Larder.draws_on_packs(party) or (travel and not travel.provided):
        strip["food_days"] = food.days_of_food(party)
        strip["counts_food"] = strip["food_days"] is not None
    return strip


def _fit_in(party: Party, member: Member) -> int | None:
    """Rounds of rest until everyone is fit, if that is certain."""
    is_fit = prognosis_for(party).is_fit
    unfit = [one for one in food.company(party) if not is_fit(one.patient)]
    moments = [party.now]
    for one in unfit:
        if mystery(one, member) or (fit_at := projection_of(one, Scene.HAVEN.value).fit_at) is None:
            return None
        moments.append(fit_at)
    return max(moments) - party.now
