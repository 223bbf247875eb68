from itertools import chain, count
from typing import Any

from django.db import migrations
from django.db.models.fields.json import KT

from campaign.models.folded import key_of

ROUNDS_A_DAY = 8640


def mark_gms_entries(apps: Any, schema_editor: Any) -> None:
    apps.get_model("journal", "Entry").objects.db_manager(schema_editor.connection.alias).filter(
        author__is_gm=True
    ).update(as_gm=True)


def date_at(campaign: Any, at: int | None) -> str:
    """By the first release's calendar. Months of one name are numbered, as in "3 Thaw #2 1"."""
    if at is None:
        return ""
    years, day = divmod(at // ROUNDS_A_DAY + campaign.first_day, sum(month[1] for month in campaign.months))
    labels: list[str] = []
    for name, days, _ in campaign.months:
        numbered = (f"{name} #{number}" for number in count(2))
        labels.append(next(one for one in chain([name], numbered) if one not in labels))
        if day < days:
            break
        day -= days
    return f"{day + 1} {labels[-1]} {campaign.first_year + years}"


def write_dates_out(apps: Any, schema_editor: Any) -> None:
    """Each entry, and each version of one, keeps the date that it shows now."""
    entries, revisions = (
        apps.get_model("journal", name).objects.db_manager(schema_editor.connection.alias)
        for name in ("Entry", "Revision")
    )
    for campaign in (
        apps.get_model("campaign", "Campaign").objects.db_manager(schema_editor.connection.alias).all()
    ):
        for pk, at in list(entries.filter(campaign=campaign).exclude(at=None).values_list("pk", "at")):
            entries.filter(pk=pk).update(game_date=date_at(campaign, at))
        for pk in list(revisions.filter(topic__entry__campaign=campaign).values_list("pk", flat=True)):
            revision = revisions.get(pk=pk)
            revision.values["game_date"] = date_at(campaign, revision.values.pop("at", None))
            revision.save(update_fields=["values"])


def keep_earlier_names(apps: Any, schema_editor: Any) -> None:
    """Revisions hold the names that renames and merges replaced, each with who could read it."""
    topics, aliases = (
        apps.get_model("journal", name).objects.db_manager(schema_editor.connection.alias)
        for name in ("Topic", "Alias")
    )
    revisions = (
        apps.get_model("journal", "Revision")
        .objects.db_manager(schema_editor.connection.alias)
        .filter(secret=False)
    )
    named = revisions.annotate(name=KT("values__name")).values_list("topic", "name", "visibility", "chosen")
    merged = topics.filter(herb__merged_into__topic__isnull=False)
    heirs = dict(merged.values_list("pk", "herb__merged_into__topic"))
    hidden = set(merged.filter(herb__hidden=True).values_list("pk", flat=True))
    present = dict(topics.values_list("pk", "folded"))
    for was, name, visibility, chosen in list(named.order_by().distinct()):
        topic, key = heirs.get(was, was), key_of(name or "")
        if key and key != present[topic]:
            own = {"topic_id": topic, "folded": key, "visibility": "gm" if was in hidden else visibility}
            alias = aliases.filter(**own).first() or aliases.create(name=name, **own)
            alias.chosen.add(*filter(None, [chosen]))


class Migration(migrations.Migration):
    dependencies = [("journal", "0002_aliases_quests_and_comments")]

    operations = [
        migrations.RunPython(mark_gms_entries, migrations.RunPython.noop),
        migrations.RunPython(write_dates_out),
        migrations.RunPython(keep_earlier_names, migrations.RunPython.noop),
    ]
