from typing import Any

from django.db import migrations
from django.db.models.fields.json import KT

from campaign.models.folded import key_of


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
    dependencies = [("journal", "0003_written_dates"), ("herbarium", "0001_initial")]

    operations = [migrations.RunPython(keep_earlier_names, migrations.RunPython.noop)]
