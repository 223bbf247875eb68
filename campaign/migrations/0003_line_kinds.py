from typing import Any

from django.db import migrations, models

import campaign.models.folded


def name_the_nights(apps: Any, schema_editor: Any) -> None:
    marks = apps.get_model("campaign", "Line").objects.using(schema_editor.connection.alias)
    for pk, text in marks.filter(story="night").values_list("pk", "text"):
        marks.filter(pk=pk).update(values={"name": text.partition(": ")[2]})


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_initial")]

    operations = [
        migrations.AddField("line", "kind", models.CharField(blank=True, default="", max_length=60)),
        migrations.AddField("line", "values", models.JSONField(default=dict)),
        migrations.AlterField("line", "text", models.TextField(blank=True)),
        migrations.AlterField(
            "line", "folded", campaign.models.folded.Folded(default="", editable=False, of="searchable")
        ),
        migrations.RunPython(name_the_nights, migrations.RunPython.noop),
    ]
