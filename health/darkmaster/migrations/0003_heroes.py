from typing import Any

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


def mark_large_kins(apps: Any, schema_editor: Any) -> None:
    sheets = apps.get_model("darkmaster", "Patient").objects.using(schema_editor.connection.alias)
    sheets.filter(kin__in=["Stone Troll", "Firbolg"]).update(large=True, milder_criticals=1)


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_line_kinds"),
        ("darkmaster", "0002_bounds"),
    ]

    operations = [
        migrations.AddField(
            model_name="patient",
            name="backgrounds",
            field=models.TextField(blank=True, default="", max_length=3000),
        ),
        migrations.AddField(
            model_name="patient",
            name="favourites",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="patient",
            name="large",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="patient",
            name="milder_criticals",
            field=models.IntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(5),
                ],
            ),
        ),
        migrations.AddField(
            model_name="patient",
            name="mp_bonus",
            field=models.IntegerField(
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(10000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="patient",
            name="mp_bought",
            field=models.IntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(10000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="patient",
            name="mp_kin",
            field=models.IntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(-10000),
                    django.core.validators.MaxValueValidator(10000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="patient",
            name="mp_per_level",
            field=models.IntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
            ),
        ),
        migrations.AddField(
            model_name="patient",
            name="mp_special",
            field=models.IntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(-10000),
                    django.core.validators.MaxValueValidator(10000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="patient",
            name="mp_stat",
            field=models.CharField(
                blank=True,
                choices=[
                    ("brawn", "Brawn"),
                    ("swiftness", "Swiftness"),
                    ("fortitude", "Fortitude"),
                    ("wits", "Wits"),
                    ("wisdom", "Wisdom"),
                    ("bearing", "Bearing"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="patient",
            name="spell_bonus",
            field=models.IntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(-500),
                    django.core.validators.MaxValueValidator(500),
                ],
            ),
        ),
        migrations.AddField(
            model_name="patient",
            name="wealth",
            field=models.IntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
            ),
        ),
        migrations.CreateModel(
            name="HeroDraft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("answers", models.JSONField(default=dict)),
                ("reached", models.IntegerField(default=0)),
                (
                    "made",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaign.event",
                    ),
                ),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StatRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("faces", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaign.member",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RunPython(mark_large_kins, migrations.RunPython.noop),
    ]
