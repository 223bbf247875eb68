import django.utils.timezone
from django.db import migrations, models

IS_STORY = models.Q(story__gt="")


class Migration(migrations.Migration):
    dependencies = [("campaign", "0004_showing")]

    operations = [
        migrations.AddField("member", "caught_up", models.DateTimeField(default=django.utils.timezone.now)),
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
    ]
