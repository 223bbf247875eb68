from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import campaign.models.folded


def mark_gms_entries(apps: Any, schema_editor: Any) -> None:
    apps.get_model("journal", "Entry").objects.db_manager(schema_editor.connection.alias).filter(
        author__is_gm=True
    ).update(as_gm=True)


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0002_initial"),
        ("journal", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="as_gm",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                (
                    "folded",
                    campaign.models.folded.Folded(db_index=True, default="", editable=False, of="name"),
                ),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("everyone", "Everyone"),
                            ("gm", "GM only"),
                            ("chosen", "Chosen players"),
                            ("private", "Only me"),
                        ],
                        max_length=10,
                    ),
                ),
                ("chosen", models.ManyToManyField(related_name="+", to="campaign.member")),
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="journal.topic",
                    ),
                ),
            ],
        ),
        migrations.RunPython(mark_gms_entries, migrations.RunPython.noop),
    ]
