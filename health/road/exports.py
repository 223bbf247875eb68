from campaign.archive.rows import Row, Rows
from campaign.archive.tables import Table, every_row, register
from health.road.models.larder import Larder
from health.road.models.searcher import Searcher
from health.road.models.travel import Travel
from health.road.models.way import KnownLeg, Leg


def _has_way_left(travel: Row, rows: Rows) -> bool:
    return bool(
        travel["made"] < sum(leg["km"] for leg in rows["health.leg"] if leg["travel"] == travel["id"])
    )


register(
    Table(Travel, for_players=every_row, gm_fields=("hazard", "camping"), is_sound=_has_way_left),
    Table(Leg, for_players=every_row),
    Table(Searcher, for_players=every_row, gm_fields=("poison",)),
    Table(KnownLeg),
    Table(Larder, for_players=every_row),
)
