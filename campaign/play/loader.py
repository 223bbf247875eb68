"""Reading a campaign's game state from the database, one query for each table."""

from functools import cache

from django.db.models import QuerySet

from campaign.models import Binnable, State
from campaign.models.prepared import prepared_records
from campaign.models.records import Columns
from campaign.models.rulesets import RULESETS


def belongs(model: type[State], ruleset: str) -> bool:
    return model._meta.app_label == ruleset or model._meta.app_label not in RULESETS


@cache
def columns_of(model: type[State]) -> Columns:
    return Columns(model, without=model.prose)


@prepared_records
def records_of(campaign_id: int, *ids: int, model: type[State], with_bin: bool) -> QuerySet:
    path, root = "", model
    while root.parent != "campaign":
        path, root = f"{path}{root.parent}__", root.holder()
    wanted: dict[str, object] = {f"{path}campaign": campaign_id}
    if ids:
        wanted["pk__in"] = ids
    if issubclass(root, Binnable) and not with_bin:
        wanted[f"{path}binned"] = False
    return (
        model._base_manager.filter(**wanted).order_by("position", "pk").values_list(*columns_of(model).names)
    )
