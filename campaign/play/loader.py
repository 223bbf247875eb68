"""Reading a campaign's game state from the database, one query for each table that has any."""

import copy
from functools import cache, lru_cache

from django.db.models import Exists, QuerySet

from campaign.models import Binnable, Campaign, State
from campaign.models.prepared import prepared_records
from campaign.models.records import Columns
from campaign.models.rulesets import RULESETS
from campaign.models.state import state_models


def belongs(model: type[State], ruleset: str) -> bool:
    return model._meta.app_label == ruleset or model._meta.app_label not in RULESETS


@cache
def columns_of(model: type[State]) -> Columns:
    return Columns(model, without=model.prose)


@lru_cache(512)
def _original(model: type[State], record: tuple) -> State:
    return columns_of(model).row(record)


def row_of(model: type[State], record: tuple) -> State:
    """Few rows change between two pages, and a copy takes a third of the time of a new one."""
    row = copy.copy(_original(model, record))
    # No request shares a JSON value with another.
    vars(row).update(columns_of(model).parsed(record))
    return row


def _rows_of(campaign_id: int, model: type[State], with_bin: bool) -> QuerySet:
    path, root = "", model
    while root.parent != "campaign":
        path, root = f"{path}{root.parent}__", root.holder()
    wanted: dict[str, object] = {f"{path}campaign": campaign_id}
    if issubclass(root, Binnable) and not with_bin:
        wanted[f"{path}binned"] = False
    return model._base_manager.filter(**wanted)


@prepared_records
def records_of(campaign_id: int, *ids: int, model: type[State], with_bin: bool) -> QuerySet:
    rows = _rows_of(campaign_id, model, with_bin)
    rows = rows.filter(pk__in=ids) if ids else rows
    return rows.order_by("position", "pk").values_list(*columns_of(model).names)


@cache
def _always_loaded(ruleset: str, holder: type[State] | type[Campaign] = Campaign) -> list[type[State]]:
    held = [one for one in state_models() if one.holder() is holder and belongs(one, ruleset)]
    return [kind for one in held if not one.on_demand for kind in (one, *_always_loaded(ruleset, one))]


@prepared_records
def _have_rows(campaign_id: int, *, ruleset: str, with_bin: bool) -> QuerySet:
    found = [Exists(_rows_of(campaign_id, model, with_bin)) for model in _always_loaded(ruleset)]
    return Campaign.objects.filter(pk=campaign_id).values_list(*found)


def empty_kinds(campaign: Campaign, with_bin: bool) -> set[type[State]]:
    """Most tables that a party loads have nothing for it, and one query tells which."""
    kinds = _always_loaded(campaign.ruleset_key)
    answers = _have_rows(campaign.pk, ruleset=campaign.ruleset_key, with_bin=with_bin)
    return {kind for answer in answers for kind, has_rows in zip(kinds, answer, strict=True) if not has_rows}
