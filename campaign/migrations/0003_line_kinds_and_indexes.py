from typing import Any

import django.utils.timezone
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models

import campaign.models.folded

IS_STORY = models.Q(story__gt="")


def name_the_nights(apps: Any, schema_editor: Any) -> None:
    marks = apps.get_model("campaign", "Line").objects.using(schema_editor.connection.alias)
    for pk, text in marks.filter(story="night").values_list("pk", "text"):
        marks.filter(pk=pk).update(values={"name": text.partition(": ")[2]})


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_initial")]

    operations = [
        migrations.AlterField(
            "campaign",
            "clock",
            models.BigIntegerField(
                default=2880, validators=[MinValueValidator(0), MaxValueValidator(864_000_000_000)]
            ),
        ),
        migrations.AlterField(
            "campaign",
            "first_day",
            models.BigIntegerField(
                default=0, validators=[MinValueValidator(-100_000_000), MaxValueValidator(100_000_000)]
            ),
        ),
        migrations.AlterField(
            "campaign",
            "revision",
            models.BigIntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(2**53)]),
        ),
        migrations.AddField("campaign", "showing", models.BigIntegerField(default=0)),
        migrations.AddField("member", "caught_up", models.DateTimeField(default=django.utils.timezone.now)),
        migrations.AddField("line", "kind", models.CharField(blank=True, default="", max_length=60)),
        migrations.AddField("line", "values", models.JSONField(default=dict)),
        migrations.AlterField("line", "text", models.TextField(blank=True)),
        migrations.AlterField(
            "line", "folded", campaign.models.folded.Folded(default="", editable=False, of="searchable")
        ),
        migrations.AddField(
            "line",
            "campaign",
            models.ForeignKey(
                "campaign.campaign",
                models.DO_NOTHING,
                related_name="+",
                db_index=False,
                db_constraint=False,
                default=0,
            ),
            preserve_default=False,
        ),
        migrations.RunSQL(
            "UPDATE campaign_line SET campaign_id = (SELECT campaign_id FROM campaign_event WHERE id = event_id)",
            migrations.RunSQL.noop,
        ),
        migrations.AddIndex("line", models.Index(fields=["campaign", "id"], name="lines_of_campaign")),
        migrations.AddIndex(
            "line",
            models.Index(fields=["campaign", "event", "id"], name="story_by_event", condition=IS_STORY),
        ),
        migrations.AddIndex(
            "line", models.Index(fields=["campaign", "at", "id"], name="story_by_date", condition=IS_STORY)
        ),
        migrations.AddIndex(
            "line", models.Index(fields=["character", "id"], name="story_of_character", condition=IS_STORY)
        ),
        # Last, since PostgreSQL will not index a table while a row that was updated twice awaits its checks.
        migrations.RunPython(name_the_nights, migrations.RunPython.noop),
    ]
